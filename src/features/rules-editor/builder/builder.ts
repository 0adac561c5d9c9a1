import { showFeedback, type Input } from "../control-input";
import type { DraftRule } from "../draft";
import type { RulesForm } from "../rules-form";
import { checkRule, ruleWarnings, type Remark } from "./check-rule";
import { editRule, movedUp, withoutClass, withStepAdded } from "./edit-rule";
import { exampleView, type Trial } from "./example";
import { FIELD_PREFIX, ruleView } from "./rule-view";

/** What the builder's buttons do to the rule, by their `data-edit`. */
const EDITS: Record<string, (rule: DraftRule, data: DOMStringMap) => DraftRule> = {
  addStep: withStepAdded,
  removeStep: (rule, { index }) => ({ ...rule, then: rule.then.toSpliced(Number(index), 1) }),
  raiseStep: (rule, { index }) => ({ ...rule, then: movedUp(rule.then, Number(index)) }),
  removeClass: (rule, data) => withoutClass(rule, data.class ?? ""),
};

const inputFor = (page: Element, field: string) => page.querySelector<Input>(`[name="${FIELD_PREFIX}${field}"]`);

/** The page on which one custom rule of the draft is built. */
export class RuleBuilder {
  constructor(
    private readonly form: RulesForm,
    private readonly index: number,
    /** Kept from one rule to the next. */
    private readonly trial: Trial,
  ) {}

  get rule(): DraftRule | undefined {
    return this.form.draft.customRules[this.index];
  }

  #change(edit: (rule: DraftRule) => DraftRule): void {
    const { draft } = this.form;
    if (this.rule) draft.customRules = draft.customRules.with(this.index, edit(this.rule));
  }

  view(unfolded: ReadonlySet<string>) {
    return this.rule && { ...ruleView(this.rule, this.form), namesOpen: unfolded.has("names") };
  }

  async example() {
    const { rule } = checkRule(this.form.draft, this.index);
    if (!rule) return { unfinished: true };
    return exampleView(this.form.draft.rules, rule, this.form.casters, this.trial);
  }

  take({ name, value }: Input): void {
    const [, picked] = name.split("trial.");
    if (picked) this.trial[picked as keyof Trial] = value;
    else this.#change((rule) => editRule(rule, name.slice(FIELD_PREFIX.length), value));
  }

  press({ dataset }: HTMLElement): void {
    this.#change((rule) => EDITS[dataset.edit ?? ""]?.(rule, dataset) ?? rule);
  }

  /** Puts the first problem, or else each warning, under the line that it is about. */
  showRemarks(page: Element): void {
    const { rule, problem } = checkRule(this.form.draft, this.index);
    const warnings = rule ? ruleWarnings(rule, this.form.casters) : [];
    const lines = [...page.querySelectorAll(".unslotted-line")];
    // A remark on the steps as a whole has no input, and goes at their end.
    const lineOf = ({ field }: Remark) => inputFor(page, field)?.closest(".unslotted-line") ?? lines.at(-1);
    for (const line of lines) {
      const [wrong, doubtful] = [problem ? [problem] : [], warnings].map((remarks) =>
        remarks.find((each) => lineOf(each) === line),
      );
      const culprit = (wrong && inputFor(page, wrong.field)) ?? undefined;
      showFeedback(line, { problem: wrong?.text, warning: doubtful?.text }, culprit);
    }
  }
}
