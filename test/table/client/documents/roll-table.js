import { contentLink, TextEditor } from "../apps/text-editor.js";
import { deprecated, isV14 } from "../stand-in.js";
import { escapeHTML } from "../utils.js";
import { Document } from "./document.js";

const MAX_DEPTH = 5;
const MAX_ROLLS = 10_000;

export class TableResult extends Document {
  static documentName = "TableResult";

  get icon() {
    return this.img ?? "icons/svg/d20-black.svg";
  }

  get text() {
    deprecated("TableResult#text", "name or description");
    return this.type === "text" ? this.description : this.name;
  }

  async getHTML() {
    const name = escapeHTML(this.name);
    const heading = this.documentUuid ? contentLink(this.documentUuid, name) : name && `<strong>${name}</strong>`;
    return `${heading}<div class="description">${await TextEditor.enrichHTML(this.description)}</div>`;
  }
}

export class RollTable extends Document {
  static documentName = "RollTable";

  getResultsForRoll(value) {
    return this.results.filter(({ drawn, range: [low, high] }) => !drawn && value >= low && value <= high);
  }

  /** Gives each result a range from its weight. It is a write, which only an owner may make. */
  normalize() {
    let total = 0;
    const results = this.results.map(({ _id, weight }) => ({ _id, range: [total + 1, (total += weight)] }));
    return this.update({ results, formula: `1d${total}` });
  }

  resetResults() {
    const updates = this.results.map(({ _id }) => ({ _id, drawn: false }));
    return this.updateEmbeddedDocuments("TableResult", updates, { diff: false });
  }

  /** A roll that is passed in lends only its formula: it is rolled afresh, until it lands on a result. */
  async roll({ roll, recursive = true, _depth = 0 } = {}) {
    if (_depth > MAX_DEPTH) throw new Error(`Maximum recursion depth exceeded when drawing from RollTable ${this.id}`);
    if (!this.formula) await this.normalize();
    roll ??= new Roll(this.formula);
    const again = (options) => new roll.constructor(roll.formula, roll.data).evaluate(options);
    const [least, most] = [(await again({ minimize: true })).total, (await again({ maximize: true })).total];
    if (!this.results.some(({ drawn, range: [low, high] }) => !drawn && low <= most && high >= least)) {
      ui.notifications.warn("There are no available results which can be drawn from this table.");
      return { roll, results: [] };
    }
    let results = [];
    for (let count = 0; !results.length && count < MAX_ROLLS; count++) {
      roll = await again();
      results = this.getResultsForRoll(roll.total);
    }
    return { roll, results: recursive ? await this.#withInnerDraws(results, _depth + 1) : results };
  }

  async #withInnerDraws(results, _depth) {
    const all = [];
    for (const result of results) {
      const inner = result.type === "document" && (await fromUuid(result.documentUuid));
      all.push(...(inner instanceof RollTable ? (await inner.roll({ _depth })).results : [result]));
    }
    return all;
  }

  async draw({ roll, recursive = true, results = [], displayChat = true, rollMode, messageMode } = {}) {
    if (rollMode && isV14()) deprecated("RollTable#draw's rollMode", "messageMode");
    if (!results.length) ({ roll, results } = await this.roll({ roll, recursive }));
    if (!results.length) return { roll, results };
    if (!this.replacement && !this.pack) {
      const updates = results.filter(({ parent }) => parent === this).map(({ _id }) => ({ _id, drawn: true }));
      await this.updateEmbeddedDocuments("TableResult", updates);
    }
    if (displayChat) await this.toMessage(results, { roll, messageOptions: isV14() ? { messageMode } : { rollMode } });
    return { roll, results };
  }

  async toMessage(results, { roll, messageData = {}, messageOptions = {} } = {}) {
    const items = await Promise.all(results.map(async (result) => `<li>${await result.getHTML()}</li>`));
    const data = {
      flavor: `Draws a result from the ${escapeHTML(this.name)} table.`,
      speaker: ChatMessage.getSpeaker(),
      rolls: this.displayRoll && roll ? [roll] : [],
      content: `<div class="table-draw" data-table-id="${this.id}"><ul class="table-results">${items.join("")}</ul></div>`,
      flags: { core: { RollTable: this.id } },
    };
    return ChatMessage.implementation.create({ ...data, ...messageData }, messageOptions);
  }
}
