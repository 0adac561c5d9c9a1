import { COMMON, type HouseRules, type Overrides } from "../../core/model/house-rules";
import { overridden, overrideFor } from "../../core/model/overrides";
import { sameData } from "../../core/model/stored";
import type { Row, Table } from "../../core/model/tables";
import { localize } from "../../foundry/i18n";
import { runtime } from "../../foundry/runtime";
import { WorldCasters } from "./casters";
import { averageMaxima, formulasIn, lengthened, problemWith, sorted, unknownNamesWarning } from "./control-values";
import { classControl, idOf, optionControl, type Control } from "./controls";
import { Draft, valueAt, type Path } from "./draft";
import { inheritedAt, optionAt, optionNames, optionPath, SECTIONS } from "./options";
import type { RulesSource } from "./rules-source";

/** The state of the editor's controls. A wrong value is kept as typed, beside the draft, until it is put right. */
export class RulesForm {
  readonly draft: Draft;
  /** Replaced when an actor changes. */
  casters = new WorldCasters();
  /** Classes that the GM has named and set nothing for yet. */
  readonly addedClasses = new Set<string>();
  readonly #wrong = new Map<string, { control: Control; typed: unknown }>();
  #above: Overrides[];

  /** Throws `InvalidData`. */
  constructor(readonly source: RulesSource) {
    this.#above = source.above();
    this.draft = new Draft(source.stored(), (path, rules) => this.#inheritedAt(path, rules));
  }

  #inheritedAt(path: Path, rules = this.draft.rules): unknown {
    return inheritedAt(path, rules, this.#above, runtime.system.edition);
  }

  get isEdited(): boolean {
    return this.draft.isEdited || this.#wrong.size > 0;
  }

  /** Takes in what has been saved elsewhere, and says whether there was any. Throws `InvalidData`. */
  catchUp(): boolean {
    const before = this.#above;
    this.#above = this.source.above();
    return this.draft.catchUp(this.source.stored()) || !sameData(before, this.#above);
  }

  replace(rules: HouseRules): void {
    this.draft.rules = rules;
    this.#wrong.clear();
  }

  // Which controls there are

  /** The options of one section on this system: the world's, or a class's. */
  optionControls(section: string, classId?: string): Control[] {
    return optionNames(section, runtime.system.edition).flatMap((name) => {
      const path = optionPath(section, name, classId);
      const option = optionAt(section, name);
      return option ? optionControl(option, path, this.#inheritedAt(path)) : [];
    });
  }

  classControls(): Control[] {
    const ids = this.casters.classIds(this.draft.rules, this.addedClasses);
    return ids.map((id) => classControl(id, this.casters.className(id)));
  }

  /** Every option that has a value of its own, or a wrong one. */
  changedOptions(): Control[] {
    const { options, classOptions = {} } = this.draft.rules;
    const changed = [[undefined, options] as const, ...Object.entries(classOptions)].flatMap(([classId, overrides]) =>
      Object.keys(SECTIONS)
        .flatMap((section) => (overrides?.[section] ? this.optionControls(section, classId) : []))
        .filter((control) => this.isChanged(control) && !this.#wrong.has(idOf(control))),
    );
    return [...changed, ...Array.from(this.#wrong.values(), ({ control }) => control)];
  }

  /** The sections that someone plays by: the world's ruleset first, then those of classes. */
  sectionsInPlay(): string[] {
    const { ruleset, classes } = this.draft.rules;
    const played = new Set([ruleset, ...Object.values(classes)]);
    return [...played].flatMap((id) => (id && id !== COMMON && id in SECTIONS ? id : []));
  }

  // One control

  shown(control: Control): unknown {
    return this.#wrong.get(idOf(control))?.typed ?? overridden(control.inherited, this.draft.get(control.path));
  }

  isChanged({ path, inherited }: Control): boolean {
    return inherited !== undefined && this.draft.get(path) !== undefined;
  }

  problem(control: Control) {
    return problemWith(control, this.shown(control));
  }

  warning(control: Control): string | undefined {
    const { field } = control;
    const known = "names" in field ? (field.names ?? []) : [];
    const unknown = this.casters.unknownNames(formulasIn(field, this.shown(control)).join(" "), known);
    return unknown.length > 0 ? localize(unknownNamesWarning(unknown, known)) : undefined;
  }

  isUnsaved({ path }: Control): boolean {
    return !sameData(this.draft.get(path), valueAt(this.draft.saved, path));
  }

  /** Stores only the places that differ from what is inherited, so that the others go on following it. */
  edit(control: Control, typed: unknown): void {
    if (problemWith(control, typed)) {
      this.#wrong.set(idOf(control), { control, typed });
      return;
    }
    this.#wrong.delete(idOf(control));
    this.draft.set(control.path, overrideFor(control.inherited, sorted(control.field, typed)));
  }

  reset(control: Control): void {
    this.#wrong.delete(idOf(control));
    if (control.inherited !== undefined) this.draft.set(control.path, undefined);
  }

  /** A list or table with one more place. */
  grown(control: Control, values: (number | Row)[]): unknown[] {
    if (values.length > 0) return lengthened(values);
    // The last level of a table of maxima serves all above it, so one level alone would give every caster that pool.
    const dicePath = control.path.with(-1, "levelDice");
    const levelDice = overridden(this.#inheritedAt(dicePath), this.draft.get(dicePath)) as Table | undefined;
    const [section = "", name = ""] = control.path.slice(-2);
    return levelDice ? averageMaxima(levelDice) : (optionAt(section, name)?.initial as unknown[]);
  }
}
