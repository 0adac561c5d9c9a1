import { reportProblem, standIn } from "../stand-in.js";

const MAX_DICE = 999;

export class RollTerm {
  _evaluated = false;

  constructor({ options = {} } = {}) {
    this.options = options;
  }

  static fromData({ class: name, evaluated, ...data }) {
    return Object.assign(new TERM_CLASSES[name](data), { _evaluated: evaluated });
  }

  get flavor() {
    return this.options.flavor ?? "";
  }

  get formula() {
    return this.flavor ? `${this.expression}[${this.flavor}]` : this.expression;
  }

  get isDeterministic() {
    return true;
  }

  evaluate() {
    this._evaluated = true;
    return this;
  }

  toJSON() {
    const { _evaluated: evaluated, ...data } = this;
    const name = Object.keys(TERM_CLASSES).find((key) => this instanceof TERM_CLASSES[key]);
    return { class: name, evaluated, ...data };
  }
}

export class NumericTerm extends RollTerm {
  constructor(data) {
    super(data);
    this.number = Number(data.number);
  }

  get expression() {
    return String(this.number);
  }

  get total() {
    return this.number;
  }
}

export class OperatorTerm extends RollTerm {
  constructor(data) {
    super(data);
    this.operator = data.operator;
  }

  get expression() {
    return ` ${this.operator} `;
  }

  get total() {
    return this.expression;
  }
}

/** Text that is no part of the grammar. A formula that holds one parses, and fails when it is evaluated. */
export class StringTerm extends RollTerm {
  constructor(data) {
    super(data);
    this.term = data.term;
  }

  get expression() {
    return this.term;
  }

  evaluate() {
    throw new Error(`Unresolved StringTerm ${this.term} requested for evaluation`);
  }
}

/** A function of Math, with a formula for each argument. */
export class FunctionTerm extends RollTerm {
  constructor(data) {
    super(data);
    this.fn = data.fn;
    this.terms = data.terms;
    this.rolls = data.rolls?.map((roll) => Roll.fromData(roll)) ?? this.terms.map((formula) => new Roll(formula));
  }

  get expression() {
    return `${this.fn}(${this.terms.join(", ")})`;
  }

  get isDeterministic() {
    return this.rolls.every((roll) => roll.isDeterministic);
  }

  get dice() {
    return this.rolls.flatMap((roll) => roll.dice);
  }

  get total() {
    const fn = CONFIG.Dice.functions[this.fn] ?? Math[this.fn];
    if (typeof fn !== "function") throw new Error(`The function "${this.fn}" is not registered`);
    return fn(...this.rolls.map((roll) => roll.total));
  }

  evaluate(options) {
    for (const roll of this.rolls) roll._evaluate(options);
    return super.evaluate();
  }
}

export class ParentheticalTerm extends FunctionTerm {
  constructor(data) {
    super({ ...data, fn: "", terms: [data.term] });
    this.term = data.term;
  }

  get total() {
    return this.rolls[0].total;
  }
}

export class DiceTerm extends RollTerm {
  constructor(data = {}) {
    super(data);
    const { number = 1, faces = 6, modifiers = [], results = [] } = data;
    Object.assign(this, { number, faces, modifiers, results });
  }

  get denomination() {
    return `d${this.faces}`;
  }

  get expression() {
    return `${this.number}${this.denomination}${this.modifiers.join("")}`;
  }

  get isDeterministic() {
    return false;
  }

  get dice() {
    return [this];
  }

  get values() {
    return this.results.filter(({ active }) => active).map(({ count, result }) => count ?? result);
  }

  get total() {
    return this._evaluated ? this.values.reduce((sum, value) => sum + value, 0) : undefined;
  }

  alter(multiply = 1, add = 0) {
    this.number = Math.round(this.number * multiply) + add;
    return this;
  }

  evaluate({ minimize, maximize, skipDice } = {}) {
    // A count or a size in parentheses is a formula of its own.
    for (const key of ["number", "faces"]) if (typeof this[key] === "string") this[key] = Roll.safeEval(this[key]);
    if (this.number > MAX_DICE) throw new Error(`You may not evaluate a DiceTerm with more than ${MAX_DICE} results`);
    while (!skipDice && this.results.length < this.number)
      this.results.push({ result: minimize ? 1 : maximize ? this.faces : this.#nextFace(), active: true });
    for (const modifier of this.modifiers) this.#modify(modifier);
    return super.evaluate();
  }

  #nextFace() {
    if (this.faces === 0) return 0;
    const face = standIn.faces.shift() ?? Math.ceil((1 - CONFIG.Dice.randomUniform()) * this.faces);
    if (face < 1 || face > this.faces) reportProblem("script", `The scripted face ${face} is not on a d${this.faces}`);
    return face;
  }

  #modify(modifier) {
    const [, name, digits] = modifier.match(/([a-z]+)(\d*)/);
    const n = Number(digits || 1);
    const rising = this.results.filter(({ active }) => active).sort((a, b) => a.result - b.result);
    const spare = Math.max(rising.length - n, 0);
    const discarded = { k: [0, spare], kh: [0, spare], kl: [n], dl: [0, n], dh: [spare] }[name];
    if (discarded) for (const die of rising.slice(...discarded)) Object.assign(die, { active: false, discarded: true });
    else for (const die of rising) die.count = name === "min" ? Math.max(die.result, n) : Math.min(die.result, n);
  }
}

export class Die extends DiceTerm {}

const TERM_CLASSES = { Die, NumericTerm, OperatorTerm, StringTerm, ParentheticalTerm, FunctionTerm };
