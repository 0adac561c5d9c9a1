import { delay } from "es-toolkit";
import { COMMON, type HouseRules } from "../../core/model/house-rules";
import { InvalidData, readOrError } from "../../core/model/stored";
import { t } from "../../foundry/i18n";
import { inform, reportError, warn } from "../../foundry/notify";
import { runtime } from "../../foundry/runtime";
import { templatePath } from "../../foundry/templates";
import { GmWindow, REDRAW_DELAY_MS, type RenderOptions } from "../gm-window";
import { publishHandout, warnIfHandoutStale } from "../handout/publish";
import { loadOrReport } from "../lazy";
import { RuleBuilder } from "./builder/builder";
import { checkRule } from "./builder/check-rule";
import type { Trial } from "./builder/example";
import { WorldCasters } from "./casters";
import { changesBetween } from "./changes";
import type { Input } from "./control-input";
import { checkFormula } from "./control-values";
import { savedName } from "./draft";
import { readRulesFile, rulesFileText } from "./file";
import { exportStored, invalidDataView, resetStored } from "./invalid-data";
import { PAGE_ACTIONS, type Editor } from "./page-actions";
import { PageView } from "./page-view";
import { firstPage, navigation, type Page } from "./pages";
import { ask, askAboutEdits, confirmChanges } from "./prompts";
import { RulesForm } from "./rules-form";
import { actorSource, worldSource, type RulesSource } from "./rules-source";
import { firstObstacle, saveDraft } from "./saving";

const template = (name: string) => templatePath(`editor-${name}`);
const windowId = (actor?: Actor) => `unslotted-rules${actor ? `-${actor.uuid.replaceAll(".", "-")}` : ""}`;

/** The parts that sum the draft up, and are redrawn as it is typed. */
const SUMMARIES = ["nav", "example"];

/** Edits the world's house rules or, given an actor, that actor's own. Nothing is stored until Save. */
export class RulesEditor extends GmWindow implements Editor {
  static override DEFAULT_OPTIONS = {
    tag: "form",
    classes: ["unslotted", "unslotted-editor"],
    position: { width: 720, height: 680 },
    window: { icon: "fa-solid fa-sliders", resizable: true, contentClasses: ["standard-form"] },
    // Save is an action, and the form has no handler, so that Enter in a cell saves nothing.
    actions: {
      ...PAGE_ACTIONS,
      insertName: RulesEditor.#onInsertName,
      lab: RulesEditor.#onLab,
      publish: RulesEditor.#onPublish,
      import: RulesEditor.#onImport,
      export: RulesEditor.#onExport,
      resetAll: RulesEditor.#onResetAll,
      save: RulesEditor.#onSave,
      exportStored,
      resetStored,
    },
  };

  static override PARTS = {
    search: { template: template("search") },
    nav: { template: template("nav"), scrollable: [""] },
    page: { template: template("page"), templates: [template("control"), template("rule")], scrollable: [""] },
    example: { template: template("example") },
    footer: { template: template("footer") },
  };

  /** The window that is open for the world or this actor, or else a new one. */
  static for(actor?: Actor): RulesEditor {
    const open = foundry.applications.instances.get(windowId(actor));
    return open instanceof RulesEditor ? open : new RulesEditor({ actor });
  }

  readonly #source: RulesSource;
  /** Missing until the stored rules have been read. */
  rulesForm?: RulesForm;
  /** Set for as long as they cannot be. */
  #invalid?: InvalidData;
  #page: Page = { kind: "section", id: COMMON };
  #pageBeforeSearch = this.#page;
  view?: PageView;
  readonly #unfolded = new Set<string>();
  readonly #trial: Trial = {};
  #lastFormula?: HTMLInputElement;
  #lab?: { rendered: boolean };
  /** Saving or asking about it, during which a second click must do nothing. */
  #busy = false;

  constructor({ actor }: { actor?: Actor } = {}) {
    super({ id: windowId(actor) });
    this.#source = actor ? actorSource(actor) : worldSource;
  }

  override get title(): string {
    const { actor } = this.#source;
    return actor ? t("editor.actorTitle", { name: actor.name }) : t("editor.title");
  }

  get builder(): RuleBuilder | undefined {
    const { kind, id } = this.#page;
    return this.rulesForm && kind === "rule" ? new RuleBuilder(this.rulesForm, Number(id), this.#trial) : undefined;
  }

  get #customRules() {
    return this.rulesForm?.draft.customRules ?? [];
  }

  // Drawing

