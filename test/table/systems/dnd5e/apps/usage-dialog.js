import { DND5E } from "../config.js";
import { formulaValue, isV6, templatePath } from "../utils.js";
import { Dialog5e, FOOTER } from "./dialog.js";

const FIELDS = { template: templatePath("fields") };

export class ActivityUsageDialog extends Dialog5e {
  static DEFAULT_OPTIONS = {
    classes: ["activity-usage"],
    actions: { use: ActivityUsageDialog.#onUse },
    display: { all: true },
    form: { handler: ActivityUsageDialog.#onChange, submitOnChange: true },
  };

  static PARTS = {
    scaling: { template: templatePath("usage-scaling") },
    concentration: FIELDS,
    consumption: FIELDS,
    creation: FIELDS,
    footer: FOOTER,
  };

  /** Changes `config` in place. Closing the dialog any other way than by its button rejects. */
  static async create(activity, config, options = {}) {
    const dialog = new this({ ...options, sheet: undefined, activity, config });
    await dialog.prompt();
    if (!dialog.used) throw new Error("The usage dialog was closed.");
    return config;
  }

  used = false;

  constructor(options) {
    super(options);
    this.config = options.config;
    this.item = options.activity.item;
  }

  get activity() {
    return this.item.system.activities.get(this.options.activity.id);
  }

  get actor() {
    return this.item.actor;
  }

  get title() {
    return this.item.name;
  }

  async _prepareContext() {
    this.item = this.item.clone({ "flags.dnd5e.scaling": this.config.scaling }, { keepId: true });
    const linkedActivity = this.config.cause ? this.activity.getLinkedActivity(this.config.cause.activity) : null;
    return { activity: this.activity, linkedActivity };
  }

  async _preparePartContext(partId, shared, options) {
    const context = await super._preparePartContext(partId, shared, options);
    if (partId === "scaling") return this._prepareScalingContext(context, options);
    if (partId === "concentration") return this._prepareConcentrationContext(context, options);
    if (partId === "consumption") return this._prepareConsumptionContext(context, options);
    if (partId === "footer") return this._prepareFooterContext(context, options);
    if (partId === "creation") return this._prepareCreationContext(context, options);
    return context;
  }

  async _prepareScalingContext(context) {
    const { scaling, spell, consume } = this.config;
    Object.assign(context, { notes: [], hasScaling: scaling !== false && this._shouldDisplay("scaling") });
    if (!context.hasScaling) return context;
    if (!this.activity.requiresSpellSlot) {
      const max = formulaValue(this.activity.consumption.scaling.max, this.activity.getRollData()) || 20;
      return Object.assign(context, { scaling: { name: "scalingValue", value: scaling + 1, max } });
    }
    const options = Object.entries(this.actor.system.spells)
      .filter(([, slot]) => slot.level >= this.item.system.level && (slot.max || context.linkedActivity))
      .map(([value, slot]) => ({
        value,
        label: context.linkedActivity ? DND5E.spellLevels[slot.level] : `${slot.label} (${slot.value} Slots)`,
        disabled: slot.value === 0 && Boolean(consume?.spellSlot),
      }));
    const usable = options.filter(({ disabled }) => !disabled);
    const { value } = usable.find((option) => option.value === spell.slot) ?? usable[0] ?? {};
    for (const option of options) option.selected = option.value === value;
    // 6 moves the use itself to the slot that it falls back on, and warns only if a slot is to be spent.
    if (isV6() && value && value !== spell.slot && !context.linkedActivity) {
      spell.slot = value;
      this.config.scaling = this.actor.system.spells[value].level - this.item.system.level;
    }
    if (!usable.length && (consume?.spellSlot || !isV6()))
      context.notes.push({ type: "warn", message: `You have no slots left to cast ${this.item.name}.` });
    return Object.assign(context, { spellSlots: { name: "spell.slot", value, options } });
  }

  async _prepareConcentrationContext(context) {
    if (!this.config.concentration || !this._shouldDisplay("concentration")) return context;
    const fields = [{ label: "Concentration", name: "concentration.begin", value: this.config.concentration.begin }];
    return Object.assign(context, { legend: "Concentration", fields });
  }

  async _prepareConsumptionContext(context) {
    const { activity, config } = this;
    const fields = [];
    if (
      activity.requiresSpellSlot &&
      activity.consumption.spellSlot &&
      !config.cause &&
      this._shouldDisplay("consume.spellSlot")
    ) {
      fields.push({ label: "Consume Spell Slot?", name: "consume.spellSlot", value: config.consume?.spellSlot });
    }
    for (const [key, source] of Object.entries({ consume: activity, cause: context.linkedActivity })) {
      if (!source || !this._shouldDisplay("consume.resources")) continue;
      const chosen = config[key]?.resources;
      source.consumption.targets.forEach((target, index) => {
        const value = Array.isArray(chosen) ? chosen.includes(index) : Boolean(chosen);
        fields.push({ ...target.getConsumptionLabels(config, value), name: `${key}.resources.${index}`, value });
      });
    }
    return Object.assign(context, { legend: "Consumption", fields });
  }

  async _prepareCreationContext(context) {
    if (!this.item.system.target?.template?.type || !this._shouldDisplay("create.measuredTemplate")) return context;
    const value = this.config.create?.measuredTemplate;
    const fields = [{ label: "Place Measured Template", name: "create.measuredTemplate", value }];
    return Object.assign(context, { legend: "Creation", fields });
  }

  async _prepareFooterContext(context) {
    const label = this.activity.isSpell ? "DND5E.AbilityUseCast" : "DND5E.AbilityUseUse";
    return Object.assign(context, {
      buttons: [{ action: "use", type: "button", icon: "fa-solid fa-wand-magic", label }],
    });
  }

  _shouldDisplay(section) {
    return foundry.utils.getProperty(this.options.display, section) ?? this.options.display.all ?? true;
  }

  async _prepareSubmitData(event, formData) {
    const { scalingValue, ...data } = foundry.utils.expandObject(formData.object);
    if (data.spell) {
      data.spell.slot ||= this.config.spell.slot;
      data.scaling = Math.max(0, (this.actor.system.spells[data.spell.slot]?.level ?? 0) - this.item.system.level);
    } else if (scalingValue !== undefined) data.scaling = scalingValue - 1;
    for (const group of [data.consume, data.cause].filter((group) => group?.resources)) {
      group.resources = Object.keys(group.resources)
        .filter((index) => group.resources[index])
        .map(Number);
    }
    return data;
  }

  async _processSubmitData(event, data) {
    foundry.utils.mergeObject(this.config, data);
    this.render();
  }

  static async #onChange(event, form, formData) {
    await this._processSubmitData(event, await this._prepareSubmitData(event, formData));
  }

  /** The button reads the form once more, without passing through `_processSubmitData`. */
  static async #onUse(event) {
    const formData = new foundry.applications.ux.FormDataExtended(this.element.querySelector("form"));
    foundry.utils.mergeObject(this.config, await this._prepareSubmitData(event, formData));
    this.used = true;
    this.close();
  }
}
