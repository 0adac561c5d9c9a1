import { DND5E } from "../config.js";
import { templatePath } from "../utils.js";
import { Dialog5e, FOOTER } from "./dialog.js";

class BaseRestDialog extends Dialog5e {
  static DEFAULT_OPTIONS = {
    classes: ["rest"],
    position: { width: 380 },
    form: { handler: BaseRestDialog.#onSubmit },
  };

  static PARTS = { content: { template: templatePath("fields") }, footer: FOOTER };

  /** Named inputs are merged into `config`. Closing the dialog rejects. */
  static async configure(actor, config) {
    const dialog = new this({ config, document: actor });
    await dialog.prompt();
    if (!dialog.rested) throw new Error("The rest dialog was closed.");
    return config;
  }

  rested = false;

  constructor(options) {
    super(options);
    Object.assign(this, { actor: options.document, config: options.config });
  }

  get title() {
    return DND5E.restTypes[this.config.type].label;
  }

  async _prepareContext() {
    return {
      legend: "Rest Configuration",
      fields: [{ label: "Is New Day?", name: "newDay", value: this.config.newDay }],
      buttons: [{ type: "submit", icon: "fa-solid fa-bed", label: "DND5E.Rest" }],
    };
  }

  static async #onSubmit(event, form, formData) {
    foundry.utils.mergeObject(this.config, foundry.utils.expandObject(formData.object));
    this.rested = true;
    await this.close();
  }
}

export class ShortRestDialog extends BaseRestDialog {}

export class LongRestDialog extends BaseRestDialog {}
