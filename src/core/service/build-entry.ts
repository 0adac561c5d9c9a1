import type { Patch } from "../ledger/entry";
import { append } from "../ledger/ledger";
import { shortName } from "../model/quote";
import type { ActorCost, Outcome } from "../model/ruleset";
import type { SharedChange } from "../model/shared-state";
import { FORMAT } from "../model/stored";
import type { Receipt } from "./chat-card";
import type { Ports } from "./ports";
import type { CasterSnapshot } from "./reader";
import type { RecordingDice } from "./recording-dice";

/** A night's recovery saves or a veteran's level dice would otherwise fill the chat. */
const MOST_DICE_SHOWN = 20;

/** An entry that is resolved but not yet written. */
export interface UnsavedEntry extends Receipt {
  patch: Patch;
  actorCost?: ActorCost;
}

export interface EntryInput {
  kind: string;
  name?: string;
  key?: string;
  outcomes: Outcome[];
  /** Put on record for good, like level dice. */
  permanent?: SharedChange;
  dice?: RecordingDice;
  rolled?: boolean;
}

function totalActorCost(outcomes: Outcome[]): ActorCost | undefined {
  const total: Record<string, number | string> = {};
  for (const [name, value] of outcomes.flatMap(({ toll }) => Object.entries(toll ?? {}))) {
    const before = total[name];
    if (value) total[name] = typeof value === "number" && typeof before === "number" ? before + value : value;
  }
  return Object.keys(total).length > 0 ? total : undefined;
}

/** Drops what is undefined: Foundry would store it as null, or not at all. */
const asJson = <T>(data: T): T => JSON.parse(JSON.stringify(data)) as T;

/** Turns outcomes into one ledger entry and one card. */
export function buildEntry<Actor>(
  ports: Ports<Actor>,
  actor: Actor,
  snapshot: CasterSnapshot,
  input: EntryInput,
): UnsavedEntry {
  const { store, rulesets } = ports;
  const { kind, name, outcomes, dice, key = store.newKey() } = input;
  const actorCost = totalActorCost(outcomes);
  const changes = outcomes.map(({ change }) => change).filter((change) => Object.keys(change).length > 0);
  const entry = {
    at: snapshot.now,
    by: ports.user.current().id,
    rules: snapshot.ruleset.id,
    kind,
    name: name && shortName(name),
    changes: changes.length > 0 ? changes : undefined,
    terms: input.permanent ? { ...snapshot.unrecorded, ...input.permanent } : snapshot.unrecorded,
    toll: actorCost,
    rolled: input.rolled || dice?.rows.length ? true : undefined,
  };

  const result = outcomes.find((outcome) => outcome.result)?.result;
  const lines = outcomes.flatMap((outcome) => outcome.lines ?? []);
  const balance = outcomes.findLast((outcome) => outcome.balance)?.balance ?? [];
  const { privateBalance } = snapshot.ctx.options;
  const card = {
    format: FORMAT,
    actor: store.idOf(actor),
    key,
    ruleset: entry.rules,
    kind,
    name,
    lines: privateBalance || lines.length === 0 ? lines : [...lines, ...balance],
    secret: privateBalance ? balance : [],
    dice: dice?.rows.slice(-MOST_DICE_SHOWN) ?? [],
    boosts: result && {
      level: result.level,
      casterLevel: result.casterLevel,
      extraScaling: result.extraScaling,
      savePenalty: result.savePenalty,
      perDie: result.perDie,
    },
  } as const;

  return {
    key,
    actorCost,
    result,
    card: asJson(card),
    rolls: dice?.rolls.slice(-MOST_DICE_SHOWN) ?? [],
    patch: asJson(append(snapshot.ledger, key, entry, store.newKey(), rulesets)),
  };
}
