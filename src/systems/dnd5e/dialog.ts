import { castLevels } from "../../core/model/quote";
import type { CasterSnapshot } from "../../core/service/reader";
import { quote } from "../../core/service/steps";
import { on } from "../../foundry/hooks";
import { localize, t } from "../../foundry/i18n";
import { warnIfRefused } from "../../foundry/notify";
import { CastPanel } from "../../ui/cast/panel";
import { featureRefusal, implicitSlots } from "./features";
import { isBookCast, managedCast, pactIsIn, replacesSlot } from "./managed-cast";
import { casterOf, readSpell } from "./read";
import { config, isPact } from "./system";
import type { Activity, Actor5e, MessageConfig, Usage } from "./types";

interface SlotOption {
  value: string;
  label: string;
  disabled?: boolean;
  selected?: boolean;
}

interface ScalingContext {
  notes: unknown[];
  spellSlots?: { value?: string; options: SlotOption[] };
}

interface UsageDialog {
  activity: Activity;
  actor: Actor5e;
  config: Usage;
  element: HTMLElement;
  used: boolean;
  render(): Promise<unknown>;
  _prepareScalingContext(context: unknown, options: unknown): Promise<ScalingContext>;
  _shouldDisplay(section: string): boolean;
  _onRender(context: unknown, options: unknown): Promise<void>;
  _onClose(options: unknown): void;
}

type DialogClass = new (...args: never[]) => UsageDialog;

function chooseLevel(activity: Activity, usage: Usage, level: number): void {
  usage.spell = { slot: `spell${level}` };
  usage.scaling = level - activity.item.system.level;
}

/** Prices the levels that are ours, and keeps dnd5e's options for the slots that are still real. */
function levelOptions(snapshot: CasterSnapshot, activity: Activity, usage: Usage, given: SlotOption[]): SlotOption[] {
  const spell = readSpell(activity.item, activity);
  const { spells } = activity.actor.system;
  const isOurs = (key: string) => replacesSlot(snapshot, spell, spells[key]?.type, spells[key]?.level ?? 0);
  const priced = castLevels(snapshot.ctx, spell).flatMap((level) => {
    const value = `spell${level}`;
    const brief = isOurs(value) && (quote(snapshot, spell, { level }).brief ?? t("dnd5e.unavailable"));
    return brief
      ? [{ value, label: t("dnd5e.level", { level: String(config().spellLevels[level]), brief: localize(brief) }) }]
      : [];
  });
  const options: SlotOption[] = [...priced, ...given.filter(({ value }) => !isOurs(value))];
  const open = options.filter(({ disabled }) => !disabled);
  const chosen = open.find(({ value }) => value === usage.spell?.slot) ?? open[0];
  return options.map((option) => ({ ...option, selected: option === chosen }));
}

/** A select for a feature whose data does not say which slots it moves. */
function slotPicker(sets: number[][], usage: Usage): HTMLElement {
  const picker = Object.assign(document.createElement("fieldset"), { className: "unslotted-slots" });
  const label = t("dnd5e.slot.choose");
  const option = (set: number[]) => `<option>${set.map((level) => config().spellLevels[level]).join(" + ")}</option>`;
  picker.innerHTML = `<legend>${label}</legend><select aria-label="${label}">${sets.map(option).join("")}</select>`;
  picker.addEventListener("change", ({ target }) => {
    usage.unslotted = { ...usage.unslotted, levels: sets[(target as HTMLSelectElement).selectedIndex] };
  });
  return picker;
}

/** Extends whichever class is handed over, so that the fields of summons, enchantments and other modules stay. */
const extend = (Base: DialogClass) =>
  class extends Base {
    #panel?: CastPanel;
    #picker?: HTMLElement;

    override _shouldDisplay(section: string) {
      const replaced = section === "consume.spellSlot" && managedCast(this.activity, this.config);
      return !replaced && super._shouldDisplay(section);
    }

    override async _prepareScalingContext(given: unknown, options: unknown) {
      const context = await super._prepareScalingContext(given, options);
      const { activity, config: usage } = this;
      const snapshot = casterOf(this.actor);
      if (!snapshot || !context.spellSlots || !isBookCast(activity, usage)) return context;
      const levels = levelOptions(snapshot, activity, usage, context.spellSlots.options);
      const value = levels.find(({ selected }) => selected)?.value;
      Object.assign(context.spellSlots, { value, options: levels });
      if (!value) return context;
      usage.spell = { slot: value };
      return { ...context, notes: [] };
    }

    override async _onRender(context: unknown, options: unknown) {
      await super._onRender(context, options);
      const place = this.element.querySelector('[data-application-part="scaling"]');
      const unwritten = implicitSlots(this.activity);
      if (unwritten) place?.after((this.#picker ??= slotPicker(unwritten.sets, this.config)));

      const claim = managedCast(this.activity, this.config);
      if (!claim) return this.#panel?.element.remove();
      const choices = { ...this.config.unslotted?.choices, level: claim.level };
      this.#panel ??= new CastPanel(this.actor, claim.spell, choices, () => this.#follow());
      if (this.#panel.choices.level !== claim.level) this.#panel.setLevel(claim.level);
      if (!this.#panel.element.isConnected) place?.after(this.#panel.element);
      this.#follow();
    }

    /** Copies the panel's choices to the use. One of its suggestions may have changed the level. */
    #follow(): void {
      const { activity, config: usage } = this;
      const claim = managedCast(activity, usage);
      if (!this.#panel || !claim) return;
      const { choices, quote: quoted } = this.#panel;
      usage.unslotted = { ...usage.unslotted, choices };
      this.element.querySelector('[data-action="use"]')?.toggleAttribute("disabled", !!quoted.refusal);
      this.#relabel();
      if (choices.level === claim.level) return;
      chooseLevel(activity, usage, choices.level);
      void this.render();
    }

    /** The pool may change while the dialog stands open. */
    #relabel(): void {
      const snapshot = casterOf(this.actor);
      for (const { value, label } of snapshot ? levelOptions(snapshot, this.activity, this.config, []) : []) {
        const option = this.element.querySelector(`[name="spell.slot"] [value="${value}"]`);
        if (option) option.textContent = label;
      }
    }

    override _onClose(options: unknown) {
      if (this.used) this.#panel?.remember();
      super._onClose(options);
    }
  };

/** Only edits the configuration: Midi-QOL may run this twice for one cast. */
function prepareUse(
  activity: Activity,
  usage: Usage,
  dialog: { applicationClass: DialogClass },
  message: MessageConfig,
) {
  const { consume } = usage;
  if (typeof consume !== "object") return true;
  const refused = featureRefusal(activity, usage);
  if (refused) {
    warnIfRefused(refused);
    return false;
  }
  const snapshot = isBookCast(activity, usage) ? casterOf(activity.actor) : undefined;
  const { level } = activity.item.system;
  // A warlock who pays in points starts from the spell's own level, not the pact slot's.
  if (snapshot && level > 0 && pactIsIn(snapshot) && isPact(usage.spell?.slot)) chooseLevel(activity, usage, level);

  // dnd5e opens its dialog, and gives the card its buttons, only for what it thinks has a cost.
  const unseenCost = snapshot ? level === 0 && managedCast(activity, usage) : implicitSlots(activity);
  if (unseenCost) consume.spellSlot = usage.hasConsumption = message.hasConsumption = true;
  if (snapshot || unseenCost) dialog.applicationClass = extend(dialog.applicationClass);
  return true;
}

export const listenToUses = () => on("dnd5e.preUseActivity", prepareUse);
