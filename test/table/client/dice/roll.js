import { getProperty } from "../../common/objects.js";
import { renderTemplate } from "../apps/handlebars.js";
import { deprecated, isV14 } from "../stand-in.js";
import { parseFormula, totalOf } from "./parse.js";
import { RollTerm } from "./terms.js";

const DATA_REFERENCE = /@([a-z.0-9_-]+)/gi;

export class Roll {
  _evaluated = false;
  _total;

  constructor(formula = "", data = {}, options = {}) {
    if (typeof formula !== "string") throw new Error("The formula of a Roll must be a string");
    this.data = data;
    this.options = options;
    this.terms = this.constructor.parse(formula, data);
    this.resetFormula();
  }

  static get defaultImplementation() {
    return CONFIG.Dice.rolls[0];
  }

  static create(formula, data, options) {
    return new this.defaultImplementation(formula, data, options);
  }

  static parse(formula, data = {}) {
    return parseFormula(this.replaceFormulaData(formula, data, { missing: "0" }));
  }

  static getFormula(terms) {
    return terms
      .map((term) => term.formula)
      .join("")
      .replace(/^ - /, "-")
      .replaceAll("  - ", " -");
  }

  static replaceFormulaData(formula, data, { missing } = {}) {
    return formula.replace(DATA_REFERENCE, (reference, path) =>
      String(getProperty(data, path) ?? missing ?? reference).trim(),
    );
  }

  /** Whether a formula can be evaluated. It does not check that its `@` paths exist. */
  static validate(formula) {
    try {
      new this(formula.replace(DATA_REFERENCE, "1")).evaluateSync({ strict: false });
      return true;
    } catch {
      return false;
    }
  }

  /** Arithmetic with Math's functions. Dice and `@` paths are errors. */
  static safeEval(expression) {
    const roll = Roll.fromTerms(parseFormula(String(expression)));
    const { total } = roll.evaluateSync();
    if (!roll.terms.length || Number.isNaN(total))
      throw new Error(`Roll.safeEval produced a non-numeric result from expression "${expression}"`);
    return total;
  }

  static fromTerms(terms, options = {}) {
    const roll = Object.assign(new this("", {}, options), { terms });
    roll.resetFormula();
    if (terms.length && terms.every((term) => term._evaluated || term.operator))
      Object.assign(roll, { _evaluated: true, _total: totalOf(terms) });
    return roll;
  }

  static fromData(data) {
    const RollClass = [...CONFIG.Dice.rolls, Roll].find(({ name }) => name === data.class);
    if (!RollClass) throw new Error(`Unable to recreate ${data.class} instance from provided data`);
    const roll = new RollClass(data.formula, {}, data.options);
    return Object.assign(roll, {
      terms: data.terms.map((term) => RollTerm.fromData(term)),
      _formula: data.formula,
      _evaluated: data.evaluated,
      _total: data.total,
    });
  }

  static fromJSON(json) {
    return this.fromData(JSON.parse(json));
  }

  get formula() {
    return this.constructor.getFormula(this.terms);
  }

  get total() {
    return this._total;
  }

  get result() {
    return this.terms.map((term) => term.total).join("");
  }

  get dice() {
    return this.terms.flatMap((term) => term.dice ?? []);
  }

  get isDeterministic() {
    return this.terms.every((term) => term.isDeterministic);
  }

  resetFormula() {
    return (this._formula = this.formula);
  }

  clone() {
    return new this.constructor(this._formula, this.data, this.options);
  }

  reroll(options) {
    return this.clone().evaluate(options);
  }

  roll(options) {
    return this.evaluate(options);
  }

  async evaluate({ minimize, maximize } = {}) {
    return this._evaluate({ minimize, maximize });
  }

  /** Dice cannot be rolled synchronously: they are an error, or count as 0 when not `strict`. */
  evaluateSync({ minimize, maximize, strict = true } = {}) {
    const skipDice = !this.isDeterministic && !minimize && !maximize;
    if (skipDice && strict) throw new Error("This Roll contains terms that cannot be synchronously evaluated");
    return this._evaluate({ minimize, maximize, skipDice });
  }

  _evaluate(options) {
    if (this._evaluated)
      throw new Error(`The ${this.constructor.name} has already been evaluated and is now immutable`);
    this._evaluated = true;
    for (const term of this.terms) if (!term._evaluated) term.evaluate(options);
    this._total = totalOf(this.terms);
    return this;
  }

  toJSON() {
    const { options, formula, terms, total } = this;
    const data = { class: this.constructor.name, options, formula, total, evaluated: this._evaluated };
    return { ...data, terms: terms.map((term) => term.toJSON()) };
  }

  async render({ flavor = this.options.flavor, isPrivate = false } = {}) {
    if (!this._evaluated) await this.evaluate();
    const shown = { flavor, formula: this.formula, total: Math.round(this.total * 100) / 100, dice: this.dice };
    return renderTemplate("templates/dice/roll.hbs", isPrivate ? { formula: "???", total: "?" } : shown);
  }

  async toMessage(messageData = {}, { rollMode, messageMode, create = true } = {}) {
    if (!this._evaluated) await this.evaluate();
    const Message = CONFIG.ChatMessage.documentClass;
    const data = { content: String(this.total), sound: CONFIG.sounds.dice, ...messageData, rolls: [this] };
    if (isV14() && rollMode) deprecated("The rollMode option of Roll#toMessage", "messageMode");
    if (isV14() && !rollMode) Message.applyMode(data, messageMode);
    else Message.applyRollMode(data, rollMode ?? "roll");
    return create ? Message.create(data) : new Message(data).toObject();
  }
}
