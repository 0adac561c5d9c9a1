import type { RestKind } from "../../model/shared-state";
import { areSlotLevels, slotAsSpell } from "../../model/quote";
import type { Spell } from "../../model/creature";
import { modify } from "../../model/modifier";
import { note, present, refuse, type Refused } from "../../model/phrase";
import { oncePerScene } from "../../model/ruleset";
import type { Action, ActionInput, RestEffect, Scene, Summary, Verdict } from "../../model/ruleset";
import { sum } from "../../model/tables";
import type { PointOptions } from "./options";
import { balanceNote, poolOf, unitOf, wholePoints, type Capacity, type PointScene, type Pool } from "./pool";
import type { PoolChange, PoolState } from "./pool";
import { baseCost, baseFormula } from "./price";

function pays(scene: PointScene, spell: Spell, level: number): boolean {
  if (spell.source === "scroll" || level >= scene.options.slotsFrom) return false;
  return level > 0 || baseFormula(scene, spell, 0) !== "0";
}

const spending = (pool: Pool, points: number, school: boolean): Verdict<PoolChange> => ({
  resolve: () => ({
    change: school ? { spendSchool: points } : { spend: points },
    lines: [note("card.spent", { cost: points, pool: unitOf(pool, points) })],
    balance: [school ? balanceNote(pool, 0, points) : balanceNote(pool, points)],
  }),
});

const restoring = (pool: Pool, points: number, school: boolean): Verdict<PoolChange> => ({
  resolve: () => ({
    change: school ? { restoreSchool: points } : { restore: points },
    lines: [note("card.restored", { points, pool: unitOf(pool, points) })],
  }),
});

type PoolPlan = (pool: Pool, scene: PointScene, input: ActionInput) => Verdict<PoolChange>;

/** For the actions that take a whole number of points, and may be aimed at the school pool. */
const withAmount =
  (plan: (pool: Pool, scene: PointScene, points: number, school: boolean) => Verdict<PoolChange>): PoolPlan =>
  (pool, scene, { amount = -1, target = "general" }) => {
    const school = target === "school" && pool.schoolMax > 0;
    if (!school && target !== "general") return refuse("noPool");
    return Number.isSafeInteger(amount) && amount >= 0 ? plan(pool, scene, amount, school) : refuse("badAmount");
  };

const PLANS: Record<string, PoolPlan> = {
  spend: withAmount((pool, _scene, cost, school) => {
    const available = school ? pool.schoolValue : pool.value;
    return cost > available
      ? refuse("cannotSpend", { cost, available, pool: unitOf(pool, cost) })
      : spending(pool, cost, school);
  }),

  restore: withAmount((pool, _scene, points, school) => restoring(pool, points, school)),

  /** Stored as the difference, so that it adds up with a cast made in the same instant. */
  set: withAmount((pool, { state }, wanted, school) => {
    const [max, spent] = school ? [pool.schoolMax, state.schoolSpent] : [pool.max, state.spent];
    const more = max - Math.min(max, wanted) - spent;
    if (more === 0) return refuse("nothingToDo");
    const name = (
      [
        ["spend", "restore"],
        ["spendSchool", "restoreSchool"],
      ] as const
    )[school ? 1 : 0][more > 0 ? 0 : 1];
    return { resolve: () => ({ change: { [name]: Math.abs(more) } }) };
  }),

  /** What a feature that restores slots is worth: the plain cost of each, and no more than `amount`. */
  restoreSlots(pool, scene, { levels = [], amount = Infinity }) {
    if (!areSlotLevels(levels)) return refuse("badAmount");
    const worths: number[] = [];
    for (const level of levels) {
      const cost = baseCost(scene, slotAsSpell(level), level);
      if ("refusal" in cost) return cost;
      worths.push((cost.min + cost.max) / 2);
    }
    return restoring(pool, wholePoints(Math.min(amount, sum(worths))), false);
  },
};

/** What the GM's formula for this rest restores. Nothing where the ruleset's own recovery stands. */
function restByFormula(scene: PointScene, pool: Pool, kind: RestKind): RestEffect<PoolChange> | undefined {
  const { caster, options } = scene;
  const formula = kind === "long" ? options.longRest : options.shortRest;
  const max = pool.max + pool.schoolMax;
  const spread = formula ? scene.measure(formula, { max, casterLevel: caster.level }, true) : undefined;
  if (!spread) return undefined;
  const points = spread.min > 0 ? wholePoints(modify(spread.min, caster.modifiers, "recovery")) : 0;
  return { idle: true, change: points >= max ? { refill: true } : { restore: points } };
}

function summarise({ options, state }: PointScene, pool: Pool | Refused): Summary {
  if (pool.refusal) return { problem: pool.refusal };
  const used = options.repeats === "same" ? [] : Object.keys(state.casts);
  return {
    pools: present([
      { id: "general", name: pool.name, value: pool.value, max: pool.max },
      pool.schoolMax > 0 && {
        id: "school",
        name: note("pool.school", { pool: pool.name }),
        value: pool.schoolValue,
        max: pool.schoolMax,
      },
    ]),
    gates: used.map((level) => ({
      label: note("gate.level", { level }),
      open: options.repeats === "dearer",
      detail: note("gate.castToday", { count: state.casts[level] ?? 0 }),
    })),
  };
}

/** The members that every ruleset with a pool shares, given how large that pool is. */
export function pointRules<Options extends PointOptions, State extends PoolState>(
  id: string,
  capacity: (scene: Scene<Options, State>) => Capacity,
) {
  type OwnScene = Scene<Options, State>;
  const pool = oncePerScene((scene: OwnScene) => poolOf(scene, id, capacity(scene)));
  const action = (plan: PoolPlan): Action<Options, State, PoolChange> => ({
    plan(scene, input) {
      const current = pool(scene);
      return current.refusal ? current : plan(current, scene, input);
    },
  });
  return {
    id,
    pool,
    pays,
    actions: Object.fromEntries(Object.entries(PLANS).map(([name, plan]) => [name, action(plan)])),
    summary: (scene: OwnScene) => summarise(scene, pool(scene)),
    rest(scene: OwnScene, kind: RestKind) {
      const current = pool(scene);
      return current.refusal ? undefined : restByFormula(scene, current, kind);
    },
  };
}
