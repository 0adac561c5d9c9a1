import { capitalize, templatePath } from "../utils.js";
import { Dialog5e, FOOTER } from "./dialog.js";

export class RollConfigurationDialog extends Dialog5e {
  static DEFAULT_OPTIONS = {
    classes: ["roll-configuration"],
    position: { width: 400 },
    form: { handler: RollConfigurationDialog.#onSubmit },
  };

  static PARTS = {
    formulas: { template: templatePath("roll-formulas") },
    configuration: { template: templatePath("roll-configuration") },
    buttons: FOOTER,
  };

  /** Resolves to the unevaluated rolls, or to none when the dialog is closed. */
  static async configure(config, options, message) {
    const dialog = new this(config, message, options);
    await dialog.prompt();
    return dialog.submitted ? dialog.rolls : [];
  }

  submitted = false;

  constructor(config, message, options) {
    super(options);
    Object.assign(this, { config, message });
    this.#buildRolls();
  }

  get title() {
    return this.message.data?.flavor ?? "Roll";
  }

  async _prepareContext() {
    const buttons = [{ type: "submit", action: "normal", icon: "fa-solid fa-dice", label: "DND5E.Roll" }];
    return { formulas: this.rolls.map((roll) => roll.formula), buttons };
  }

  #buildRolls(formData) {
    const names = this.config.hookNames.map(capitalize);
    this.rolls = this.config.rolls.map(({ parts, data, options }, index) => {
      const roll = { parts: [...parts], data, options: { ...options } };
      for (const name of names) Hooks.callAll(`dnd5e.build${name}RollConfig`, this, roll, formData, index);
      for (const name of names) {
        Hooks.callAll(`dnd5e.postBuild${name}RollConfig`, this.config, roll, index, { app: this, formData });
      }
      return this.options.rollType.fromConfig(roll, this.config);
    });
  }

  /** A change redraws the formulas alone. */
  _onChangeForm(formConfig, event) {
    super._onChangeForm(formConfig, event);
    this.#buildRolls(new foundry.applications.ux.FormDataExtended(this.form));
    this.render({ parts: ["formulas"] });
  }

  static async #onSubmit() {
    this.submitted = true;
    await this.close();
  }
}

export class D20RollConfigurationDialog extends RollConfigurationDialog {}
