import type { Entry, Patch } from "../ledger/entry";
import { append, storable, type NewEntry } from "../ledger/ledger";
import { boostsOf } from "../model/long-casting";
import { gravest } from "../model/outcome";
import { refuse, type Refused } from "../model/phrase";
import type { ActorCost, Outcome } from "../model/ruleset";
import type { SharedChange, Visibility } from "../model/shared-state";
import { shortName } from "../model/spell";
import { FORMAT, InvalidData, readOrError } from "../model/stored";
import type { ChatCardData, Receipt } from "./chat-card";
import type { CasterReader, CasterSnapshot } from "./reader";
import type { RecordingDice } from "./recording-dice";

/** A night's recovery saves or a veteran's level dice would otherwise fill the chat. */
const MOST_DICE_SHOWN = 20;

/** An entry that is resolved but not yet written. */
export interface UnsavedEntry extends Receipt {
  patch: Patch;
  /** The entry within `patch`, for an adapter to add its `systemData` to. */
  record: Partial<Entry>;
}

export interface EntryInput extends Partial<Pick<Entry, "name" | "seq" | "undoBy" | "systemRest">> {
  kind: string;
  key?: string;
  outcomes: Outcome[];
  /** Put on record for good, like level dice. */
  permanent?: SharedChange;
  dice?: RecordingDice;
  /** The module's own doing, and no user's. */
  automatic?: boolean;
  visibility?: Visibility;
  /** More for the card. */
  card?: Partial<ChatCardData>;
}

/** What an entry is added to: a caster, or the bare ledger of an actor on plain slots. */
export type EntryTarget = Pick<CasterSnapshot, "ledger" | "now"> & Partial<CasterSnapshot>;

function totalActorCost(outcomes: Outcome[]): ActorCost | undefined {
  const total: Record<string, number | string> = {};
  for (const [name, value] of outcomes.flatMap(({ actorCost }) => Object.entries(actorCost ?? {}))) {
    const before = total[name];
    if (value) total[name] = typeof value === "number" && typeof before === "number" ? before + value : value;
  }
  return Object.keys(total).length > 0 ? total : undefined;
}

function cardOf({ ruleset, ctx }: EntryTarget, { kind, name, outcomes, dice, card }: EntryInput) {
  const result = outcomes.find((outcome) => outcome.result)?.result;
  const lines = outcomes.flatMap((outcome) => outcome.lines ?? []);
  const balance = outcomes.findLast((outcome) => outcome.balance)?.balance ?? [];
  const draws = outcomes.flatMap((outcome) => outcome.draws ?? []);
  const verdicts = outcomes.flatMap((outcome) => outcome.verdict ?? []);
  const isPrivate = ctx?.options.privateBalance ?? true;
  return {
    ruleset: ruleset?.id ?? "",
    kind,
    name,
    rest: outcomes[0]?.change.rest,
    verdict: verdicts.length > 0 ? verdicts.reduce(gravest) : undefined,
    fatigue: outcomes.findLast(({ change }) => change.tire)?.change.tire,
    held: outcomes.some(({ change }) => change.heldSpell) || undefined,
    lines: isPrivate || lines.length === 0 ? lines : [...lines, ...balance],
    secret: isPrivate ? balance : [],
    dice: dice?.rows.slice(-MOST_DICE_SHOWN) ?? [],
    draws: draws.length > 0 ? draws : undefined,
    boosts: result && boostsOf(result),
    ...card,
  };
}

/** Turns outcomes into one ledger entry and one card. Every entry is made here, and refused if it could not be read back. */
export function buildEntry<Actor extends object>(
  { ports, schemas }: CasterReader<Actor>,
  actor: Actor,
  target: EntryTarget,
  input: EntryInput,
): UnsavedEntry | Refused {
  const { store, rulesets } = ports;
  const { kind, name, seq, outcomes, dice, permanent, visibility, systemRest, key = store.newKey() } = input;
  const changes = outcomes.map(({ change }) => change).filter((change) => Object.keys(change).length > 0);
  const actorCost = totalActorCost(outcomes);
  const card: ChatCardData = { format: FORMAT, actor: store.idOf(actor), key, ...cardOf(target, input) };
  const entry: NewEntry = {
    seq,
    at: target.now,
    by: input.automatic ? "" : ports.user.current().id,
    ruleset: target.ruleset?.id,
    kind,
    name: name && shortName(name),
    verdict: card.verdict,
    // What has no card hides nothing.
    visibility: card.lines.length > 0 || kind === "cast" ? visibility : undefined,
    changes: changes.length > 0 ? changes : undefined,
    permanent: permanent ? { ...target.unrecorded, ...permanent } : target.unrecorded,
    actorCost,
    undoBy: dice?.rows.length ? "gm" : input.undoBy,
    systemRest,
  };

  const patch = readOrError(() => storable(append(target.ledger, key, entry, store.newKey(), rulesets), schemas));
  if (patch instanceof InvalidData) return refuse("unstorable", { path: patch.path });
  return {
    key,
    patch,
    record: patch.entries[key] ?? {},
    actorCost,
    visibility,
    result: outcomes.find((outcome) => outcome.result)?.result,
    // Drops what is undefined, which Foundry would store as null.
    card: JSON.parse(JSON.stringify(card)) as ChatCardData,
    rolls: dice?.rolls.slice(-MOST_DICE_SHOWN) ?? [],
  };
}
