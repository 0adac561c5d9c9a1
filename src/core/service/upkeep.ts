import { dueSaves } from "../model/fatigue";
import type { Refused } from "../model/phrase";
import type { Plan } from "../model/ruleset";
import { recordingDice } from "./recording-dice";
import { buildEntry } from "./build-entry";
import { dueLevelDice, owedEntry, statusesOf, termsAreDue } from "./due";
import type { Statuses } from "./ports";
import type { CasterSnapshot, CasterLookup } from "./reader";
import { record, type WritingDesk } from "./record";

/** A write that nobody asks for. It runs under the actor's lock, and gives nothing when it is not due. */
type Chore = <Actor extends object>(
  desk: WritingDesk<Actor>,
  actor: Actor,
  snapshot: CasterSnapshot,
) => Promise<unknown> | undefined;

/** Gives the caster as it is afterwards. Reading is not free, so it is repeated only after a write. */
export async function doChore<Actor extends object>(
  chore: Chore,
  desk: WritingDesk<Actor>,
  actor: Actor,
  snapshot: CasterSnapshot | Refused,
): Promise<CasterSnapshot | Refused> {
  const work = "refusal" in snapshot ? undefined : chore(desk, actor, snapshot);
  if (!work) return snapshot;
  await work;
  return desk.open(actor);
}

const NO_STATUSES: Statuses = {
  fatigue: 0,
  penalty: { attack: 0, armour: 0, movement: 1 },
  unconscious: false,
  dead: false,
};

export async function showStatuses<Actor extends object>(
  desk: WritingDesk<Actor>,
  actor: Actor,
  snapshot: CasterLookup,
): Promise<unknown> {
  if (snapshot.status === "damaged") return undefined;
  return desk.effects.showStatuses(actor, snapshot.status === "slots" ? NO_STATUSES : statusesOf(snapshot));
}

async function rollAndRecord<Actor extends object>(
  desk: WritingDesk<Actor>,
  actor: Actor,
  snapshot: CasterSnapshot,
  kind: "levelUp" | "saves",
  due: Plan,
): Promise<void> {
  const { entries, checkpoint } = snapshot.ledger;
  const occasion = `${kind}${entries.at(-1)?.seq ?? checkpoint.upTo}_`;
  const key = occasion + desk.ports.store.newKey().slice(0, 4);
  const tray = recordingDice(desk.effects, actor, snapshot.ctx.options.saveDc);
  const outcome = await due.resolve(tray);
  // Undo is no reroll: level dice, and the rest that saves used up, go on record as terms, which no undo touches.
  const { change } = outcome;
  const kept =
    kind === "levelUp"
      ? { outcomes: [{ ...outcome, change: {} }], terms: change }
      : { outcomes: [outcome], terms: { rested: change.rested } };
  const pending = buildEntry(desk.ports, actor, snapshot, { kind, key, tray, ...kept });
  if (await record(desk, actor, pending)) return;
  // Two tabs of one GM both see the same thing fall due. The one whose write lands second finds the other's, and yields.
  const after = desk.open(actor);
  const isSecond =
    "ledger" in after && after.ledger.entries.some((each) => each.key !== key && each.key.startsWith(occasion));
  await (isSecond
    ? desk.effects.write(actor, { entries: {}, remove: [`entries.${key}`] })
    : desk.effects.post(actor, pending));
}

export const rollLevelDice: Chore = (desk, actor, snapshot) => {
  const due = dueLevelDice(snapshot);
  return due && rollAndRecord(desk, actor, snapshot, "levelUp", due);
};

const rollDueSaves: Chore = (desk, actor, snapshot) => {
  const due = dueSaves(snapshot.ctx);
  return due && rollAndRecord(desk, actor, snapshot, "saves", due);
};

const recordTerms: Chore = (desk, actor, snapshot) =>
  termsAreDue(snapshot)
    ? record(desk, actor, buildEntry(desk.ports, actor, snapshot, { kind: "terms", outcomes: [] }))
    : undefined;

const repayToll: Chore = (desk, actor, snapshot) => {
  const owed = owedEntry(snapshot);
  return owed && desk.effects.write(actor, { entries: { [owed.key]: { repaid: true } } }, owed.toll, -1);
};

export async function keepUp<Actor extends object>(desk: WritingDesk<Actor>, actor: Actor): Promise<void> {
  const found = desk.read(actor);
  let snapshot = desk.open(actor, found);
  for (const chore of [repayToll, rollLevelDice, rollDueSaves, recordTerms]) {
    snapshot = await doChore(chore, desk, actor, snapshot);
  }
  if (!("refusal" in snapshot)) await showStatuses(desk, actor, snapshot);
  else if (found.status === "slots") await showStatuses(desk, actor, found);
}

/** For a system that advances the clock over a rest only after the fact: the rest then counts its hours once. */
export async function coverWithClock<Actor extends object>(
  desk: WritingDesk<Actor>,
  actor: Actor,
  key: string,
  startedAt: number,
): Promise<void> {
  const changes = desk
    .entryOf(actor, key)
    ?.changes?.map((change) => (change.pass ? { ...change, pass: { ...change.pass, clock: true } } : change));
  if (changes) await desk.effects.write(actor, { entries: { [key]: { at: startedAt, changes } } });
}
