import { mapValues, pickBy } from "es-toolkit";
import type { Edition } from "../../core/model/creature";
import { optionSections, SLOTS, type HouseRules, type Overrides } from "../../core/model/house-rules";
import { defaultOf, type Option } from "../../core/model/option";
import { overridden, overrideFor } from "../../core/model/overrides";
import { RULESETS } from "../../core/rulesets";
import type { Path } from "./draft";
import { own } from "./merge";

/** Options by section: those common to all, then each ruleset's. */
export const SECTIONS = optionSections(RULESETS);

/** Whether nothing of ours pays under a ruleset, which leaves it a base for custom rules. */
export const isBare = (ruleset: string): boolean => ruleset === SLOTS || ruleset === "free";

export const optionAt = (section: string, name: string) =>
  own(own(SECTIONS, section), name) as Option<unknown> | undefined;

/** The options of a section that mean something on this edition. */
export const optionNames = (section: string, edition: Edition): string[] =>
  Object.entries(SECTIONS[section] ?? {}).flatMap(([name, { only = edition }]) => (only === edition ? name : []));

export const optionPath = (section: string, name: string, classId?: string): Path =>
  classId === undefined ? ["options", section, name] : ["classOptions", classId, section, name];

/** An option's default, overridden by each layer in turn. */
export function valueUnder(layers: Overrides[], section: string, name: string, edition: Edition): unknown {
  const option = optionAt(section, name);
  const initial = option && defaultOf(option, edition);
  return layers.reduce((value, layer) => overridden(value, layer[section]?.[name]), initial);
}

/** What the option at a path inherits: a class's from the world's, and those from `above`. Nothing for another path. */
export function inheritedAt(path: Path, rules: HouseRules, above: Overrides[], edition: Edition): unknown {
  const ofClass = path[0] === "classOptions";
  if (path.length !== (ofClass ? 4 : 3)) return undefined;
  const [section = "", name = ""] = path.slice(-2);
  return valueUnder(ofClass ? [...above, rules.options] : above, section, name, edition);
}

/** The one layer that, put over `base`, gives the same values as the layers of `wanted`. */
export const overridesBetween = (base: Overrides[], wanted: Overrides[], edition: Edition): Overrides =>
  mapValues(SECTIONS, (options, section) => {
    const under = (layers: Overrides[], name: string) => valueUnder(layers, section, name, edition);
    const overrides = mapValues(options, (_option, name) => overrideFor(under(base, name), under(wanted, name)));
    return pickBy(overrides, (value) => value !== undefined);
  });
