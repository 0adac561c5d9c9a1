import { durationPhrase, MINUTE } from "./casting-time";
import type { CommonOptions } from "./common-options";
import { compact, percent, phrase, refuse, type Phrase } from "./phrase";
import { fixedOutcome, type Action, type Dice, type Outcome, type Plan, type RuleContext } from "./ruleset";
import { FATIGUE, fatigueOf, isDead, isRunning, SEVERE, type SharedChange } from "./shared-state";
import { rowFor } from "./tables";

/** What a category of fatigue does. Both penalties are positive. */
export interface Penalty {
  attack: number;
  armour: number;
  /** The share of movement that is left, or "crawl": 1 of the usual 12, which is 5 feet on fifth edition. */
  movement: number | "crawl";
}

/** Far past any real run of bad luck. It bounds the work when a save cannot be made at all. */
const MOST_SAVES_AT_ONCE = 200;

export const fatiguePhrase = (category: number): Phrase => phrase(`fatigue.${FATIGUE[category] ?? "mortal"}`);

export function penaltyOf(options: CommonOptions, category: number): Penalty {
  const [attack = 0, armour = 0, movement = 100] = rowFor(options.fatiguePenalties, category);
  return { attack, armour, movement: movement === 0 ? "crawl" : movement / 100 };
}

export const penaltyPhrases = ({ attack, armour, movement }: Penalty): Phrase[] =>
  compact([
    attack > 0 && phrase("penalty.attack", { amount: attack }),
    armour > 0 && phrase("penalty.armour", { amount: armour }),
    movement === "crawl"
      ? phrase("penalty.crawl")
      : movement !== 1 && phrase("penalty.movement", { percent: percent(movement) }),
  ]);

/** Seconds of rest that earn one recovery save. */
function restPeriod({ options, caster }: RuleContext, category: number): number {
  const [, , , rounds = 0, minutes = 0] = rowFor(options.fatiguePenalties, category);
  return Math.max(caster.round, rounds * caster.round + minutes * MINUTE);
}

const saveLabel = (category: number) => phrase("roll.recovery", { fatigue: fatiguePhrase(category) });

function recoveryOutcome({ body }: RuleContext, saves: number, lift: number): Outcome {
  const now = fatigueOf({ ...body, fatigue: body.fatigue - lift });
  const verdict = lift === 0 ? "unchanged" : now === 0 ? "gone" : "eased";
  return {
    change: { lift },
    lines: [phrase(`card.recovery.${verdict}`, { count: saves, fatigue: fatiguePhrase(now) })],
  };
}

/** The saves that rest has earned, if any, rolled until the time or the fatigue runs out. */
export function dueSaves(ctx: RuleContext): Plan | undefined {
  const { fatigue, rested } = ctx.body;
  if (isDead(ctx.body) || fatigue === 0 || rested < restPeriod(ctx, fatigue)) return undefined;
  return {
    async resolve(dice) {
      let [category, left, saves] = [fatigue, rested, 0];
      while (category > 0 && left >= restPeriod(ctx, category)) {
        left = ++saves < MOST_SAVES_AT_ONCE ? left - restPeriod(ctx, category) : 0;
        if ((await dice.save(saveLabel(category))).success) category--;
      }
      const outcome = recoveryOutcome(ctx, saves, fatigue - category);
      return { ...outcome, change: { ...outcome.change, rested: category > 0 ? left : 0 } };
    },
  };
}

async function saveOnce(ctx: RuleContext, dice: Dice): Promise<Outcome> {
  const { success } = await dice.save(saveLabel(ctx.body.fatigue));
  return recoveryOutcome(ctx, 1, success ? 1 : 0);
}

function cannotRecover({ body }: RuleContext) {
  if (isDead(body)) return refuse("dead");
  return body.fatigue === 0 ? refuse("notTired") : undefined;
}

export const fatigueActions = {
  /** Rests for one period and rolls its save, for tables that never move the clock. */
  catchBreath: {
    buttons(ctx) {
      const time = durationPhrase(restPeriod(ctx, ctx.body.fatigue), ctx.caster.round);
      return cannotRecover(ctx) ? [] : [{ label: phrase("action.catchBreath", { time }), onCard: true }];
    },
    plan(ctx) {
      const { body, caster } = ctx;
      const seconds = restPeriod(ctx, body.fatigue);
      if (body.fighting && seconds > caster.round) return refuse("fighting");
      if (body.fighting && isRunning(body, "breath")) return refuse("breathTaken");
      // In combat the tracker counts this round, so it must not pass twice.
      const time: SharedChange = body.fighting
        ? { timers: { breath: { left: seconds } } }
        : { pass: { seconds, activity: "resting" } };
      return (
        cannotRecover(ctx) ?? {
          async resolve(dice) {
            const outcome = await saveOnce(ctx, dice);
            return { ...outcome, change: { ...outcome.change, ...time, rested: 0 } };
          },
        }
      );
    },
  },

  /** One save, due or not, taking no time. */
  recover: {
    gmOnly: true,
    plan: (ctx) => cannotRecover(ctx) ?? { resolve: (dice) => saveOnce(ctx, dice) },
  },

  /** The saves that rest has earned. */
  saves: { plan: (ctx) => dueSaves(ctx) ?? refuse("noSaveDue") },

  setFatigue: {
    gmOnly: true,
    plan: (_ctx, { amount = -1 }) =>
      Number.isInteger(amount) && amount >= 0 && amount <= SEVERE
        ? fixedOutcome({ fatigue: amount })
        : refuse("badAmount"),
  },
} satisfies Record<string, Action>;
