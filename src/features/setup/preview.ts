import { highestLevel } from "../../core/model/caster";
import type { HouseRules } from "../../core/model/house-rules";
import type { Dice, Range } from "../../core/model/ruleset";
import { RULESETS } from "../../core/rulesets";
import { poolsOf } from "../../core/service/queries";
import { withChange, type CasterSnapshot } from "../../core/service/reader";
import { everyActor } from "../../foundry/actors";
import { localize, t } from "../../foundry/i18n";
import { runtime } from "../../foundry/runtime";

const MOST_NAMES = 8;

/** The caster after the level dice still due have all fallen at one end of their range. */
async function afterRolling(snapshot: CasterSnapshot, end: keyof Range): Promise<CasterSnapshot> {
  const { ruleset, ctx } = snapshot;
  const loaded: Dice = {
    roll: (formula) => Promise.resolve({ total: ctx.formulaRange(formula)?.[end] ?? 0, faces: [] }),
    save: () => Promise.resolve({ success: end === "max" }),
  };
  const outcome = await ruleset.levelUp?.(ctx)?.resolve(loaded);
  return outcome ? withChange(snapshot, outcome.change, RULESETS) : snapshot;
}

async function meansOf(snapshot: CasterSnapshot) {
  const { ruleset, ctx } = snapshot;
  const { problem } = ruleset.summary(ctx);
  if (problem) return { means: [localize(problem)] };
  const [least, most] = [poolsOf(await afterRolling(snapshot, "min")), poolsOf(await afterRolling(snapshot, "max"))];
  const ranges = least.map(({ name, max }, index) => ({ pool: name, low: max, high: most[index]?.max ?? max }));
  const pools = ranges.map(({ pool, low, high }) =>
    t("firstRun.pool", { pool, amount: low === high ? low : `${low}–${high}` }),
  );
  const level = Math.max(...ctx.caster.classes.map((each) => highestLevel(ctx, each)));
  return {
    means: pools.length > 0 ? pools : [t("firstRun.checks", { level })],
    unrolled: ranges.some(({ low, high }) => low !== high),
  };
}

function someOf(names: string[]): string {
  const more = names.length > MOST_NAMES ? [t("firstRun.more", { count: names.length - MOST_NAMES })] : [];
  return game.i18n.getListFormatter().format([...names.slice(0, MOST_NAMES), ...more]);
}

/** Who would play under these rules and with what, and which casters would not. Nothing is saved or rolled. */
export async function preview(rules: HouseRules) {
  const casters = [];
  const unaffected: string[] = [];
  for (const actor of everyActor()) {
    const name = actor.token ? t("firstRun.token", { name: actor.token.name }) : actor.name;
    const snapshot = runtime.casters.read(actor, rules);
    if (snapshot.status === "caster") {
      const { id } = snapshot.ruleset;
      const own = id !== rules.ruleset && t("firstRun.own", { ruleset: t(`ruleset.${id}.name`) });
      casters.push({ name, own, level: snapshot.ctx.caster.level, ...(await meansOf(snapshot)) });
    } else if (snapshot.status === "invalid") casters.push({ name, means: [localize(snapshot.problem)] });
    else if (runtime.system.readCreature(actor)?.classes.length) unaffected.push(name);
  }
  return {
    casters: casters.sort((a, b) => a.name.localeCompare(b.name)),
    unrolled: casters.some((each) => "unrolled" in each && each.unrolled),
    unaffected: unaffected.length > 0 && t("firstRun.keepSlots", { names: someOf([...new Set(unaffected)]) }),
  };
}
