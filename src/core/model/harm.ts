import { compact, phrase, refuse, type Phrase, type Refused } from "./phrase";
import type { Harm, Outcome, RuleContext } from "./ruleset";
import { fatigueOf, SEVERE } from "./shared-state";

/** Paying with the body: hit points, Hit Dice and exhaustion, for the rulesets and for custom rules. */

const DEADLY_EXHAUSTION = 6;

/** The most of each that the caster has to give. In AD&D exhaustion is fatigue that lasts until a long rest. */
export const bearableHarm = ({ caster, body }: RuleContext): Required<Harm> => ({
  hp: Math.max(0, Math.ceil(caster.hp?.value ?? 0)),
  hitDice: Math.max(0, caster.hitDice ?? caster.level - (body.hitDiceSpent ?? 0)),
  exhaustion: Math.max(
    0,
    caster.edition === "5e" ? DEADLY_EXHAUSTION - (caster.exhaustion ?? 0) : SEVERE - body.burnout,
  ),
});

export const addHarm = (a: Harm = {}, b: Harm = {}, add = (x: number, y: number) => x + y): Required<Harm> => ({
  hp: add(a.hp ?? 0, b.hp ?? 0),
  hitDice: add(a.hitDice ?? 0, b.hitDice ?? 0),
  exhaustion: add(a.exhaustion ?? 0, b.exhaustion ?? 0),
});

/** Takes it from the actor, or counts it in the ledger where the system has nothing to take. */
export function harmOutcome({ caster }: RuleContext, { hp, hitDice, exhaustion }: Harm): Outcome {
  const fifth = caster.edition === "5e";
  const hasHitDice = caster.hitDice !== undefined;
  return {
    actorCost: { hp, hitDice: hasHitDice ? hitDice : 0, exhaustion: fifth ? exhaustion : 0 },
    change: {
      ...(!fifth && !!exhaustion && { burnout: exhaustion }),
      ...(!hasHitDice && !!hitDice && { spendHitDice: hitDice }),
    },
  };
}

/** Refuses a price that the caster has nothing left to pay with. */
export function harmRefusal(ctx: RuleContext, { hitDice = 0, exhaustion = 0 }: Harm): Refused | undefined {
  const bearable = bearableHarm(ctx);
  if (hitDice > bearable.hitDice) return refuse("hitDice", { count: hitDice, available: bearable.hitDice });
  const isSpent = ctx.caster.edition === "5e" ? bearable.exhaustion === 0 : fatigueOf(ctx.body) === SEVERE;
  return exhaustion > 0 && isSpent ? refuse("tooTired") : undefined;
}

/** What must be confirmed first, given the worst that a cast can do. */
export function harmRisks(ctx: RuleContext, { hp = 0, exhaustion = 0 }: Harm): Phrase[] {
  const bearable = bearableHarm(ctx);
  return compact([
    hp > 0 && hp >= bearable.hp && phrase("risk.hitPoints"),
    ctx.caster.edition === "5e" && exhaustion > 0 && exhaustion >= bearable.exhaustion && phrase("risk.exhaustion"),
  ]);
}
