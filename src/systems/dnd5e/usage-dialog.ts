import { t } from "../../foundry/i18n";
import { runtime } from "../../foundry/runtime";
import { CastPanel } from "../../ui/cast/panel";
import { implicitSlots } from "./features";
import { isBookCast, managedCast } from "./managed-cast";
import { config } from "./system";
import type { Activity, Actor5e, Usage } from "./types";
import { chooseSlot, levelOptions, pricedLevels, type SlotOption } from "./usage-levels";

interface ScalingContext {
  notes: unknown[];
  spellSlots?: { value?: string; options: SlotOption[] };
}

interface UsageDialog {
  activity: Activity;
  actor: Actor5e;
  config: Usage;
  element: HTMLElement;
  rendered: boolean;
  used: boolean;
  render(): Promise<unknown>;
  setPosition(): unknown;
  _prepareScalingContext(context: unknown, options: unknown): Promise<ScalingContext>;
  _shouldDisplay(section: string): boolean;
  _onFirstRender(context: unknown, options: unknown): Promise<void>;
  _onRender(context: unknown, options: unknown): Promise<void>;
  _onClose(options: unknown): void;
}

export type UsageDialogClass = new (...args: never[]) => UsageDialog;

const CAST_BUTTON = '[data-action="use"]';

/** The style sheet limits the dialog's height while it has this class, which it loses at the first change. */
const JUST_OPENED = "unslotted-just-opened";

/** A menu for a feature whose data does not say which slots it spends or restores. */
function slotPicker(sets: number[][], usage: Usage): HTMLElement {
  const label = t("dnd5e.slot.choose");
  const select = Object.assign(document.createElement("select"), { ariaLabel: label });
  for (const set of sets) {
    const textContent = set.map((level) => config().spellLevels[level]).join(" + ");
    select.append(Object.assign(document.createElement("option"), { textContent }));
  }
  select.addEventListener("change", () => {
    usage.unslotted = { ...usage.unslotted, levels: sets[select.selectedIndex] };
  });
  const picker = Object.assign(document.createElement("fieldset"), { className: "unslotted-slots" });
  picker.append(Object.assign(document.createElement("legend"), { textContent: label }), select);
  return picker;
}

/** dnd5e's Cast button is no submit button, so without this Enter would only redraw the form. */
function castOnEnter(dialog: HTMLElement, event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  if (event.key !== "Enter" || event.isComposing) return;
  // The key that opened the dialog may still be down.
  if (event.repeat) event.preventDefault();
  if (event.repeat || target.matches("button, summary, a, textarea")) return;
  event.preventDefault();
  event.stopPropagation();
  // A number that is still being typed takes effect when its field loses the focus.
  target.blur();
  const button = dialog.querySelector<HTMLButtonElement>(CAST_BUTTON);
  if (button?.disabled) target.focus();
  else button?.click();
}

/** Extends whichever class dnd5e hands over, so that the fields of summons, enchantments and other modules stay. */
export const withCastPanel = (Base: UsageDialogClass): UsageDialogClass =>
  class extends Base {
    #panel?: CastPanel;
    #picker?: HTMLElement;
    #resizes?: ResizeObserver;

    /** The panel has the one price, so dnd5e's boxes for the slot, or for a monster's daily use, are left out. */
    override _shouldDisplay(section: string) {
      const replaced = this.config.cause ? "consume.resources" : "consume.spellSlot";
      return !(section === replaced && managedCast(this.activity, this.config)) && super._shouldDisplay(section);
    }

    override async _prepareScalingContext(given: unknown, options: unknown) {
      const { config: usage } = this;
      // dnd5e 6 moves the use off a slot that is empty, which a replaced slot may well be.
      const wanted = usage.spell?.slot;
      const context = await super._prepareScalingContext(given, options);
      const snapshot = runtime.casters.casterOf(this.actor);
      if (!snapshot || !context.spellSlots || usage.cause || !isBookCast(this.activity, usage)) return context;

      const levels = levelOptions(
        snapshot,
        this.activity,
        { ...usage, spell: { slot: wanted } },
        context.spellSlots.options,
      );
      const value = levels.find(({ selected }) => selected)?.value;
      Object.assign(context.spellSlots, { value, options: levels });
      if (!value) return context;
      chooseSlot(this.activity, usage, value);
      // The only note here is that no slots are left.
      return { ...context, notes: [] };
    }

    override async _onFirstRender(context: unknown, options: unknown) {
      await super._onFirstRender(context, options);
      const { element } = this;
      element.classList.add(JUST_OPENED);
      for (const type of ["change", "toggle"])
        element.addEventListener(type, () => element.classList.remove(JUST_OPENED), { capture: true, once: true });
      element.addEventListener("keydown", (event) => castOnEnter(element, event), { capture: true });
      // Foundry moves a window back onto the screen when it is positioned, but not when its content grows.
      this.#resizes = new ResizeObserver(() => this.rendered && this.setPosition());
      this.#resizes.observe(element);
    }

    override async _onRender(context: unknown, options: unknown) {
      await super._onRender(context, options);
      const scaling = this.element.querySelector('[data-application-part="scaling"]');
      const implicit = implicitSlots(this.activity);
      if (implicit) scaling?.after((this.#picker ??= slotPicker(implicit.sets, this.config)));
      await this.#placePanel(scaling);
      if (!this.element.matches(":focus-within")) this.element.querySelector<HTMLElement>(CAST_BUTTON)?.focus();
    }

    /** The panel goes away while a slot that dnd5e spends by itself, such as a pact slot, is chosen. */
    async #placePanel(after: Element | null): Promise<void> {
      const cast = managedCast(this.activity, this.config);
      if (!cast) return this.#panel?.element.remove();
      const choices = { ...this.config.unslotted?.choices, level: cast.level };
      const panel = (this.#panel ??= new CastPanel(this.actor, cast.spell, choices, () => this.#onPanelChange()));
      if (panel.choices.level !== cast.level) panel.setLevel(cast.level);
      if (!panel.element.isConnected) after?.after(panel.element);
      this.#onPanelChange();
      await panel.drawn;
    }

    /** Copies the panel's choices to the use. One of its suggestions may have changed the level. */
    #onPanelChange(): void {
      const { activity, config: usage } = this;
      const cast = managedCast(activity, usage);
      if (!this.#panel?.element.isConnected || !cast) return;
      const { choices, quote } = this.#panel;
      usage.unslotted = { ...usage.unslotted, choices };
      const button = this.element.querySelector<HTMLElement>(CAST_BUTTON);
      button?.toggleAttribute("disabled", !!quote.refusal);
      // A control that was removed or disabled drops the focus, and Enter would then do nothing.
      if (button?.ownerDocument.activeElement === button?.ownerDocument.body) button?.focus();
      this.#relabelLevels();
      if (choices.level === cast.level) return;
      chooseSlot(activity, usage, `spell${choices.level}`);
      void this.render();
    }

    #relabelLevels(): void {
      const snapshot = !this.config.cause && runtime.casters.casterOf(this.actor);
      if (!snapshot) return;
      for (const { value, label } of pricedLevels(snapshot, this.activity, this.config, this.config.spell?.slot)) {
        const option = this.element.querySelector(`[name="spell.slot"] [value="${value}"]`);
        if (option && option.textContent !== label) option.textContent = label;
      }
    }

    override _onClose(options: unknown) {
      this.#resizes?.disconnect();
      if (this.used) this.#panel?.remember();
      super._onClose(options);
    }
  };
