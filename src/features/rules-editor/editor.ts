import { COMMON, type HouseRules } from "../../core/model/house-rules";
import { InvalidData } from "../../core/model/stored";
import { isValidFormula } from "../../foundry/formulas";
import { t } from "../../foundry/i18n";
import { inform, warn } from "../../foundry/notify";
import { runtime } from "../../foundry/runtime";
import { templatePath } from "../../foundry/templates";
import { GmWindow } from "../gm-window";
import { loadOrReport } from "../windows";
import { SECTIONS } from "./controls";
import { tidyClass } from "./draft";
import { readRulesFile, rulesFileText } from "./file";
import { damageView, exportStored, resetStored } from "./invalid-data";
import { RulesForm } from "./rules-form";
import { actorScope, worldScope, type RulesSource } from "./rules-source";

const TAB_GROUP = "section";

const openLab: typeof import("../lab").openLab = async (...args) =>
  (await loadOrReport(() => import("../lab"))).openLab(...args);

/** Edits the world's house rules or, given an actor, that actor's own. Nothing is stored until Save. */
export class RulesEditor extends GmWindow {
  static override DEFAULT_OPTIONS = {
    tag: "form",
    classes: ["unslotted", "unslotted-editor"],
    position: { width: 720, height: 760 },
    window: { icon: "fa-solid fa-sliders", resizable: true, contentClasses: ["standard-form"] },
    form: { handler: RulesEditor.#onSave },
    actions: { exportStored, resetStored },
  };

  static override PARTS = {
    form: { template: templatePath("editor"), templates: [templatePath("editor-control")], root: true },
  };

  static override TABS = {
    [TAB_GROUP]: {
      tabs: Object.keys(SECTIONS).map((id) => ({
        id,
        label: id === COMMON ? "UNSLOTTED.editor.general" : `UNSLOTTED.ruleset.${id}.name`,
      })),
      initial: COMMON,
    },
  };

  readonly #actor?: Actor;
  readonly #scope: RulesSource;
  /** Missing until the stored rules have been read, and for as long as they cannot be. */
  #sheet?: RulesForm;
  #lab?: { rendered: boolean };

  constructor({ actor }: { actor?: Actor } = {}) {
    super({ id: `unslotted-rules${actor ? `-${actor.uuid.replaceAll(".", "-")}` : ""}` });
    this.#actor = actor;
    this.#scope = actor ? actorScope(actor) : worldScope;
  }

  override get title(): string {
    return this.#actor ? t("editor.actorTitle", { name: this.#actor.name }) : t("editor.title");
  }

  protected override _prepareContext({ isFirstRender }: { isFirstRender: boolean }): Promise<object> {
    try {
      this.#sheet ??= new RulesForm(this.#scope, this);
      const { ruleset } = this.#sheet.draft.rules;
      if (isFirstRender && this.#actor && ruleset in SECTIONS) this.tabGroups[TAB_GROUP] = ruleset;
      const tabs = this._prepareTabs(TAB_GROUP);
      const sections = this.#sheet.sections().map((section) => ({ ...section, tab: tabs[section.id] }));
      return Promise.resolve({ id: this.id, sections, forActor: !!this.#actor });
    } catch (error) {
      if (!(error instanceof InvalidData)) throw error;
      this.#sheet = undefined;
      return Promise.resolve({ damage: damageView(error) });
    }
  }

  protected override _attachFrameListeners(): void {
    super._attachFrameListeners();
    // The browser would refuse in silence to submit a form whose fault is folded away.
    this.element.setAttribute("novalidate", "");
    this.element.addEventListener("input", ({ target }) => {
      const input = target as HTMLInputElement;
      if (input.type === "file") return void this.#import(input);
      this.#sheet?.take(input);
      void this.#updateLab();
    });
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.target !== this.#input("newClass")) return;
      event.preventDefault();
      void this.#addClass();
    });
  }

  readonly #buttons: Record<string, (target: HTMLElement) => unknown> = {
    reset: (target) => this.#sheet?.reset(target),
    grow: (target) => this.#sheet?.grow(target),
    shrink: (target) => this.#sheet?.shrink(target),
    addClass: () => this.#addClass(),
    resetAll: () => this.#replace({ classes: {}, options: {} }),
    import: () => this.#input("file")?.click(),
    export: () => this.#export(),
    lab: () => {
      // The lab opens against the other edge.
      this.setPosition({ left: 0 });
      return this.#showLab();
    },
  };

  protected override _onClickAction(event: PointerEvent, target: HTMLElement): void {
    if (event.button !== 0) return;
    void Promise.resolve(this.#buttons[target.dataset.action ?? ""]?.(target)).then(() => this.#updateLab());
  }

  override changeTab(...request: Parameters<GmWindow["changeTab"]>): void {
    super.changeTab(...request);
    void this.#updateLab();
  }

  protected override worldChanged(actor?: Actor): void {
    if (!actor || actor.uuid === this.#actor?.uuid) void this.#catchUp();
  }

  /** Says whether the stored rules can be read. */
  async #catchUp(): Promise<boolean> {
    try {
      await (this.#sheet?.catchUp() ?? this.render());
    } catch (error) {
      if (!(error instanceof InvalidData)) throw error;
      await this.render();
    }
    return this.#sheet !== undefined;
  }

  #input(name: string): HTMLInputElement | null {
    return this.element.querySelector(`input[name=${name}]`);
  }

  async #addClass(): Promise<void> {
    const input = this.#input("newClass");
    const name = tidyClass(input?.value ?? "");
    if (!input || !name) return input?.focus();
    input.value = "";
    await this.#sheet?.addClass(name);
  }

  async #replace(rules: Partial<HouseRules>): Promise<void> {
    this.#sheet?.replace(rules);
    await this.render();
  }

  /** The draft, unless something in the form is wrong. That is then brought into view. */
  #checkedRules(): HouseRules | undefined {
    const fault = this.#sheet?.firstProblem();
    if (!fault) return this.#sheet?.draft.rules;
    this.changeTab(fault.input?.closest<HTMLElement>(".tab")?.dataset.tab ?? COMMON, TAB_GROUP);
    fault.input?.closest("details")?.setAttribute("open", "");
    fault.input?.focus();
    warn(fault.problem);
    return undefined;
  }

  static async #onSave(this: RulesEditor): Promise<void> {
    const rules = (await this.#catchUp()) && this.#checkedRules();
    if (!rules) return;
    await this.#scope.save(rules);
    await this.close();
  }

  #export(): void {
    const rules = this.#checkedRules();
    if (rules) foundry.utils.saveDataToFile(rulesFileText(rules), "application/json", "unslotted-house-rules.json");
  }

  async #import(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    if (!file || !this.#sheet) return;
    const { ruleset } = this.#sheet.draft.rules;
    const read = await readRulesFile(file, { edition: runtime.system.edition, ruleset, isValidFormula });
    // Or the same file, once mended, could not be chosen again.
    input.value = "";
    if ("refusal" in read) {
      warn(read.refusal);
      return;
    }
    await this.#replace(read);
    await this.#updateLab();
    inform(t("editor.file.imported"));
  }

  /** The lab shows the ruleset whose tab is open. */
  async #showLab(): Promise<void> {
    if (!this.#sheet) return;
    const rules = this.#scope.inForce(this.#sheet.draft.rules);
    const tab = this.tabGroups[TAB_GROUP] ?? COMMON;
    this.#lab = await openLab(tab === COMMON ? rules : { ...rules, ruleset: tab });
  }

  async #updateLab(): Promise<void> {
    if (this.#lab?.rendered) await this.#showLab();
  }
}
