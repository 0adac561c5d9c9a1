import { mapValues, pickBy } from "es-toolkit";
import type { CustomRule } from "../../core/custom-rules/schema";
import type { HouseRules, Overrides } from "../../core/model/house-rules";
import { overridden, overrideFor } from "../../core/model/overrides";
import { isRecord, sameData } from "../../core/model/stored";
import { merge, mergeCells, mergeRecords, own, type Merge } from "./merge";

/** Where a value stands in the house rules, such as `["options", "mana", "costs"]`. */
export type Path = readonly string[];

/** The name that a renamed rule is stored under. A symbol survives a spread, and is never saved. */
export const SAVED_NAME = Symbol("saved name");
export type DraftRule = CustomRule & { [SAVED_NAME]?: string };
export const savedName = (rule: DraftRule): string => rule[SAVED_NAME] ?? rule.name;

export const valueAt = (data: unknown, path: Path): unknown => path.reduce(own, data);

/** A copy with one value changed. `undefined` removes it. */
export function withValue<T>(data: T, [key = "", ...rest]: Path, value: unknown): T {
  const inner = rest.length > 0 ? withValue(own(data, key), rest, value) : value;
  return pickBy({ ...(isRecord(data) && data), [key]: inner }, (each) => each !== undefined) as T;
}

const isFilled = (value: object = {}) => Object.keys(value).length > 0;

/** Drops what is empty, so that rules that say the same thing are equal. */
function tidy({ ruleset, classes, options, classOptions = {}, customRules }: HouseRules): HouseRules {
  const sections = (overrides: Overrides = {}): Overrides => pickBy(overrides, isFilled);
  const byClass = pickBy(mapValues(classOptions, sections), isFilled);
  return {
    ruleset,
    classes,
    options: sections(options),
    ...(isFilled(byClass) && { classOptions: byClass }),
    ...(isFilled(customRules) && { customRules }),
  };
}

/** Rule by rule, in my order. If we have both added a rule of one name, both stay, and saving asks for another name. */
function mergeRules(base: DraftRule[] = [], mine: DraftRule[] = [], theirs: DraftRule[] = []): DraftRule[] {
  const named = (rules: DraftRule[], name: string) => rules.find((rule) => savedName(rule) === name);
  const kept = mine.flatMap((rule) => {
    const name = savedName(rule);
    const before = named(base, name);
    const byField: Merge<DraftRule | undefined> = (...versions) =>
      versions[2] ? { ...(mergeRecords(...versions) as DraftRule), [SAVED_NAME]: name } : rule;
    return before ? (merge(before, rule, named(theirs, name), byField) ?? []) : rule;
  });
  const added = theirs.filter((rule) => !named(base, rule.name) && !kept.some((each) => sameData(each, rule)));
  return [...kept, ...added];
}

/** House rules while they are being edited. */
export class Draft {
  #saved: HouseRules;
  #rules: HouseRules;

  /** `inheritedAt` gives what an option inherits, and nothing for a path that is not an option's. */
  constructor(
    saved: HouseRules,
    private readonly inheritedAt: (path: Path, rules: HouseRules) => unknown,
  ) {
    this.#saved = this.#rules = tidy(saved);
  }

  get saved(): HouseRules {
    return this.#saved;
  }

  get rules(): HouseRules {
    return this.#rules;
  }

  set rules(rules: HouseRules) {
    this.#rules = tidy(rules);
  }

  get customRules(): DraftRule[] {
    return this.#rules.customRules ?? [];
  }

  set customRules(customRules: DraftRule[]) {
    this.rules = { ...this.#rules, customRules };
  }

  get isEdited(): boolean {
    return !sameData(this.#rules, this.#saved);
  }

  get(path: Path): unknown {
    return valueAt(this.#rules, path);
  }

  set(path: Path, value: unknown): void {
    this.rules = withValue(this.#rules, path, value);
  }

  /** Takes in what has been saved since, wherever this draft has no edit of its own. Says whether there was any. */
  catchUp(stored: HouseRules): boolean {
    const saved = tidy(stored);
    if (sameData(saved, this.#saved)) return false;
    this.rules = merge<unknown>(this.#saved, this.#rules, saved, this.#mergeAt([])) as HouseRules;
    this.#saved = saved;
    return true;
  }

  #mergeAt(path: Path): Merge {
    if (path[0] === "customRules") return mergeRules as Merge;
    return (base, mine, theirs) => {
      const inherited = this.inheritedAt(path, this.#rules);
      if (inherited === undefined) {
        const areRecords = isRecord(mine) || isRecord(theirs);
        return areRecords ? mergeRecords(base, mine, theirs, (key) => this.#mergeAt([...path, key])) : mine;
      }
      const whole = (override: unknown) => overridden(inherited, override);
      return overrideFor(inherited, mergeCells(whole(base), whole(mine), whole(theirs)));
    };
  }
}
