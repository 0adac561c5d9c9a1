import { fatigueOf, isRestful, isRunning } from "../rules/body";
import { dueSaves, penaltyOf } from "../rules/fatigue";
import type { Ready } from "../rules/ruleset";
import type { Desk } from "./desk";
import { diceTray, draft, type Deed } from "./draft";
import type { Statuses } from "./ports";
import type { CasterReading, Reading } from "./reading";

/** The writes that nobody asks for. Each runs under the actor's lock, and writes only when something is due. */

export function statusesOf(reading: Reading): Statuses | undefined {
  if (reading.status === "damaged") return undefined;
  if (reading.status === "slots") {
    return { fatigue: 0, penalty: { attack: 0, armour: 0, movement: 1 }, unconscious: false, dead: false };
  }
  const { body, options } = reading.scene;
  const fatigue = fatigueOf(body);
  return {
    fatigue,
    penalty: penaltyOf(options, fatigue),
    unconscious: isRunning(body, "unconscious"),
    dead: body.dead,
  };
}

export async function showStatuses<Actor extends object>(desk: Desk<Actor>, actor: Actor): Promise<void> {
  const statuses = statusesOf(desk.read(actor));
  if (statuses) await desk.ports.store.showStatuses(actor, statuses);
}

async function rollAndRecord<Actor extends object>(
  desk: Desk<Actor>,
  actor: Actor,
  reading: CasterReading,
  due: Ready,
  deed: Pick<Deed, "kind" | "key">,
  forGood = false,
): Promise<void> {
  const tray = diceTray(desk.ports, actor, reading.scene.options.saveDc);
  const outcome = await due.resolve(tray);
  const kept = forGood ? { outcomes: [{ ...outcome, change: {} }], terms: outcome.change } : { outcomes: [outcome] };
  const pending = draft(desk.ports, actor, reading, { ...deed, ...kept, tray });
  if (!(await desk.record(actor, pending))) await desk.ports.chat.post(actor, pending);
}

export async function rollLevelDice<Actor extends object>(desk: Desk<Actor>, actor: Actor): Promise<void> {
  const reading = desk.open(actor);
  if ("refusal" in reading) return;
  const due = reading.ruleset.levelUp?.(reading.scene);
  if (due) await rollAndRecord(desk, actor, reading, due, { kind: "levelUp" }, true);
}

async function rollDueSaves<Actor extends object>(desk: Desk<Actor>, actor: Actor): Promise<void> {
  const reading = desk.open(actor);
  if ("refusal" in reading) return;
  const due = dueSaves(reading.scene);
  // Two tabs of one GM both see the clock move. With the same key, their saves count once.
  const key = `saves${reading.ledger.entries.at(-1)?.seq ?? 0}`;
  if (due) await rollAndRecord(desk, actor, reading, due, { kind: "saves", key });
}

/** New terms can wait for the next entry, unless time is already at work under the old ones. */
function termsAreUrgent({ terms, ruleset, scene }: CasterReading): boolean {
  if (!terms) return false;
  const restsOffFatigue = isRestful(scene.body.activity) && scene.body.fatigue > 0;
  return !!ruleset.isTicking?.(scene) || (terms.fighting !== undefined && restsOffFatigue);
}

async function recordTerms<Actor extends object>(desk: Desk<Actor>, actor: Actor): Promise<void> {
  const reading = desk.open(actor);
  if ("refusal" in reading || !termsAreUrgent(reading)) return;
  await desk.record(actor, draft(desk.ports, actor, reading, { kind: "terms", outcomes: [] }));
}

/** Gives back the toll of an entry that something else has voided, such as the system's own refund. */
async function repayTolls<Actor extends object>(desk: Desk<Actor>, actor: Actor): Promise<void> {
  const reading = desk.open(actor);
  if ("refusal" in reading) return;
  for (const { key, live, toll, repaid } of reading.ledger.entries) {
    if (live > 0 || !toll || repaid) continue;
    await desk.ports.store.write(actor, { entries: { [key]: { repaid: true } } }, toll, -1);
  }
}

/** Brings an actor up to date after anything about it has changed. */
export const settle = <Actor extends object>(desk: Desk<Actor>, actor: Actor): Promise<void> =>
  desk.locked(actor, async () => {
    if (!desk.ports.user.owns(actor)) return;
    await repayTolls(desk, actor);
    await rollLevelDice(desk, actor);
    await rollDueSaves(desk, actor);
    await recordTerms(desk, actor);
    await showStatuses(desk, actor);
  });

/** What the clock alone can call for. */
export const keepTime = <Actor extends object>(desk: Desk<Actor>, actor: Actor): Promise<void> =>
  desk.locked(actor, async () => {
    await rollDueSaves(desk, actor);
    await showStatuses(desk, actor);
  });
