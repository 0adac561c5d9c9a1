import { chunk, delay, uniq } from "es-toolkit";
import { highestLevel } from "../../core/model/caster";
import type { HouseRules } from "../../core/model/house-rules";
import { compact } from "../../core/model/phrase";
import { poolsOf, summaryOf } from "../../core/service/queries";
import type { CasterLookup, CasterSnapshot } from "../../core/service/reader";
import { everyActor } from "../../foundry/actors";
import { list, localize, t } from "../../foundry/i18n";
import { runtime } from "../../foundry/runtime";
import { freshCaster } from "./fresh-caster";

const MOST_NAMES = 8;
const MOST_ROWS = 40;
/** Actors read before the page gets a turn. */
const ACTORS_AT_ONCE = 40;

/** What a caster would cast with: pools, or else only their highest spell level. */
async function meansOf(snapshot: CasterSnapshot): Promise<{ means: string[]; unrolled?: boolean }> {
  const { ctx } = snapshot;
  const { problem } = summaryOf(snapshot);
  if (problem) return { means: [localize(problem)] };
  const [least, most] = [poolsOf(await freshCaster(snapshot, "min")), poolsOf(await freshCaster(snapshot, "max"))];
  const ranges = least.map(({ name, max }, index) => ({ pool: name, low: max, high: most[index]?.max ?? max }));
  const pools = ranges.map(({ pool, low, high }) =>
    t("firstRun.pool", { pool, amount: low === high ? low : `${low}–${high}` }),
  );
  const level = Math.max(...ctx.caster.classes.map((each) => highestLevel(ctx, each)));
  const withoutPool = t("firstRun.upTo", { level });
  return { means: pools.length > 0 ? pools : [withoutPool], unrolled: ranges.some(({ low, high }) => low !== high) };
}

async function rowOf(name: string, lookup: CasterLookup, rules: HouseRules) {
  if (lookup.status !== "caster") return { name, means: "problem" in lookup ? [localize(lookup.problem)] : [] };
  const { id } = lookup.ruleset;
  const own = id !== rules.ruleset && t("firstRun.own", { ruleset: t(`ruleset.${id}.name`) });
  return { name, own, level: lookup.ctx.caster.level, ...(await meansOf(lookup)) };
}

const someOf = (names: string[]): string =>
  list(
    compact([
      ...names.slice(0, MOST_NAMES),
      names.length > MOST_NAMES && t("firstRun.more", { count: names.length - MOST_NAMES }),
    ]),
  );

/** Who would play under these rules and with what, and which casters would not. Nothing is saved or rolled. */
export async function preview(rules: HouseRules) {
  const affected: { name: string; lookup: CasterLookup }[] = [];
  const unaffected: string[] = [];
  for (const [index, actors] of chunk(everyActor(), ACTORS_AT_ONCE).entries()) {
    if (index > 0) await delay(0);
    for (const actor of actors) {
      const name = actor.token ? t("firstRun.token", { name: actor.token.name }) : actor.name;
      const lookup = runtime.casters.read(actor, rules);
      if (lookup.status !== "slots") affected.push({ name, lookup });
      else if (runtime.system.readCreature(actor)?.classes.length) unaffected.push(name);
    }
  }
  affected.sort((a, b) => a.name.localeCompare(b.name));
  const casters = await Promise.all(affected.slice(0, MOST_ROWS).map(({ name, lookup }) => rowOf(name, lookup, rules)));
  return {
    casters,
    more: affected.length > MOST_ROWS && t("firstRun.moreCasters", { count: affected.length - MOST_ROWS }),
    unrolled: casters.some((each) => "unrolled" in each && each.unrolled),
    unaffected: unaffected.length > 0 && t("firstRun.keepSlots", { names: someOf(uniq(unaffected)) }),
  };
}
