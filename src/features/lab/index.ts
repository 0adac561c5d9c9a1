import type { HouseRules } from "../../core/model/house-rules";
import type { Phrase } from "../../core/model/phrase";
import { InvalidData, sameData } from "../../core/model/stored";
import { range, TOP_SPELL_LEVEL } from "../../core/model/tables";
import { invalidDataPhrase } from "../../core/service/reader";
import { escaped, t } from "../../foundry/i18n";
import { MODULE } from "../../foundry/runtime";
import { houseRules } from "../../foundry/settings";
import { templatePath } from "../../foundry/templates";
import { GmWindow, type RenderOptions } from "../gm-window";
import { WHOLE_DAY } from "./chart";
import { CASTER_LEVELS } from "./model/figures";
import { resultsView, viewName, type Focus } from "./results";
import { Trial } from "./settings";

const ID = `${MODULE}-lab`;
const WIDTH = 1040;
const template = (name: string) => templatePath(`lab-${name}`);

/** The world's rules, or what is wrong with them. */
function storedRules(): HouseRules | Phrase {
  try {
    return houseRules();
  } catch (error) {
    if (!(error instanceof InvalidData)) throw error;
    return invalidDataPhrase(error);
  }
}

function valueOf(control: HTMLInputElement | HTMLSelectElement): unknown {
  if (control instanceof HTMLSelectElement) return control.value;
  return control.type === "checkbox" ? control.checked : control.valueAsNumber;
}

/** Shows what a ruleset gives a caster in a day, beside slots, and lets the GM try settings without saving them. */
export class BalanceLab extends GmWindow {
  static override DEFAULT_OPTIONS = {
    id: ID,
    classes: [MODULE, ID],
    window: { title: "UNSLOTTED.lab.title", icon: "fa-solid fa-flask", resizable: true },
    position: { width: WIDTH, height: 760 },
    actions: { pick: BalanceLab.#onPick, reset: BalanceLab.#onReset },
  };

  static override PARTS = {
    controls: { template: template("controls"), scrollable: [""] },
    picker: { template: template("picker") },
    results: { template: template("results"), templates: [template("chart"), template("key")], scrollable: [""] },
  };

  #trial?: Trial;
  /** Whether the rules came from the editor, and not from the world's settings. */
  #isDraft = false;
  #focus: Focus = { spellLevel: WHOLE_DAY, casterLevel: 5 };
  #readout = "";
  /** The parts that the next frame will draw. */
  #stale = new Set<string>();

  get #current(): Trial {
    return (this.#trial ??= new Trial(houseRules()));
  }

  /** Starts again from these rules. An open lab is redrawn where it stands, and takes no focus. */
  async show(draft: HouseRules): Promise<this> {
    this.#trial = new Trial(draft, this.#trial?.build);
    this.#isDraft = true;
    if (this.rendered) this.#redraw("controls", "results");
    // Against the right edge, it covers the least of the editor.
    else await this.render({ force: true, position: { left: Math.max(0, window.innerWidth - WIDTH) } });
    return this;
  }

  protected override _canRender(): false | undefined {
    const verdict = super._canRender();
    const rules = this.#trial?.rules ?? storedRules();
    if ("code" in rules) throw new Error(escaped(rules));
    return verdict;
  }

  protected override worldChanged(actor?: Actor): void {
    const rules = actor || this.#isDraft ? undefined : storedRules();
    if (!rules || "code" in rules || sameData(rules, this.#current.rules)) return;
    this.#trial = new Trial(rules, this.#current.build);
    this.#redraw("controls", "results");
  }

  /** However fast a key repeats, the figures are worked out once a frame at most. */
  #redraw(...parts: string[]): void {
    if (this.#stale.size === 0) {
      requestAnimationFrame(() => {
        void this.render({ parts: [...this.#stale] });
        this.#stale.clear();
      });
    }
    for (const part of parts) this.#stale.add(part);
  }

  protected override async _preparePartContext(part: string, context: object, options: RenderOptions) {
    const base = { ...(await super._preparePartContext(part, context, options)), ...this.#focus };
    const trial = this.#current;
    if (part === "controls") {
      return { ...base, groups: await trial.controls(), origin: t(this.#isDraft ? "lab.fromDraft" : "lab.fromWorld") };
    }
    if (part === "picker") {
      const views = Object.fromEntries(range(WHOLE_DAY, TOP_SPELL_LEVEL).map((level) => [level, viewName(level)]));
      return { ...base, views, topLevel: CASTER_LEVELS.length };
    }
    const results = resultsView(await trial.figures(), trial.rulesetName, this.#focus);
    this.#readout = results.readout;
    return { ...base, ...results };
  }

  protected override async _onFirstRender(context: object, options: RenderOptions): Promise<void> {
    await super._onFirstRender(context, options);
    this.element.addEventListener("input", ({ target }) => this.#onInput(target as HTMLInputElement));
    this.element.addEventListener("change", ({ target }) => (target as HTMLInputElement).reportValidity());
  }

  protected override async _onRender(context: object, options: RenderOptions): Promise<void> {
    await super._onRender(context, options);
    // The slider is how a keyboard or a screen reader moves along the chart.
    this.element.querySelector("[name=casterLevel]")?.setAttribute("aria-valuetext", this.#readout);
  }

  #onInput(control: HTMLInputElement | HTMLSelectElement): void {
    if (!control.validity.valid) return;
    if (control.name in this.#focus) this.#focus = { ...this.#focus, [control.name]: Number(control.value) };
    else this.#current.set(control.name, valueOf(control));
    // A switch can bring other controls into play. A number being typed must be left where it is.
    const switches = control.type !== "number" && !(control.name in this.#focus);
    this.#redraw("results", ...(switches ? ["controls"] : []));
  }

  static #onPick(this: BalanceLab, _event: Event, column: HTMLElement): void {
    this.#focus = { ...this.#focus, casterLevel: Number(column.dataset.casterLevel) };
    this.#redraw("picker", "results");
  }

  static #onReset(this: BalanceLab): void {
    this.#current.reset();
    this.#redraw("controls", "results");
  }
}

/** Shows the lab for rules that are still being edited. */
export function openLab(draftRules: HouseRules | undefined, use?: (rules: HouseRules) => unknown): Promise<BalanceLab> {
  const open = foundry.applications.instances.get(ID);
  return (open instanceof BalanceLab ? open : new BalanceLab()).show(draftRules ?? houseRules());
}
