import { mapValues } from "es-toolkit";
import {
  fileOptions,
  resolveOptions,
  SLOTS,
  type FormulaCheck,
  type HouseRules,
  type Overrides,
  type Profile,
} from "../../core/model/house-rules";
import { overrideFor } from "../../core/model/overrides";
import { compact, phrase, type Phrase } from "../../core/model/phrase";
import { sameData } from "../../core/model/stored";
import { RULESETS } from "../../core/rulesets";
import { dmgPoints } from "../../core/rulesets/dmg-points";
import { poolsOf } from "../../core/service/queries";
import type { CasterLookup, CasterSnapshot } from "../../core/service/reader";
import type { OldPool } from "./old-pool";
import { numberIn, readOldSettings, type OldSettings, type OldWorld } from "./old-settings";
import { convertRecovery, convertSettings, fits, poolNameFor, warning, type ImportedOptions } from "./options";

/** What the GM is asked. */
export interface Answers {
  /** A pool that a short rest refills goes on doing so. */
  shortRestRefills: boolean;
  /** A maximum that is not what the rules give stays as it is. */
  keepMaximums: boolean;
  /** Casters with no pool use points too. */
  everyone: boolean;
}

export interface Setup {
  old: OldWorld;
  answers: Answers;
  isValid: FormulaCheck;
  /** The GM has already chosen a ruleset for the world. */
  running: boolean;
}

const inForce = (...layers: Overrides[]) => resolveOptions(dmgPoints, "5e", ...layers);

const differing = (options: ImportedOptions, from: ImportedOptions): ImportedOptions =>
  Object.fromEntries(
    Object.entries(options).filter(([name, value]) => !sameData(value, from[name as keyof ImportedOptions])),
  );

/** The overrides that bring `options` into force. A list is overridden only in the places where it differs. */
function overriding(own: Overrides, inherited: Overrides, options: ImportedOptions): Overrides {
  const base = inForce(inherited);
  const changes = mapValues(differing(options, inForce(inherited, own)), (value, name) =>
    overrideFor(base[name], value),
  );
  return fileOptions(own, changes, RULESETS, dmgPoints.id);
}

/** The options that will change, each with its value now and afterwards. */
function changedSettings(before: HouseRules, after: HouseRules) {
  const now = inForce(before.options);
  const changed = differing(inForce(after.options), now);
  return Object.entries<unknown>(changed).map(([name, to]) => ({ name, from: now[name as keyof ImportedOptions], to }));
}

/** What goes into the house rules. A recovery that all pools share goes there too, for the casters of the future. */
export function planWorld({ old, answers, isValid, running }: Setup, pools: OldPool[], current: HouseRules) {
  const { options, warnings } = convertSettings(readOldSettings(old), isValid);
  const [first, ...others] = pools.map((pool) => convertRecovery(pool.recovery, answers.shortRestRefills, isValid));
  const shared = others.every((each) => sameData(each.options, first?.options)) ? first?.options : undefined;
  const rules: HouseRules = {
    ...current,
    ruleset: answers.everyone ? dmgPoints.id : running ? current.ruleset : SLOTS,
    options: overriding(current.options, {}, { ...options, ...shared }),
  };
  return { rules, warnings, settings: changedSettings(current, rules) };
}

export interface Candidate {
  pool: OldPool;
  profile: Profile;
  /** Reads the actor as it would be with this profile, under the rules being planned. */
  read(profile: Profile): CasterLookup;
}

export interface Points {
  value: number;
  max: number;
}

export interface CasterPlan {
  skipped?: undefined;
  profile: Profile;
  spent: number;
  before: Points;
  after: Points;
  /** The old maximum, without effects, was not what the rules give. */
  odd: boolean;
  warnings: Phrase[];
}

/** The maximum before effects, or nothing if the formula cannot be worked out. */
function bareMaximum({ ctx, ...snapshot }: CasterSnapshot, maxFormula: string): number | undefined {
  const options = { ...ctx.options, maxFormula };
  return poolsOf({ ...snapshot, ctx: { ...ctx, options, caster: { ...ctx.caster, modifiers: [] } } })[0]?.max;
}

const hasOnly = ({ ctx }: CasterSnapshot, kind: "pact" | "none"): boolean =>
  ctx.caster.classes.every(({ progression }) => progression === kind);

