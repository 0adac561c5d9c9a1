import { pactLevels } from "../../../core/model/caster";
import { ruleChoice } from "../../../core/model/choices";
import type { Spell } from "../../../core/model/creature";
import { dueSaves } from "../../../core/model/fatigue";
import type { Dice, Outcome, Plan } from "../../../core/model/ruleset";
import { fatigueOf, isDead } from "../../../core/model/shared-state";
import { restOutcome } from "../../../core/model/time-actions";
import { quote } from "../../../core/service/steps";
import type { DayStep } from "./day";
import { changed, type Condition, type SetUp } from "./set-up";

/** One step of the day, played with the same quotes as a real cast. The lab has no copy of any rule. */

export const MEASURES = ["spellLevels", "casts", "lost", "damage", "exhaustion", "ranDry", "tired", "down"] as const;
export type Measure = (typeof MEASURES)[number];

/** What a day, or a step of it, comes to. `ranDry`, `tired` and `down` are 0 or 1 for a day. */
export type Tally = Record<Measure, number>;

export interface Played {
  after: Condition;
  tally?: Partial<Tally>;
}

export type Play = (dice: Dice) => Promise<Played>;

/** The category of fatigue from which a day counts as `tired`. */
const HEAVY = 3;

/** The highest spell that the caster can cast, and is daring enough to. */
function chooseCast(setUp: SetUp, condition: Condition, book: Spell[]): Plan | undefined {
  const { ruleset, experiment } = setUp;
  const ctx = setUp.contextOf(condition);
  const optional = (ctx.customRules ?? []).filter(({ when }) => when === "chosen");
  const allChosen = Object.fromEntries(optional.map(({ name, most }) => [ruleChoice(name), most ? 1 : true]));

  const highest = (choices: object, accepts: (risk: string) => boolean) => {
    for (const spell of book) {
      const quoted = quote({ ruleset, ctx }, spell, choices);
      if (!quoted.refusal && (quoted.risks ?? []).every(({ code }) => accepts(code))) return quoted;
    }
    return undefined;
  };
  const safe = () => highest({}, () => false);
  // Every other risk is one of death, of collapse or of a lasting loss.
  const costly = (choices: object) =>
    highest(choices, (risk) => experiment.daring === "always" || risk === "risk.short");
  const chosen = () => (optional.length > 0 ? costly(allChosen) : undefined);
  if (experiment.daring === "always") return chosen() ?? costly({});
  const hasPrices =
    experiment.daring === "lastResort" && ctx.customRules?.some(({ when }) => when && when !== "always");
  return safe() ?? (hasPrices ? (chosen() ?? costly({})) : undefined);
}

function afterCast(setUp: SetUp, before: Condition, { change, actorCost = {}, result }: Outcome): Played {
  const { hp = 0, exhaustion = 0, hitDice = 0 } = actorCost;
  const after: Condition = {
    ...changed(setUp, before, change),
    slots: result?.spendsSlot
      ? before.slots.map((left, index) => left - Number(index + 1 === result.level))
      : before.slots,
    damage: before.damage + hp,
    exhaustion: before.exhaustion + exhaustion,
    hitDiceSpent: before.hitDiceSpent + hitDice,
  };
  const { body } = after.state;
  const isDown = isDead(body) || !!body.collapsed || !!body.timers.unconscious;
  const isTired = fatigueOf(body) >= HEAVY;
  const goesOff = Number(result?.goesOff ?? true);
  return {
    after: { ...after, wasDown: before.wasDown || isDown, wasTired: before.wasTired || isTired },
    tally: {
      spellLevels: goesOff * (result?.level ?? change.cast ?? 0),
      casts: goesOff,
      lost: 1 - goesOff,
      damage: hp,
      exhaustion,
      tired: Number(isTired && !before.wasTired),
      down: Number(isDown && !before.wasDown),
    },
  };
}

function round(setUp: SetUp, before: Condition, book: Spell[]): Play {
  const cast = chooseCast(setUp, before, book);
  const tick = setUp.contextOf(before).caster.round;
  return async (dice) => {
    const { after, tally } = cast
      ? afterCast(setUp, before, await cast.resolve(dice))
      : { after: { ...before, ranDry: true }, tally: { ranDry: Number(!before.ranDry) } };
    return { after: changed(setUp, after, { tick }), tally };
  };
}

export async function rest(setUp: SetUp, before: Condition, kind: "short" | "long", dice: Dice): Promise<Condition> {
  const ctx = setUp.contextOf(before);
  const rested = changed(setUp, before, restOutcome(setUp.ruleset, ctx, { kind }).change);
  const restDice = setUp.ruleset.actions.restDice?.plan(setUp.contextOf(rested), {});
  const restored =
    restDice && !restDice.refusal ? changed(setUp, rested, (await restDice.resolve(dice)).change) : rested;
  const saves = await dueSaves(setUp.contextOf(restored))?.resolve(dice);
  const hasOnlyPactSlots = pactLevels(ctx.caster.classes) === ctx.caster.level;
  return {
    ...changed(setUp, restored, saves?.change ?? {}),
    slots: hasOnlyPactSlots ? setUp.morning.slots : before.slots,
  };
}

/** Decides what the caster does in a step. What it gives can be played many times, with different dice. */
export function planStep(setUp: SetUp, before: Condition, step: DayStep, book: Spell[]): Play {
  const certain = (after: Condition) => () => Promise.resolve({ after });
  switch (step.kind) {
    case "round":
      return round(setUp, before, book);
    case "shortRest":
      return async (dice) => ({ after: await rest(setUp, before, "short", dice) });
    case "travel":
      return certain(changed(setUp, before, { pass: { seconds: step.seconds, activity: "walking" } }));
    default:
      return certain(changed(setUp, before, { fighting: step.kind === "fightStarts" }));
  }
}