  /** Reads the stored rules into the form, and says whether there was anything new. */
  #catchUp(): boolean {
    const wasInvalid = this.#invalid !== undefined;
    const building = this.builder?.rule;
    const result = readOrError(() => {
      if (this.rulesForm) return this.rulesForm.catchUp();
      this.rulesForm = new RulesForm(this.#source);
      this.#page = firstPage(this.rulesForm);
      return true;
    });
    this.#invalid = result instanceof InvalidData ? result : undefined;
    if (building && result === true) {
      // Another GM may have moved or removed the rule.
      const index = this.#customRules.findLastIndex((rule) => savedName(rule) === savedName(building));
      const same = this.#customRules.indexOf(building);
      this.#page = { kind: index < 0 ? "rules" : "rule", id: String(same < 0 ? index : same) };
    }
    return result !== false || wasInvalid;
  }

  protected override async _preparePartContext(part: string): Promise<object> {
    if (!this.rulesForm) this.#catchUp();
    const form = this.rulesForm;
    const common = { id: this.id, forActor: !!this.#source.actor };
    if (this.#invalid || !form) return { ...common, invalid: this.#invalid && invalidDataView(this.#invalid) };
    switch (part) {
      case "nav":
        return { ...common, groups: navigation(form, this.#page) };
      case "page":
        this.view = new PageView(form, this.#page);
        return { ...common, ...this.view.context(this.id, this.#unfolded), rule: this.builder?.view(this.#unfolded) };
      case "example": {
        const example = await this.builder?.example();
        // A long rule's example and its page would together hold the browser too long.
        if (example) await delay(0);
        return { ...common, example };
      }
      default:
        return common;
    }
  }

  protected override async _onRender(context: object, options: RenderOptions): Promise<void> {
    await super._onRender(context, options);
    this.classList.toggle("is-edited", this.rulesForm?.isEdited ?? false);
    if (!options.parts.includes("page") || this.#invalid) return;
    this.view?.markAll(this.element);
    this.builder?.showRemarks(this.element);
  }

  /** Draws the page again, and gives the focus to what `focus` selects. */
  async redraw(focus?: string): Promise<void> {
    await this.render({ parts: [...SUMMARIES, "page", "footer"] });
    const target = focus && this.rendered ? this.element.querySelector<HTMLElement>(focus) : undefined;
    target?.closest("details")?.setAttribute("open", "");
    target?.focus();
    this.#updateLab();
  }

  async show(page: Page, focus?: string): Promise<void> {
    this.#page = page;
    if (page.kind !== "search") Object.assign(this.#input("search") ?? {}, { value: "" });
    this.element.querySelector(".unslotted-page")?.scrollTo(0, 0);
    await this.redraw(focus);
  }

  #input(name: string): HTMLInputElement | null {
    return this.element.querySelector(`input[name="${name}"]`);
  }

  protected override worldChanged(actor?: Actor): void {
    if (actor && this.rulesForm) this.rulesForm.casters = new WorldCasters();
    if ((!actor || actor === this.#source.actor) && this.#catchUp()) void this.redraw();
    else if (actor && this.builder) this.#refreshSummaries();
  }

  readonly #refreshSummaries = foundry.utils.debounce(() => {
    void this.render({ parts: SUMMARIES });
    this.#updateLab();
  }, REDRAW_DELAY_MS);

  // Typing

  protected override _attachFrameListeners(): void {
    super._attachFrameListeners();
    const { element } = this;
    element.addEventListener("input", ({ target }) => this.#onInput(target as Input));
    element.addEventListener("focusin", ({ target }) => {
      if (target instanceof HTMLInputElement && "formula" in target.dataset) this.#lastFormula = target;
    });
    element.addEventListener("keydown", ({ key, target }) => {
      if (key === "Enter" && target === this.#input("newClass")) void PAGE_ACTIONS.addClass.call(this);
    });
    // This event does not bubble.
    element.addEventListener("toggle", ({ target }) => this.#onToggle(target as HTMLDetailsElement), true);
  }

  #onToggle({ open, dataset: { subject } }: HTMLDetailsElement): void {
    if (subject) this.#unfolded[open ? "add" : "delete"](subject);
  }

  #onInput(input: Input): void {
    if (input.name === "search") this.#search(input.value.trim());
    else if (input.name === "file") void this.#importFile(input as HTMLInputElement).catch(reportError);
    else this.#take(input);
  }

  #take(input: Input): void {
    const builder = this.builder;
    if (builder) {
      builder.take(input);
      builder.showRemarks(this.element);
    } else this.view?.take(input);
    // A menu can change the sentence around it.
    if (builder && input instanceof HTMLSelectElement) void this.redraw();
    else this.#refreshSummaries();
  }

  #search(query: string): void {
    if (this.#page.kind !== "search") this.#pageBeforeSearch = this.#page;
    this.#page = query ? { kind: "search", id: query } : this.#pageBeforeSearch;
    this.#redrawSoon();
  }

  readonly #redrawSoon = foundry.utils.debounce(() => void this.redraw(), REDRAW_DELAY_MS);

  /** Types a name into the formula that last had the focus. */
  static #onInsertName(this: RulesEditor, _event: Event, { dataset: { name = "" } }: HTMLElement) {
    const input = this.#lastFormula;
    if (!input?.isConnected) {
      inform(t("builder.help.pickFirst"));
      return;
    }
    input.setRangeText(name, input.selectionStart ?? 0, input.selectionEnd ?? 0, "end");
    input.focus();
    this.#take(input);
  }

  // The rules as a whole

  /** Says whether the draft can be saved. If it cannot, the first thing wrong is brought into view. */
  async #isValid(): Promise<boolean> {
    if (this.#catchUp()) await this.redraw();
    if (!this.rulesForm || this.#invalid) return false;
    const obstacle = firstObstacle(this.rulesForm);
    if (!obstacle) return true;
    warn(obstacle.text);
    await this.show(obstacle.page, `[name="${obstacle.input}"]`);
    return false;
  }

  async #save(): Promise<boolean> {
    return (await this.#isValid()) && !!this.rulesForm && saveDraft(this.rulesForm);
  }

  async #once(task: () => Promise<unknown>): Promise<void> {
    if (this.#busy) return;
    this.#busy = true;
    await task()
      .catch(reportError)
      .finally(() => (this.#busy = false));
  }

  async #saveAndClose(): Promise<void> {
    if (!(await this.#save())) return;
    await super.close();
    if (!this.#source.actor) await warnIfHandoutStale();
  }

  static #onSave(this: RulesEditor) {
    return this.#once(() => this.#saveAndClose());
  }

  override async close(options?: Parameters<GmWindow["close"]>[0]): Promise<this> {
    if (!this.rendered || !this.rulesForm?.isEdited) return super.close(options);
    await this.#once(async () => {
      const answer = await askAboutEdits();
      if (answer === "save") await this.#saveAndClose();
      if (answer === "discard") await super.close(options);
    });
    return this;
  }

  static #onPublish(this: RulesEditor) {
    return this.#once(async () => {
      if (this.rulesForm?.isEdited && !((await ask("publish")) && (await this.#save()))) return;
      await this.redraw();
      await publishHandout();
    });
  }

  static async #onResetAll(this: RulesEditor) {
    if (!this.rulesForm || !(await ask("resetAll"))) return;
    this.rulesForm.replace({ ruleset: this.rulesForm.draft.rules.ruleset, classes: {}, options: {} });
    await this.show(this.builder ? { kind: "rules", id: "" } : this.#page);
  }

  static async #onExport(this: RulesEditor) {
    if (!(await this.#isValid()) || !this.rulesForm) return;
    const text = rulesFileText(this.rulesForm.draft.rules);
    foundry.utils.saveDataToFile(text, "application/json", "unslotted-house-rules.json");
  }

  static #onImport(this: RulesEditor) {
    this.#input("file")?.click();
  }

  async #importFile(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    if (!file || !this.rulesForm) return;
    const { ruleset } = this.rulesForm.draft.rules;
    const read = await readRulesFile(file, { edition: runtime.system.edition, ruleset, isValidFormula: checkFormula });
    // Choosing the same file again, once it is mended, would otherwise fire no event.
    input.value = "";
    if ("refusal" in read) warn(read.refusal);
    else await this.propose(read);
  }

  /** Shows what these rules would change in the draft and, if the GM agrees, makes them the draft. */
  async propose(world: HouseRules): Promise<void> {
    await this.render({ force: true });
    const form = this.rulesForm;
    if (!form || this.#invalid) return;
    const rules = this.#source.fromWorld(world);
    const changes = changesBetween(this.#playableRules(form), rules, form.casters, this.#source.above());
    if (changes.length === 0) inform(t("editor.changes.none"));
    if (changes.length === 0 || !(await confirmChanges(changes)) || !this.rendered) return;
    form.replace(rules);
    await this.show({ kind: "changed", id: "" });
  }

  /** The draft without the custom rules that are still unfinished. */
  #playableRules({ draft }: RulesForm): HouseRules {
    const customRules = draft.customRules.flatMap((_rule, index) => checkRule(draft, index).rule ?? []);
    return { ...draft.rules, customRules };
  }

  // The lab

  static #onLab(this: RulesEditor) {
    // The lab opens against the other edge.
    this.setPosition({ left: 0 });
    return this.#showLab();
  }

  /** The lab shows the ruleset whose page is open. */
  async #showLab(): Promise<void> {
    if (!this.rulesForm) return;
    const rules = this.#source.toWorld(this.#playableRules(this.rulesForm));
    const { kind, id } = this.#page;
    const { actor } = this.#source;
    const { openLab } = await loadOrReport(() => import("../lab"));
    const shown = kind === "section" && id !== COMMON ? { ...rules, ruleset: id } : rules;
    this.#lab = await openLab(shown, (chosen) => RulesEditor.for(actor).propose(chosen));
  }

  #updateLab(): void {
    if (this.rendered && this.#lab?.rendered) void this.#showLab();
  }
}
