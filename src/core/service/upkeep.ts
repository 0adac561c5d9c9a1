import { dueSaves, penaltyOf } from "../model/fatigue";
import type { Refused } from "../model/phrase";
import type { Plan } from "../model/ruleset";
import { fatigueOf, isRestful, isRunning } from "../model/shared-state";
import { buildEntry } from "./build-entry";
import type { Ports, Statuses } from "./ports";
import type { CasterLookup, CasterReader, CasterSnapshot } from "./reader";
import { recordingDice } from "./recording-dice";
import { announceIfSaved, writeEntry } from "./save";

/** A write that falls due with nobody asking. It gives nothing when it is not due. */
type UpkeepTask = <Actor extends object>(
  reader: CasterReader<Actor>,
  actor: Actor,
  snapshot: CasterSnapshot,
) => Promise<unknown> | undefined;

async function rollAndRecord<Actor extends object>(
  reader: CasterReader<Actor>,
  actor: Actor,
  snapshot: CasterSnapshot,
  kind: "levelUp" | "saves",
  due: Plan,
): Promise<void> {
  const { ports } = reader;
  const { entries, checkpoint } = snapshot.ledger;
  const occasion = `${kind}${entries.at(-1)?.seq ?? checkpoint.upTo}_`;
  const key = occasion + ports.store.newKey().slice(0, 4);
  const dice = recordingDice(ports, actor, snapshot.ctx.options.saveDc);
  const outcome = await due.resolve(dice);
  // Level dice, and the rest that saves used up, go in the part that undo keeps, so that undo cannot reroll them.
  const { change } = outcome;
  const kept =
    kind === "levelUp"
      ? { outcomes: [{ ...outcome, change: {} }], permanent: change }
      : { outcomes: [outcome], permanent: { rested: change.rested } };
  const entry = buildEntry(ports, actor, snapshot, { kind, key, dice, ...kept });
  await writeEntry(ports, actor, entry);
  if (!announceIfSaved(reader, actor, entry)) return;
  // Two tabs of one GM both see the same thing fall due. The one whose write lands second takes it back.
  const isSecond = reader
    .casterOf(actor)
    ?.ledger.entries.some((each) => each.key !== key && each.key.startsWith(occasion));
  await (isSecond ? ports.write(actor, { entries: {}, remove: [`entries.${key}`] }) : ports.post(actor, entry));
}

export const rollLevelDice: UpkeepTask = (reader, actor, snapshot) => {
  const due = snapshot.ruleset.levelUp?.(snapshot.ctx);
  return due && rollAndRecord(reader, actor, snapshot, "levelUp", due);
};

const rollDueSaves: UpkeepTask = (reader, actor, snapshot) => {
  const due = dueSaves(snapshot.ctx);
  return due && rollAndRecord(reader, actor, snapshot, "saves", due);
};

/** Writes a changed rate of recovery now only if the caster is recovering. Otherwise the next entry takes it along. */
const recordRecovery: UpkeepTask = (reader, actor, snapshot) => {
  const { unrecorded, ruleset, ctx } = snapshot;
  if (!unrecorded) return undefined;
  const restsOffFatigue = unrecorded.fighting !== undefined && isRestful(ctx.body.activity) && ctx.body.fatigue > 0;
  if (!restsOffFatigue && !ruleset.isTicking?.(ctx)) return undefined;
  const entry = buildEntry(reader.ports, actor, snapshot, { kind: "terms", outcomes: [] });
  return writeEntry(reader.ports, actor, entry).then(() => announceIfSaved(reader, actor, entry));
};

/** Gives back the hit points and the like of an entry that something else has voided, such as the system's refund. */
const refundActorCost: UpkeepTask = ({ ports }, actor, { ledger }) => {
  const owed = ledger.entries.find(({ live, toll, repaid }) => live <= 0 && toll && !repaid);
  return owed && ports.write(actor, { entries: { [owed.key]: { repaid: true } } }, owed.toll, -1);
};

/** Gives the caster as it is afterwards. It is read again only after a write. */
export async function runTasks<Actor extends object>(
  reader: CasterReader<Actor>,
  actor: Actor,
  snapshot: CasterSnapshot | Refused,
  tasks: UpkeepTask[],
): Promise<CasterSnapshot | Refused> {
  for (const task of tasks) {
    const work = "refusal" in snapshot ? undefined : task(reader, actor, snapshot);
    if (!work) continue;
    await work;
    snapshot = reader.requireOwnedCaster(actor);
  }
  return snapshot;
}

const NO_STATUSES: Statuses = {
  fatigue: 0,
  penalty: { attack: 0, armour: 0, movement: 1 },
  unconscious: false,
  dead: false,
};

export function statusesOf({ ctx: { body, options } }: CasterSnapshot): Statuses {
  const fatigue = fatigueOf(body);
  return {
    fatigue,
    penalty: penaltyOf(options, fatigue),
    unconscious: isRunning(body, "unconscious"),
    dead: body.dead,
  };
}

export async function showStatuses<Actor>(ports: Ports<Actor>, actor: Actor, lookup: CasterLookup): Promise<void> {
  if (lookup.status === "invalid") return;
  await ports.showStatuses(actor, lookup.status === "slots" ? NO_STATUSES : statusesOf(lookup));
}

export async function runUpkeep<Actor extends object>(reader: CasterReader<Actor>, actor: Actor): Promise<void> {
  if (!reader.ports.user.owns(actor)) return;
  const lookup = reader.read(actor);
  const tasks = [refundActorCost, rollLevelDice, rollDueSaves, recordRecovery];
  const after = lookup.status === "caster" ? await runTasks(reader, actor, lookup, tasks) : lookup;
  if (!("refusal" in after)) await showStatuses(reader.ports, actor, after);
}
