import type { HouseRules } from "../../core/model/house-rules";
import { sameData } from "../../core/model/stored";
import type { Row } from "../../core/model/tables";
import { render } from "../../foundry/templates";
import { classControl, type Control } from "./controls";
import { Draft } from "./draft";
import { hasProblem, inputsIn, lengthened, readControl, showProblem } from "./form";
import type { RulesSource } from "./rules-source";
import { controlView, isChanged, sectionViews, shownValue } from "./view";

/** Keeps a draft and the controls that show it in step. One control is redrawn at a time, so typing is never lost. */
export class RulesForm {
  readonly draft: Draft;
  #controls = new Map<string, Control>();

  /** Throws `InvalidData`. */
  constructor(
    private readonly scope: RulesSource,
    private readonly window: { id: string; element: HTMLElement },
  ) {
    this.draft = new Draft(scope.stored());
  }

  #listControls(): Control[] {
    const controls = this.scope.controls(this.draft.rules);
    for (const control of controls) this.#controls.set(control.id, control);
    return controls;
  }

  /** What the whole form is drawn from. */
  sections() {
    this.draft.catchUp(this.scope.stored());
    this.#controls.clear();
    return sectionViews(this.#listControls(), this.draft, this.window.id);
  }

  #elementOf({ id }: Control): HTMLElement | null {
    return this.window.element.querySelector(`[data-control="${CSS.escape(id)}"]`);
  }

  #controlAround(target: Element): [Control, HTMLElement] | [] {
    const element = target.closest<HTMLElement>("[data-control]");
    const control = this.#controls.get(element?.dataset.control ?? "");
    return control && element ? [control, element] : [];
  }

  #set(control: Control, value: unknown): void {
    this.draft.set(control.id, sameData(value, control.inherited) ? undefined : value);
  }

  /** Only a class can lack an element, when it is new. */
  async #redraw(control: Control): Promise<HTMLElement> {
    const html = await render("editor-control", controlView(control, this.draft, this.window.id));
    const fresh = foundry.utils.parseHTML(html) as HTMLElement;
    const old = this.#elementOf(control);
    if (old) old.replaceWith(fresh);
    else this.window.element.querySelector(".unslotted-classes")?.append(fresh);
    return fresh;
  }

  /** The whole form must be drawn again after this. */
  replace(rules: Partial<HouseRules>): void {
    this.draft.replace({ ...this.draft.rules, ...rules });
    for (const control of this.#listControls()) this.#set(control, this.draft.get(control.id));
  }

  /** Takes what has been typed into the draft, or says what is wrong with it. */
  take(target: Element): void {
    const [control, element] = this.#controlAround(target);
    if (!control || !element) return;
    const typed = readControl(control, element);
    showProblem(element, typed);
    if (typed.problem === undefined) this.#set(control, typed.value);
    element.classList.toggle("is-changed", isChanged(control, this.draft));
  }

  /** Marks every control that is wrong, and gives the first. */
  firstProblem(): { problem: string; input?: HTMLElement } | undefined {
    const problems = [...this.#controls.values()].flatMap((control) => {
      const element = this.#elementOf(control);
      if (!element) return [];
      const typed = readControl(control, element);
      showProblem(element, typed);
      return typed.problem === undefined ? [] : [typed];
    });
    return problems[0];
  }

  async reset(target: Element): Promise<void> {
    const [control] = this.#controlAround(target);
    if (!control) return;
    this.draft.set(control.id, undefined);
    inputsIn(await this.#redraw(control))[0]?.focus();
  }

  /** Adds a place at the end of a list or table. */
  async grow(target: Element): Promise<void> {
    const [control, element] = this.#controlAround(target);
    if (!control || !element) return;
    if (!hasProblem(element)) this.#set(control, lengthened(shownValue(control, this.draft) as (number | Row)[]));
    await this.#redrawResized(control, element);
  }

  /** Takes out a table's row, or a list's last place. It goes by the form, so that a place with a fault can go too. */
  async shrink(target: Element): Promise<void> {
    const [control, element] = this.#controlAround(target);
    if (!control || !element) return;
    (target.closest("tr") ?? element.querySelector(".unslotted-cells > :last-child"))?.remove();
    this.take(element);
    await this.#redrawResized(control, element);
  }

  async #redrawResized(control: Control, element: HTMLElement): Promise<void> {
    const shown = hasProblem(element) ? element : await this.#redraw(control);
    shown.querySelector<HTMLElement>("[aria-invalid], [data-action=grow]")?.focus();
  }

  async addClass(name: string): Promise<void> {
    const control = classControl(name);
    this.#controls.set(control.id, control);
    inputsIn(await this.#redraw(control))[0]?.focus();
  }

  /** Shows what another window has saved, in the controls that have no edit of their own. Throws `InvalidData`. */
  async catchUp(): Promise<void> {
    const look = (control?: Control) => control && [shownValue(control, this.draft), isChanged(control, this.draft)];
    const before = new Map([...this.#controls].map(([id, control]) => [id, look(control)]));
    this.draft.catchUp(this.scope.stored());
    for (const control of this.#listControls()) {
      if (sameData(before.get(control.id), look(control))) continue;
      const element = this.#elementOf(control);
      if (!element || !hasProblem(element)) await this.#redraw(control);
    }
  }
}
