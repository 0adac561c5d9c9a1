import { FATIGUE, fatigueOf, isRunning, SEVERE, type BodyChange } from "./shared-state";
import { durationNote, MINUTE } from "./casting-time";
import type { CommonOptions } from "./common-options";
import { note, percent, present, refuse, type Note } from "./phrase";
import { settled, type Action, type Dice, type Outcome, type Ready, type Scene } from "./ruleset";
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

export const fatigueNote = (category: number): Note => note(`fatigue.${FATIGUE[category] ?? "mortal"}`);

export function penaltyOf(options: CommonOptions, category: number): Penalty {
  const [attack = 0, armour = 0, movement = 100] = rowFor(options.fatiguePenalties, category);
  return { attack, armour, movement: movement === 0 ? "crawl" : movement / 100 };
}

export const penaltyNotes = ({ attack, armour, movement }: Penalty): Note[] =>
  present([
    attack > 0 && note("penalty.attack", { amount: attack }),
    armour > 0 && note("penalty.armour", { amount: armour }),
    movement === "crawl"
      ? note("penalty.crawl")
      : movement !== 1 && note("penalty.movement", { percent: percent(movement) }),
  ]);

/** Seconds of rest that earn one recovery save. */
function restPeriod({ options, caster }: Scene, category: number): number {
  const [, , , rounds = 0, minutes = 0] = rowFor(options.fatiguePenalties, category);
  return Math.max(caster.round, rounds * caster.round + minutes * MINUTE);
}

const saveLabel = (category: number) => note("roll.recovery", { fatigue: fatigueNote(category) });

function recoveryOutcome({ body }: Scene, saves: number, lift: number): Outcome {
  const now = fatigueOf({ ...body, fatigue: body.fatigue - lift });
  const verdict = lift === 0 ? "unchanged" : now === 0 ? "gone" : "eased";
  return { change: { lift }, lines: [note(`card.recovery.${verdict}`, { count: saves, fatigue: fatigueNote(now) })] };
}

/** The saves that rest has earned, if any, rolled until the time or the fatigue runs out. */
export function dueSaves(scene: Scene): Ready | undefined {
  const { fatigue, rested, dead } = scene.body;
  if (dead || fatigue === 0 || rested < restPeriod(scene, fatigue)) return undefined;
  return {
    async resolve(dice) {
      let [category, left, saves] = [fatigue, rested, 0];
      while (category > 0 && left >= restPeriod(scene, category)) {
        left = ++saves < MOST_SAVES_AT_ONCE ? left - restPeriod(scene, category) : 0;
        if ((await dice.save(saveLabel(category))).success) category--;
      }
      const outcome = recoveryOutcome(scene, saves, fatigue - category);
      return { ...outcome, change: { ...outcome.change, rested: category > 0 ? left : 0 } };
    },
  };
}

async function saveOnce(scene: Scene, dice: Dice): Promise<Outcome> {
  const { success } = await dice.save(saveLabel(scene.body.fatigue));
  return recoveryOutcome(scene, 1, success ? 1 : 0);
}

function cannotRecover({ body }: Scene) {
  if (body.dead) return refuse("dead");
  return body.fatigue === 0 ? refuse("notTired") : undefined;
}

export const fatigueActions: Record<string, Action> = {
  /** Rests for one period and rolls its save, for tables that never move the clock. */
  catchBreath: {
    offers(scene) {
      const time = durationNote(restPeriod(scene, scene.body.fatigue), scene.caster.round);
      return cannotRecover(scene) ? [] : [{ label: note("action.catchBreath", { time }), onCard: true }];
    },
    plan(scene) {
      const { body, caster } = scene;
      const seconds = restPeriod(scene, body.fatigue);
      if (body.fighting && seconds > caster.round) return refuse("fighting");
      if (body.fighting && isRunning(body, "breath")) return refuse("breathTaken");
      // In combat the tracker counts this round, so it must not pass twice.
      const time: BodyChange = body.fighting
        ? { timers: { breath: { left: seconds } } }
        : { pass: { seconds, activity: "resting" } };
      return (
        cannotRecover(scene) ?? {
          async resolve(dice) {
            const outcome = await saveOnce(scene, dice);
            return { ...outcome, change: { ...outcome.change, ...time, rested: 0 } };
          },
        }
      );
    },
  },

  /** One save, due or not, taking no time. */
  recover: {
    gmOnly: true,
    plan: (scene) => cannotRecover(scene) ?? { resolve: (dice) => saveOnce(scene, dice) },
  },

  /** The saves that rest has earned. */
  saves: { plan: (scene) => dueSaves(scene) ?? refuse("noSaveDue") },

  setFatigue: {
    gmOnly: true,
    plan: (_scene, { amount = -1 }) =>
      Number.isInteger(amount) && amount >= 0 && amount <= SEVERE ? settled({ fatigue: amount }) : refuse("badAmount"),
  },
};
