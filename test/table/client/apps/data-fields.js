/** `foundry.data.fields`, as far as forms need them: they draw themselves, and neither clean nor validate. */
import * as fields from "./fields.js";

export class DataField {
  constructor(options = {}, { name } = {}) {
    Object.assign(this, { label: "", hint: "", ...options, options, name });
  }

  get fieldPath() {
    return this.name;
  }

  toInput(config = {}) {
    const complete = { name: this.fieldPath, ...config };
    return config.input ? config.input(this, complete) : this._toInput(complete);
  }

  toFormGroup(groupConfig = {}, inputConfig = {}) {
    if (groupConfig.widget) return groupConfig.widget(this, groupConfig, inputConfig);
    const { label = this.label || this.fieldPath, hint = this.hint, input = this.toInput(inputConfig) } = groupConfig;
    return fields.createFormGroup({ ...groupConfig, label, hint, input });
  }

  _toInput() {
    throw new Error(`The ${this.constructor.name} class does not implement the _toInput method`);
  }

  /** The options of a select, or undefined for a field that has no choices. */
  _options({ options, choices = this.choices }) {
    const given = typeof choices === "function" ? choices() : choices;
    if (options || !given) return options;
    const entries = Array.isArray(given) ? given.map((value) => [value, value]) : Object.entries(given);
    return entries.map(([value, label]) =>
      typeof label === "object" ? { ...label, value } : { value, label: String(label) },
    );
  }
}

export class BooleanField extends DataField {
  _toInput(config) {
    return fields.createCheckboxInput(config);
  }
}

export class NumberField extends DataField {
  _toInput(config) {
    const options = this._options(config);
    if (options)
      return fields.createSelectInput({ ...config, options, dataset: { ...config.dataset, dtype: "Number" } });
    const { min, max, step = this.integer ? 1 : undefined } = this;
    return fields.createNumberInput({ min, max, step, ...config });
  }
}

export class StringField extends DataField {
  _toInput(config) {
    const options = this._options(config);
    if (!options) return fields.createTextInput(config);
    const mayBeBlank = (this.blank ?? !this.choices) || !this.required;
    return fields.createSelectInput({ blank: mayBeBlank ? "" : undefined, ...config, options });
  }
}

export class SetField extends DataField {
  constructor(element, options, context) {
    super(options, context);
    this.element = element;
  }

  _toInput(config) {
    return fields.createMultiSelectInput({ ...config, options: this.element._options(config) });
  }
}
