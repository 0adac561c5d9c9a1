import type { HouseRules } from "../../core/model/house-rules";
import { sameData } from "../../core/model/stored";

export const RULESET_ID = "ruleset";
const CLASS_PREFIX = "classes.";

export const classId = (name: string): string => CLASS_PREFIX + name;
export const optionId = (section: string, name: string): string => `options.${section}.${name}`;

/** Class identifiers are lower case, however they are typed. */
export const tidyClass = (typed: string): string => typed.trim().toLowerCase();

const flatten = ({ ruleset, classes, options }: HouseRules) =>
  new Map<string, unknown>([
    [RULESET_ID, ruleset],
    ...Object.entries(classes).map(([name, value]) => [classId(name), value] as const),
    ...Object.entries(options).flatMap(([section, values = {}]) =>
      Object.entries(values).map(([name, value]) => [optionId(section, name), value] as const),
    ),
  ]);

/** Rules being edited. Each value goes by its path in an exported file, and one that is inherited is absent. */
export class Draft {
  #stored: Map<string, unknown>;
  #values: Map<string, unknown>;

  constructor(stored: HouseRules) {
    this.#stored = flatten(stored);
    this.#values = flatten(stored);
  }

  get(id: string): unknown {
    return this.#values.get(id);
  }

  set(id: string, value: unknown): void {
    if (value === undefined) this.#values.delete(id);
    else this.#values.set(id, value);
  }

  replace(rules: HouseRules): void {
    this.#values = flatten(rules);
  }

  /** Takes in what has been stored since, wherever this draft has no change of its own. */
  catchUp(stored: HouseRules): void {
    const now = flatten(stored);
    for (const id of new Set([...this.#stored.keys(), ...now.keys()])) {
      if (sameData(this.get(id), this.#stored.get(id))) this.set(id, now.get(id));
    }
    this.#stored = now;
  }

  get rules(): HouseRules {
    const rules: HouseRules = { ruleset: this.get(RULESET_ID) as string, classes: {}, options: {} };
    for (const [id, value] of this.#values) {
      const [, section = "", name = ""] = id.split(".");
      if (id.startsWith(CLASS_PREFIX)) rules.classes[id.slice(CLASS_PREFIX.length)] = value as string;
      else if (id !== RULESET_ID) (rules.options[section] ??= {})[name] = value;
    }
    return rules;
  }
}
