import * as v from "valibot";
import { badFormulaIn, type FormulaCheck } from "../../core/model/house-rules";
import { compact, phrase, type Phrase } from "../../core/model/phrase";
import { dmgPoints } from "../../core/rulesets/dmg-points";
import type { PointOptions } from "../../core/rulesets/pools/options";
import type { Recovery } from "./old-pool";
import { numberIn, OLD_POOL_NAME, type OldSettings } from "./old-settings";

/** The options that an import sets. */
export type ImportedOptions = Partial<PointOptions & { pact: boolean; privateBalance: boolean }>;

/** Options, and what they could not say. */
export interface Conversion {
  options: ImportedOptions;
  warnings: Phrase[];
}

export const warning = (name: string, values?: Phrase["values"]): Phrase => phrase(`import.remark.${name}`, values);

export const poolNameFor = (name: string): string => (name === OLD_POOL_NAME ? "" : name.slice(0, 100));

/** Whether the rules editor would accept this value. */
export function fits<Name extends keyof PointOptions>(name: Name, value: PointOptions[Name], isValid: FormulaCheck) {
  const { schema, field } = dmgPoints.options[name];
  return v.is(schema, value) && badFormulaIn(field, value, isValid) === undefined;
}

/** A blank cost was free. One that cannot be worked out was free too, by mistake, and gets the DMG's cost. */
function convertCosts({ costs: typed }: OldSettings, isValid: FormulaCheck) {
  const usual = dmgPoints.options.costs.initial;
  const warnings: Phrase[] = [];
  const costs = usual.map((fallback, level) => {
    const formula = typed[level] ?? String(fallback);
    const cost = formula === "" ? 0 : (numberIn(formula) ?? formula);
    if (fits("costs", usual.with(level, cost), isValid)) return cost;
    warnings.push(warning("badCost", { level, formula, cost: fallback }));
    return fallback;
  });
  return { costs, warnings };
}

/** Entries such as "4 + @abilities.int.mod" and "6 + @abilities.int.mod" are a table and one formula. */
function tabled(byLevel: (string | undefined)[]): ImportedOptions | undefined {
  const usual = dmgPoints.options.maxTable.initial;
  const entries = byLevel.map((typed, index) => {
    const entry = typed ?? String(usual[index] ?? 0);
    const [, points, rest = ""] = /^(\d*) ?([+-].*)?$/.exec(entry) ?? ["", "", `+ ${entry}`];
    return { points: Number(points), rest };
  });
  const rest = entries[0]?.rest ?? "";
  if (entries.some((entry) => entry.rest !== rest)) return undefined;
  return { maxTable: entries.map(({ points }) => points), maxFormula: rest && `@base ${rest}` };
}

function byFormula({ formula, slotShare }: OldSettings, costs: (number | string)[]): ImportedOptions {
  const slots = costs.map((cost, level) => `(${cost}) * @spells.spell${level}.max`).slice(1);
  const worth = Number(slotShare) !== 0 && `(${slotShare}) * (${slots.join(" + ")})`;
  return { maxFormula: compact([Number(formula) !== 0 && formula, worth]).join(" + ") || "0" };
}

function convertMaximum(old: OldSettings, costs: (number | string)[], isValid: FormulaCheck): Conversion {
  const usual = { maxTable: dmgPoints.options.maxTable.initial, maxFormula: "" };
  const own = old.byLevel ? tabled(old.byLevel) : byFormula(old, costs);
  const options = { ...usual, ...own };
  if (own && fits("maxTable", options.maxTable, isValid) && fits("maxFormula", options.maxFormula, isValid)) {
    return { options, warnings: compact([old.automatic && old.ownDivisors && warning("divisors")]) };
  }
  const why = own ? warning("badMaximum", { formula: options.maxFormula }) : warning("levelFormulas");
  return { options: usual, warnings: old.automatic ? [why] : [] };
}

export function convertSettings(old: OldSettings, isValid: FormulaCheck): Conversion {
  const { costs, warnings } = convertCosts(old, isValid);
  const maximum = convertMaximum(old, costs, isValid);
  const typed = numberIn(old.lifeCost ?? "0");
  const hpPerPoint = typed !== undefined && fits("hpPerPoint", typed, isValid) ? typed : 2;
  return {
    options: {
      ...maximum.options,
      costs,
      hpPerPoint,
      poolName: poolNameFor(old.poolName),
      pact: old.pact,
      privateBalance: old.privateChat,
      // Every level is paid in points, as often as the pool allows.
      slotsFrom: dmgPoints.options.slotsFrom.initial,
      repeats: "same",
    },
    warnings: compact([
      ...warnings,
      ...maximum.warnings,
      hpPerPoint > 0 && warning("blood", { hp: hpPerPoint }),
      hpPerPoint !== typed && warning("lifeFormula", { formula: old.lifeCost ?? "" }),
      old.mirror && warning("mirror"),
    ]),
  };
}

/** The periods that each rest triggers, in the order in which dnd5e looks for them. */
const REST_PERIODS = { shortRest: ["sr"], longRest: ["day", "dawn", "dusk", "lr", "sr"] };

export function convertRecovery(recovery: Recovery[], shortRestRefills: boolean, isValid: FormulaCheck): Conversion {
  const warnings = recovery
    .filter(({ period }) => !REST_PERIODS.longRest.includes(period))
    .map(({ period }) => warning("period", { period }));

  const restores = (rest: keyof typeof REST_PERIODS): string => {
    const long = rest === "longRest";
    const [line] = REST_PERIODS[rest].flatMap((period) => recovery.filter((each) => each.period === period));
    if (!line && long) warnings.push(warning("neverRecovers"));
    if (!line) return long ? "0" : "";
    if (line.type === "recoverAll") return !long && shortRestRefills ? "@max" : "";
    const formula = line.type === "formula" ? line.formula.replaceAll("@item.uses.max", "@max") : "";
    if (formula && !formula.includes("@item") && fits(rest, formula, isValid)) return formula;
    warnings.push(warning(rest, { formula: line.formula || line.type }));
    return "";
  };
  return { options: { shortRest: restores("shortRest"), longRest: restores("longRest") }, warnings };
}
