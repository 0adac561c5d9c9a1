import { everyActor } from "../../foundry/actors";
import { runtime } from "../../foundry/runtime";
import { say, t } from "../../foundry/i18n";
import { poolsOf } from "../../core/service/queries";
import { withChange, type CasterReading } from "../../core/service/reader";
import { highestLevel } from "../../core/model/caster";
import type { HouseRules } from "../../core/model/house-rules";
import type { Dice, Spread } from "../../core/model/ruleset";
import { RULESETS } from "../../core/rulesets";

const MOST_NAMES = 8;

/** The caster after the level dice still due have all fallen at one end of their range. */
async function afterRolling(reading: CasterReading, end: keyof Spread): Promise<CasterReading> {
  const { ruleset, scene } = reading;
  const loaded: Dice = {
    roll: (formula) => Promise.resolve({ total: scene.measure(formula)?.[end] ?? 0, faces: [] }),
    save: () => Promise.resolve({ success: end === "max" }),
  };
  const outcome = await ruleset.levelUp?.(scene)?.resolve(loaded);
  return outcome ? withChange(reading, outcome.change, RULESETS) : reading;
}

async function meansOf(reading: CasterReading) {
  const { ruleset, scene } = reading;
  const { problem } = ruleset.summary(scene);
  if (problem) return { means: [say(problem)] };
  const [least, most] = [poolsOf(await afterRolling(reading, "min")), poolsOf(await afterRolling(reading, "max"))];
  const ranges = least.map(({ name, max }, index) => ({ pool: name, low: max, high: most[index]?.max ?? max }));
  const pools = ranges.map(({ pool, low, high }) =>
    t("firstRun.pool", { pool, amount: low === high ? low : `${low}–${high}` }),
  );
  const level = Math.max(...scene.caster.classes.map((each) => highestLevel(scene, each)));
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
    const reading = runtime.play.read(actor, rules);
    if (reading.status === "caster") {
      const { id } = reading.ruleset;
      const own = id !== rules.ruleset && t("firstRun.own", { ruleset: t(`ruleset.${id}.name`) });
      casters.push({ name, own, level: reading.scene.caster.level, ...(await meansOf(reading)) });
    } else if (reading.status === "damaged") casters.push({ name, means: [say(reading.problem)] });
    else if (runtime.host.readCreature(actor)?.classes.length) unaffected.push(name);
  }
  return {
    casters: casters.sort((a, b) => a.name.localeCompare(b.name)),
    unrolled: casters.some((each) => "unrolled" in each && each.unrolled),
    unaffected: unaffected.length > 0 && t("firstRun.keepSlots", { names: someOf([...new Set(unaffected)]) }),
  };
}
