import { range, TOP_SPELL_LEVEL } from "../../core/model/tables";
import { textOf, valueAt } from "../../foundry/untyped";

export const OLD_MODULE = "dnd5e-spellpoints";
export const OLD_POOL_NAME = "Spell Points";

const MOST_LEVELS = 100;

/** What dnd5e-spellpoints has in the world's settings. Both are missing until it has saved them. */
export interface OldWorld {
  settings?: unknown;
  /** The last version that ran, as [major, minor]. It was first recorded by 2.4. */
  version?: number[];
}

/** The settings of dnd5e-spellpoints. A blank in a list is kept, and a missing value is the DMG's. */
export interface OldSettings {
  poolName: string;
  /** By spell level, from 0. */
  costs: (string | undefined)[];
  /** Whether the maximum follows the rules below, or is typed on each pool. */
  automatic: boolean;
  /** By caster level, from 1. Missing where `formula` gives the maximum. */
  byLevel?: (string | undefined)[];
  formula: string;
  /** The share of the worth of a caster's slots that is added to `formula`. */
  slotShare: string;
  pact: boolean;
  ownDivisors: boolean;
  /** Maximum hit points lost for each point, where a caster may overdraw. */
  lifeCost?: string;
  privateChat: boolean;
  mirror: string;
  /** 1.x: only the actors with the opt-in flag use points. */
  optIn: boolean;
}

/** Nothing for a formula, even one that starts with a number. */
export const numberIn = (text: string): number | undefined =>
  text !== "" && Number.isFinite(Number(text)) ? Number(text) : undefined;

const USUAL_DIVISORS = { full: 1, half: 2, third: 3 };

/** The settings in force for a pool: the world's, under the pool's own if it overrides them. */
export function readOldSettings({ settings, version }: OldWorld, override?: unknown): OldSettings {
  const value = (...path: (string | number)[]) =>
    [override, settings].map((layer) => valueAt(layer, path.join("."))).find((each) => each !== undefined);
  const text = (...path: (string | number)[]) => (value(...path) === undefined ? undefined : textOf(value(...path)));
  const isOn = (key: string, otherwise = false) =>
    value(key) === undefined ? otherwise : value(key) === true || value(key) === "true";
  const levels = (key: string) => {
    const column = range(1, MOST_LEVELS).map((level) => text(key, level));
    return column.slice(0, Math.max(20, column.findLastIndex((each) => each !== undefined) + 1));
  };
  // Keys of older versions linger in the settings, so they count only if no newer version has run.
  const olderThan = (major: number, minor: number) =>
    version ? ((version[0] ?? 0) - major || (version[1] ?? 0) - minor) < 0 : value("warlockUseSp") !== undefined;

  const dmg = (text("spFormula") ?? "DMG") === "DMG";
  const leveled = isOn("spUseLeveled");
  const byFormula = isOn("isCustom", !dmg) && !leveled;
  const divisor = (type: string) => numberIn(text("spellProgression", type, "value") ?? "");
  const formula = text("spCustomFormulaBase") ?? "";

  return {
    poolName: textOf(value("spResource")) || OLD_POOL_NAME,
    costs: range(0, TOP_SPELL_LEVEL).map((level) => text("spellPointsCosts", level)),
    automatic: isOn("spAutoSpellpoints", true),
    byLevel: byFormula ? undefined : levels(leveled ? "leveledProgressionFormula" : "spellPointsByLevel"),
    formula,
    // The multiplier has done nothing since 3.1. With no base either, it is all that the GM can have meant.
    slotShare: olderThan(3, 1) || Number(formula) === 0 ? (text("spCustomFormulaSlotMultiplier") ?? "1") : "",
    pact: olderThan(2, 5) ? isOn("warlockUseSp") : !dmg && divisor("pact") !== 0,
    ownDivisors:
      !dmg && !byFormula && Object.entries(USUAL_DIVISORS).some(([type, usual]) => (divisor(type) ?? usual) !== usual),
    lifeCost: isOn("spEnableVariant") ? (text("spLifeCost") ?? "2") : undefined,
    privateChat: isOn("chatMessagePrivate"),
    mirror: textOf(value("spResourceBind")),
    optIn: isOn("spMixedMode"),
  };
}
