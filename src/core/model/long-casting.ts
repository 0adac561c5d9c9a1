import type { Spell } from "./creature";
import { compact, phrase, refuse, type Phrase } from "./phrase";
import { fixedOutcome, type Action, type CastParameters, type Outcome, type Plan, type RuleContext } from "./ruleset";
import type { SharedChange } from "./shared-state";

/** In combat, a casting of more than a round is paid for at once and takes effect only when it is released. */

const END_CASTING: SharedChange = { timers: { casting: { left: 0 } } };

export const boostsOf = ({ level, casterLevel, extraScaling, savePenalty, perDie }: CastParameters) => ({
  level,
  casterLevel,
  extraScaling,
  savePenalty,
  perDie,
});

/** What must be confirmed before another cast. Neither this nor the card names the held spell, which may be private. */
export const abandonRisks = ({ body }: RuleContext): Phrase[] => compact([body.heldSpell && phrase("risk.abandon")]);

/** Abandons the spell that was held, and holds this one if it takes long. One that fells its caster goes off at once. */
export function withLongCasting(outcome: Outcome, { body, caster }: RuleContext, spell: Spell): Outcome {
  const { change, result, actorCost, lines = [] } = outcome;
  const { casting, unconscious } = change.timers ?? {};
  const holds = body.fighting && casting && result?.goesOff && !unconscious && !change.collapsed && !change.dead;
  if (!holds && !body.heldSpell) return outcome;
  const hp = caster.hp && caster.hp.value - (actorCost?.hp ?? 0);
  return {
    ...outcome,
    change: {
      ...change,
      timers: { ...END_CASTING.timers, ...change.timers },
      heldSpell: holds ? { spellId: spell.id, boosts: boostsOf(result), hp } : undefined,
    },
    lines: compact([...lines, body.heldSpell && phrase("card.abandoned"), holds && phrase("card.held")]),
  };
}

/** The prompt to release the spell: on the caster's turn once its time is up, or as soon as the combat is over. */
export function dueRelease({ body }: RuleContext, isCastersTurn: boolean): Plan | undefined {
  const isDue = !body.fighting || (isCastersTurn && body.timers.casting?.left === 0);
  if (!body.heldSpell || body.heldSpell.ready || !isDue) return undefined;
  return fixedOutcome({ whileHeld: { ready: true } }, phrase("card.castingReady"));
}

/** Follows the caster's hit points, and asks the GM when they fall. */
export function dueDamageRuling({ body, caster }: RuleContext): Plan | undefined {
  const [before, hp] = [body.heldSpell?.hp, caster.hp?.value];
  if (before === undefined || hp === undefined || hp === before) return undefined;
  if (hp > before) return fixedOutcome({ whileHeld: { hp } });
  return fixedOutcome({ whileHeld: { hp, damaged: true } }, phrase("card.castingHurt", { count: before - hp }));
}

const isReady = ({ body }: RuleContext): boolean => !!body.heldSpell && (!!body.heldSpell.ready || !body.fighting);

export const longCastingActions = {
  /** A GM can release it early. */
  release: {
    buttons: (ctx) => (isReady(ctx) ? [{ label: phrase("action.release"), onCard: true }] : []),
    plan(ctx) {
      if (!ctx.body.heldSpell) return refuse("notCasting");
      return isReady(ctx) || ctx.gm ? fixedOutcome(END_CASTING, phrase("card.released")) : refuse("stillCasting");
    },
  },

  loseCasting: {
    gmOnly: true,
    buttons: ({ body: { heldSpell } }) =>
      heldSpell ? [{ label: phrase("action.loseCasting"), onCard: heldSpell.damaged }] : [],
    plan: ({ body }) =>
      body.heldSpell
        ? { resolve: () => ({ change: END_CASTING, lines: [phrase("card.castingLost")], verdict: "lost" }) }
        : refuse("notCasting"),
  },
} satisfies Record<string, Action>;
