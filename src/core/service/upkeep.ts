import { nextSeq } from "../ledger/ledger";
import { dueSaves } from "../model/fatigue";
import { dueDamageRuling, dueRelease } from "../model/long-casting";
import type { Refused } from "../model/phrase";
import type { Outcome, Plan } from "../model/ruleset";
import { isInCombat, isRestful, type SharedChange } from "../model/shared-state";
import { planAction } from "./actions";
import { buildEntry, type EntryInput } from "./build-entry";
import type { CasterReader, CasterSnapshot } from "./reader";
import { recordingDice } from "./recording-dice";
import { announceIfSaved, writeEntry } from "./save";
import { statusesOf } from "./statuses";

/** A write that falls due with nobody asking. It gives nothing when it is not due. */
type UpkeepTask = <Actor extends object>(
  reader: CasterReader<Actor>,
  actor: Actor,
  snapshot: CasterSnapshot,
) => Promise<unknown> | undefined;

/** Makes a task that resolves a plan when one is due, records it and posts its card. */
const recording =
  (
    kind: string,
    due: (snapshot: CasterSnapshot, isCastersTurn: () => boolean) => Plan | Refused | undefined,
    details?: (outcome: Outcome, snapshot: CasterSnapshot) => Partial<EntryInput>,
  ): UpkeepTask =>
  (reader, actor, snapshot) => {
    const { ports } = reader;
    const plan = due(snapshot, () => ports.clock.isTurnOf?.(actor) ?? true);
    if (!plan || plan.refusal) return undefined;

    const record = async () => {
      const occasion = `${kind}${nextSeq(snapshot.ledger) - 1}_`;
      const key = occasion + ports.store.newKey().slice(0, 4);
      const dice = recordingDice(ports, actor, snapshot.ctx.options.saveDc);
      const outcome = await plan.resolve(dice);
      const visibility = ports.visibilityOf?.(actor, kind);
      const input = { kind, key, dice, visibility, automatic: true, outcomes: [outcome] };
      const entry = buildEntry(reader, actor, snapshot, { ...input, ...details?.(outcome, snapshot) });
      if (entry.refusal) return;
      await writeEntry(ports, actor, entry);
      if (!announceIfSaved(reader, actor, entry)) return;
      // Two tabs of one GM both see the same thing fall due. The one whose write lands second takes it back.
      const isSecond = reader
        .ledgerOf(actor)
        ?.entries.some((each) => each.key !== key && each.key.startsWith(occasion));
      if (isSecond) await ports.write(actor, { entries: {}, remove: [`entries.${key}`] });
      else if (entry.card.lines.length > 0) await ports.post(actor, entry);
    };
    return record();
  };

// Level dice, and the rest that saves used up, go in the part that undo keeps, so that undo cannot reroll them.

export const rollLevelDice = recording(
  "levelUp",
  ({ ruleset, ctx }) => ruleset.levelUp?.(ctx),
  (outcome) => ({ outcomes: [{ ...outcome, change: {} }], permanent: outcome.change }),
);

const rollDueSaves = recording(
  "saves",
  ({ ctx }) => dueSaves(ctx),
  ({ change }) => ({ permanent: { rested: change.rested } }),
);

const rollRestDice = recording("restDice", (snapshot) => planAction(snapshot, "restDice"));

/** A prompt goes to the owners and the GM, so it names the spell only if they all saw it cast. */
function asPrompt(_outcome: Outcome, { ctx }: CasterSnapshot): Partial<EntryInput> {
  const { label, key, visibility = "owners" } = ctx.body.timers.casting ?? {};
  return { name: visibility === "owners" ? label : undefined, visibility: "owners", card: { castKey: key } };
}

const askAboutDamage = recording("castingHurt", ({ ctx }) => dueDamageRuling(ctx), asPrompt);

const promptRelease = recording(
  "castingReady",
  ({ ctx }, isCastersTurn) => ctx.body.heldSpell && dueRelease(ctx, isCastersTurn()),
  asPrompt,
);

/** Writes an entry that holds only what is not yet on record, and `permanent`. Its kind keeps format 1's name for that. */
async function recordSilently<Actor extends object>(
  reader: CasterReader<Actor>,
  actor: Actor,
  snapshot: CasterSnapshot,
  permanent?: SharedChange,
): Promise<void> {
  const entry = buildEntry(reader, actor, snapshot, { kind: "terms", outcomes: [], automatic: true, permanent });
  if (entry.refusal) return;
  await writeEntry(reader.ports, actor, entry);
  announceIfSaved(reader, actor, entry);
}

/** Whether anything has been done since the last long rest. */
function needsRest({ ledger }: CasterSnapshot): boolean {
  const last = ledger.entries.findLast(({ live, by, changes }) => live > 0 && by && changes);
  return !!last && !last.changes?.some(({ rest }) => rest === "long");
}

/** Writes what is unrecorded now only if waiting would change what time does. Otherwise the next entry takes it along. */
const recordRecovery: UpkeepTask = (reader, actor, snapshot) => {
  const { unrecorded, ruleset, ctx } = snapshot;
  if (!unrecorded) return undefined;
  const restsOffFatigue = unrecorded.fighting !== undefined && isRestful(ctx.body.activity) && ctx.body.fatigue > 0;
  // A combat that is not on record never lapses, and if forgotten would refuse every rest.
  const startsCombat = unrecorded.fighting === true && needsRest(snapshot);
  return restsOffFatigue || startsCombat || ruleset.isTicking?.(ctx)
    ? recordSilently(reader, actor, snapshot)
    : undefined;
};

/** A combat that had lapsed counts again once its tracker moves. */
const resumeCombat: UpkeepTask = (reader, actor, snapshot) => {
  const { body } = snapshot.ctx;
  return isInCombat(body) && !body.fighting ? recordSilently(reader, actor, snapshot, { fighting: true }) : undefined;
};

/** Gives back the hit points and the like of an entry that something else has voided, such as the system's refund. */
const refundActorCost: UpkeepTask = ({ ports }, actor, { ledger }) => {
  const owed = ledger.entries.find(({ live, actorCost, refunded }) => live <= 0 && actorCost && !refunded);
  return owed && ports.write(actor, { entries: { [owed.key]: { refunded: true } } }, owed.actorCost, -1);
};

const TASKS = [
  refundActorCost,
  rollLevelDice,
  rollRestDice,
  rollDueSaves,
  askAboutDamage,
  promptRelease,
  recordRecovery,
];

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

export async function runUpkeep<Actor extends object>(
  reader: CasterReader<Actor>,
  actor: Actor,
  trackerMoved: boolean,
): Promise<void> {
  if (!reader.ports.user.owns(actor)) return;
  const lookup = reader.read(actor);
  if (lookup.status === "invalid") return;
  const tasks = trackerMoved ? [resumeCombat, ...TASKS] : TASKS;
  const after = lookup.status === "caster" ? await runTasks(reader, actor, lookup, tasks) : lookup;
  if (!("refusal" in after)) await reader.ports.showStatuses(actor, statusesOf(after));
}
