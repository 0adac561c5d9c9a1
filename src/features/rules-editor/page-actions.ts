import type { RuleBuilder } from "./builder/builder";
import { movedUp } from "./builder/edit-rule";
import { newRule } from "./builder/starters";
import { inputName } from "./control-view";
import { classControl } from "./controls";
import type { PageView } from "./page-view";
import type { Page } from "./pages";
import { ask } from "./prompts";
import type { RulesForm } from "./rules-form";

/** The editor, as the buttons on its pages need it. `focus` selects what gets the focus afterwards. */
export interface Editor {
  readonly element: HTMLElement;
  readonly rulesForm?: RulesForm;
  readonly view?: PageView;
  readonly builder?: RuleBuilder;
  redraw(focus?: string): Promise<void>;
  show(page: Page, focus?: string): Promise<void>;
}

const inputOf = ({ element }: Editor, name: string) => element.querySelector<HTMLInputElement>(`[name="${name}"]`);

function controlAround(element: Element): string {
  const id = element.closest<HTMLElement>("[data-control]")?.dataset.control ?? "";
  return `[data-control="${CSS.escape(id)}"]`;
}

export const PAGE_ACTIONS = {
  show(this: Editor, _event: Event, { dataset: { kind, id = "" } }: HTMLElement) {
    return this.show({ kind: kind as Page["kind"], id }, ".unslotted-page");
  },

  reset(this: Editor, _event: Event, button: HTMLElement) {
    this.view?.reset(button);
    return this.redraw(`${controlAround(button)} :is(input, select, [data-action=resize])`);
  },

  resize(this: Editor, _event: Event, button: HTMLElement) {
    this.view?.resize(button);
    return this.redraw(`${controlAround(button)} [data-action=resize]:not([data-remove])`);
  },

  async addClass(this: Editor) {
    const input = inputOf(this, "newClass");
    const id = this.rulesForm?.casters.classId(input?.value ?? "");
    if (!id) return input?.focus();
    this.rulesForm?.addedClasses.add(id);
    await this.redraw(`[name="${inputName(classControl(id, ""))}"]`);
  },

  async addRule(this: Editor, event: MouseEvent) {
    // The second click of a double-click would come before the new rule's page.
    if (!this.rulesForm || event.detail > 1) return;
    const { draft } = this.rulesForm;
    const id = String(draft.customRules.length);
    draft.customRules = [...draft.customRules, newRule(draft.customRules, inputOf(this, "starter")?.value)];
    await this.show({ kind: "rule", id }, '[name="rule.name"]');
    inputOf(this, "rule.name")?.select();
  },

  async raiseRule(this: Editor, _event: Event, { dataset }: HTMLElement) {
    if (!this.rulesForm) return;
    const { draft } = this.rulesForm;
    const index = Number(dataset.index);
    draft.customRules = movedUp(draft.customRules, index);
    await this.redraw(`[data-kind=rule][data-id="${index - 1}"]`);
  },

  async removeRule(this: Editor, event: MouseEvent, { dataset }: HTMLElement) {
    const draft = this.rulesForm?.draft;
    const rule = draft?.customRules[Number(dataset.index)];
    if (!draft || !rule || event.detail > 1 || !(await ask("removeRule", { name: rule.name }))) return;
    draft.customRules = draft.customRules.filter((each) => each !== rule);
    await this.show({ kind: "rules", id: "" }, "[data-action=addRule]");
  },

  async editRule(this: Editor, event: MouseEvent, button: HTMLElement) {
    const { edit = "" } = button.dataset;
    // After one click, the next step or class has moved under the pointer.
    if (edit.startsWith("remove") && event.detail > 1) return;
    this.builder?.press(button);
    const next = { addStep: ".unslotted-step:last-child select", removeClass: '[name="rule.classes"]' }[edit];
    await this.redraw(next ?? "[data-edit=addStep]");
  },
};
