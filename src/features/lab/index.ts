import { throttle } from "es-toolkit";
import type { HouseRules } from "../../core/model/house-rules";
import { InvalidData, readOrError, sameData, tryRead } from "../../core/model/stored";
import { invalidDataPhrase } from "../../core/service/reader";
import { t } from "../../foundry/i18n";
import { reportError, warn } from "../../foundry/notify";
import { MODULE } from "../../foundry/runtime";
import { houseRules } from "../../foundry/settings";
import { templatePath } from "../../foundry/templates";
import { GmWindow, type RenderOptions } from "../gm-window";
import { casterLevelOf } from "./actors";
import { CASTER_LEVELS } from "./model/figures";
import { resultsView } from "./results";
import { LabRun } from "./run";
import { LabSettings } from "./settings";

const ID = `${MODULE}-lab`;
/** With the editor's 720, it fills a screen of 1280. */
const WIDTH = 560;
/** The chart is redrawn this often while its figures come in. */
const REDRAW_MS = 200;

const template = (name: string) => templatePath(`lab-${name}`);

/** Takes the rules that the GM wants to keep. */
type UseRules = (rules: HouseRules) => unknown;

function valueOf(input: HTMLInputElement): unknown {
  if (input.type === "checkbox") return input.checked;
  return input.type === "number" || input.type === "range" ? input.valueAsNumber : input.value;
}

/** Shows what rules give a caster in a day, beside slots, and lets the GM try settings without saving them. */
class BalanceLab extends GmWindow {
  static override DEFAULT_OPTIONS = {
    id: ID,
    classes: [MODULE, ID],
    window: { title: "UNSLOTTED.lab.title", icon: "fa-solid fa-flask", resizable: true },
    position: { width: WIDTH, height: 700 },
    actions: { pick: BalanceLab.#onPick, reset: BalanceLab.#onReset, use: BalanceLab.#onUse },
  };

  static override PARTS = {
    controls: { template: template("controls") },
    results: { template: template("results"), templates: [template("chart")] },
    options: { template: template("options") },
    footer: { template: template("footer") },
  };

  readonly #settings: LabSettings;
  #use: UseRules;
  /** The world's rules as last seen. Missing while the lab follows the editor's draft. */
  #worldRules: HouseRules | undefined;
  #casterLevel = 5;
  #run: LabRun;

  readonly #redrawResults = throttle(() => this.#redraw("results"), REDRAW_MS);

  constructor(rules: HouseRules, isDraft: boolean, use: UseRules) {
    super();
    this.#settings = new LabSettings(rules, isDraft);
    this.#worldRules = isDraft ? undefined : rules;
    this.#use = use;
    this.#run = new LabRun(this.#settings.experiments(), t("lab.slots"));
  }

  /** Starts again from these rules, where it stands and without taking the focus. */
  show(rules: HouseRules, isDraft: boolean, use = this.#use): void {
    this.#settings.setOwnRules(rules, isDraft);
    this.#worldRules = isDraft ? undefined : rules;
    this.#use = use;
    this.#restart();
    this.#redraw("controls");
  }

  protected override worldChanged(actor?: Actor): void {
    const rules = !actor && this.#worldRules && tryRead(houseRules);
    if (rules && !sameData(rules, this.#worldRules)) this.show(rules, false);
  }

  #redraw(...parts: string[]): void {
    if (this.rendered) this.render({ parts }).catch(reportError);
  }

  /** `keepsOptions` spares the fields of the options a redraw, while a number is being typed into one. */
  #restart(keepsOptions = false): void {
    const { options } = this.#run;
    this.#run.stop();
    this.#run = new LabRun(this.#settings.experiments(), t("lab.slots"));
    if (keepsOptions) this.#run.options = options;
    this.#work();
  }

  #work(): void {
    this.element.querySelector(".lab-results")?.setAttribute("aria-busy", "true");
    this.#run
      .work(this.#casterLevel, (part) => (part === "results" ? this.#redrawResults() : this.#redraw(part)))
      .catch(reportError);
  }

  protected override async _preparePartContext(part: string, context: object, options: RenderOptions) {
    const base = { ...(await super._preparePartContext(part, context, options)), casterLevel: this.#casterLevel };
    const found = this.#run.options;
    if (part === "controls") return { ...base, ...this.#settings.form(), topLevel: CASTER_LEVELS.length };
    if (part === "results") return { ...base, ...resultsView(this.#run, this.#casterLevel) };
    if (part !== "options") return base;
    const tried = found ? this.#settings.optionFields(found.ruleset, found.names) : [];
    return { ...base, fields: [...tried, ...this.#settings.casterFields()] };
  }

  protected override async _onFirstRender(context: object, options: RenderOptions): Promise<void> {
    await super._onFirstRender(context, options);
    this.element.addEventListener("input", ({ target }) => this.#onInput(target as HTMLInputElement));
    this.element.addEventListener("change", ({ target }) => (target as HTMLInputElement).reportValidity());
    this.#work();
  }

  protected override _onClose(options: RenderOptions): void {
    super._onClose(options);
    this.#run.stop();
  }

  #onInput(input: HTMLInputElement): void {
    if (!input.validity.valid) return;
    if (input.name === "casterLevel") {
      this.#lookAt(input.valueAsNumber);
      return;
    }
    this.#settings.set(input.name, valueOf(input));
    const { actor } = this.#settings;
    const ownLevel = input.name === "caster" && actor && casterLevelOf(actor);
    if (ownLevel) this.#casterLevel = Math.min(ownLevel, CASTER_LEVELS.length);
    this.#restart(input.type === "number");
    // Either can change what the other fields show.
    if (input.name === "caster" || input.name === "rules") this.#redraw("controls");
  }

  #lookAt(casterLevel: number): void {
    this.#casterLevel = casterLevel;
    this.#work();
  }

  static #onPick(this: BalanceLab, _event: Event, column: HTMLElement): void {
    this.#lookAt(Number(column.dataset.casterLevel));
    this.#redraw("controls");
  }

  static #onReset(this: BalanceLab): void {
    this.#settings.reset();
    this.#restart();
    this.#redraw("controls");
  }

  static async #onUse(this: BalanceLab): Promise<void> {
    await this.#use(this.#settings.rules);
  }
}

/** Opens the lab on a draft from the editor, or with none on the world's rules. */
export async function openLab(draft: HouseRules | undefined, use: UseRules): Promise<{ rendered: boolean }> {
  const rules = draft ?? readOrError(houseRules);
  if (rules instanceof InvalidData) {
    warn(invalidDataPhrase(rules));
    return { rendered: false };
  }
  const open = foundry.applications.instances.get(ID);
  if (open instanceof BalanceLab) {
    open.show(rules, !!draft, use);
    if (!draft) open.bringToFront();
    return open;
  }
  // Against the right edge, it leaves room for the editor.
  const position = { left: Math.max(0, window.innerWidth - WIDTH) };
  return new BalanceLab(rules, !!draft, use).render({ force: true, position });
}
