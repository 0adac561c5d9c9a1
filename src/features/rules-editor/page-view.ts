import { isEqual } from "es-toolkit";
import type { Row } from "../../core/model/tables";
import { inputsIn, readControl, showFeedback } from "./control-input";
import { flatCells } from "./control-values";
import { controlView } from "./control-view";
import { idOf, type Control } from "./controls";
import { pageContent, type Page } from "./pages";
import type { RulesForm } from "./rules-form";

/** One drawn page of controls. Typing goes into the form and is marked in place, with no redraw. */
export class PageView {
  readonly #content: ReturnType<typeof pageContent>;
  readonly #controls: Map<string, Control>;

  constructor(
    private readonly form: RulesForm,
    page: Page,
  ) {
    this.#content = pageContent(form, page);
    const controls = this.#content.blocks.flatMap((block) => block.controls);
    this.#controls = new Map(controls.map((control) => [idOf(control), control]));
  }

  /** What templates/editor-page.hbs draws. */
  context(rootId: string, unfolded: ReadonlySet<string>) {
    const blocks = this.#content.blocks.map(({ label, subject, controls }) => ({
      label,
      subject,
      open: subject !== undefined && unfolded.has(subject),
      controls: controls.map((control) => controlView(control, this.form.shown(control), rootId)),
    }));
    return { ...this.#content, blocks };
  }

  #withControl(target: Element, use: (control: Control, element: HTMLElement) => void): void {
    const element = target.closest<HTMLElement>("[data-control]");
    const control = this.#controls.get(element?.dataset.control ?? "");
    if (control && element) use(control, element);
  }

  #mark(control: Control, element: HTMLElement): void {
    const { form } = this;
    const { field, inherited, path } = control;
    const inputs = inputsIn(element);
    const problem = form.problem(control);
    const warning = problem ? undefined : form.warning(control);
    showFeedback(element, { problem: problem?.text, warning }, problem && inputs[problem.cell]);
    const hasOptions = path[0] === "classes" && form.draft.get(path.with(0, "classOptions")) !== undefined;
    element.classList.toggle("is-changed", form.isChanged(control) || hasOptions);
    const [shown, usual] = [form.shown(control), inherited].map((value) => flatCells(field, value));
    for (const [cell, input] of inputs.entries()) {
      input.classList.toggle("is-changed", inputs.length > 1 && !isEqual(shown?.[cell], usual?.[cell]));
    }
  }

  markAll(page: Element): void {
    for (const element of page.querySelectorAll("[data-control]")) this.#withControl(element, this.#mark.bind(this));
  }

  take(input: Element): void {
    this.#withControl(input, (control, element) => {
      this.form.edit(control, readControl(control.field, element));
      this.#mark(control, element);
    });
  }

  reset(button: Element): void {
    this.#withControl(button, (control) => this.form.reset(control));
  }

  /** Adds a place at the end of a list or a table, or with `data-remove` takes that place out. */
  resize(button: HTMLElement): void {
    this.#withControl(button, (control, element) => {
      const values = readControl(control.field, element) as (number | Row)[];
      const { remove } = button.dataset;
      this.form.edit(control, remove ? values.toSpliced(Number(remove), 1) : this.form.grown(control, values));
    });
  }
}