/** The formula that gives this caster the old maximum, and still grows with its level where that is possible. */
function planMaximum(snapshot: CasterSnapshot, pool: OldPool, old: OldSettings, inherited: string, setup: Setup) {
  const stored = bareMaximum(snapshot, pool.max || "0") ?? 0;
  const was = Math.max(0, stored - pool.bonus);
  const usable = (formula: string) => fits("maxFormula", formula, setup.isValid);
  const fixed = (formula: string) => ({ formula, stored, max: was, odd: false, warnings: [warning("typedMaximum")] });
  if (!old.automatic || hasOnly(snapshot, "none"))
    return fixed(numberIn(pool.max) === undefined && usable(pool.max) ? pool.max || "0" : String(was));

  const max = bareMaximum(snapshot, inherited);
  if (max === undefined) return fixed(String(was));
  // A pool of nothing was the old module's mistake, as with a half caster at level 1.
  const odd = was !== max && was > 0;
  if (!odd) return { formula: inherited, stored, max, odd, warnings: [] };
  const values = { was, max, difference: Math.abs(was - max) };
  if (!setup.answers.keepMaximums)
    return { formula: inherited, stored, max, odd, warnings: [warning("newMaximum", values)] };
  const shifted = `${inherited ? `(${inherited})` : "@base"} ${was > max ? "+" : "-"} ${values.difference}`;
  const warnings = [warning(was > max ? "keptHigher" : "keptLower", values)];
  return { formula: usable(shifted) ? shifted : String(was), stored, max: was, odd, warnings };
}

/** The old module counted an unknown `@` path as 0. Here it refuses the cast, so the GM must hear of it now. */
function unreadableCosts({ ctx }: CasterSnapshot, costs: (number | string)[]): Phrase[] {
  return costs.flatMap((cost, level) =>
    typeof cost === "number" || ctx.formulaRange(cost, { spellLevel: level, casterLevel: ctx.caster.level })
      ? []
      : [warning("unknownPath", { level, formula: cost })],
  );
}

export function planCaster(setup: Setup, rules: HouseRules, actor: Candidate): CasterPlan | { skipped: Phrase } {
  const { old, answers, isValid } = setup;
  const { pool } = actor;
  const settings = readOldSettings(old, pool.override);
  const world = convertSettings(readOldSettings(old), isValid);
  const own = convertSettings(settings, isValid);
  const recovery = convertRecovery(pool.recovery, answers.shortRestRefills, isValid);
  // Only what the pool overrode is pinned, so that the rest follows the house rules as the GM edits them.
  const wanted = {
    ...inForce(rules.options),
    ...differing({ ...own.options, poolName: poolNameFor(pool.name) }, world.options),
    ...recovery.options,
  };
  const profileWith = (options: ImportedOptions): Profile => ({
    ...actor.profile,
    ruleset: dmgPoints.id,
    options: overriding(actor.profile.options, rules.options, options),
  });

  const snapshot = actor.read(profileWith(wanted));
  if (snapshot.status === "invalid") return { skipped: snapshot.problem };
  if (snapshot.status === "slots") return { skipped: warning("noSlots") };
  const { formula, stored, max, odd, warnings } = planMaximum(snapshot, pool, settings, wanted.maxFormula, setup);
  if (hasOnly(snapshot, "none") && stored <= 0) return { skipped: warning("noSlots") };
  if (hasOnly(snapshot, "pact") && !wanted.pact && stored <= pool.bonus) return { skipped: warning("keepsPact") };

  const spent = Math.max(0, Math.min(stored, Math.ceil(pool.spent)));
  const points = (most: number) => ({ value: Math.max(0, most - spent), max: most });
  return {
    profile: profileWith({ ...wanted, maxFormula: formula }),
    spent,
    before: points(stored),
    after: points(max + pool.bonus),
    odd,
    warnings: compact([
      ![dmgPoints.id, ""].includes(actor.profile.ruleset) &&
        warning("otherRuleset", { ruleset: phrase(`ruleset.${actor.profile.ruleset}.name`) }),
      Object.keys(differing(own.options, world.options)).length > 0 && warning("ownSettings"),
      ...warnings,
      ...own.warnings.filter((each) => !world.warnings.some((known) => sameData(known, each))),
      ...recovery.warnings,
      ...unreadableCosts(snapshot, wanted.costs),
    ]),
  };
}
