import { isRecord } from "../core/model/stored";
import { MODULE } from "./runtime";

/** Our flags, and the documents that hold them. Their values are `unknown` until a reader has checked them. */
export interface Flags {
  ledger: Actor;
  tokenLedger: Actor;
  profile: Actor;
  mastery: Actor;
  facts: Actor;
  imported: Actor;
  /** Not stored: the key at which effects aim to change a pool's maximum. */
  max: Actor;
  notes: Item;
  superseded: Item;
  status: ActiveEffect;
  card: ChatMessage;
  cards: ChatMessage;
  trial: Actor | Scene | ChatMessage;
  scratch: Actor;
}

export type FlagName = keyof Flags;

/** One of our flags as stored. Prepared data would have Active Effects mixed in. */
export function storedFlag(document: { _source: { flags?: unknown } }, name: FlagName): unknown {
  const ours = (document._source.flags as Record<string, unknown> | undefined)?.[MODULE];
  // If our whole scope is invalid, every flag in it reads as invalid.
  return isRecord(ours) ? ours[name] : ours;
}

type KnownPath = "" | FlagName | `${FlagName}.${string}`;

/** A path that is written out must start with one of our flags. */
export const flagPath = <Path extends string>(path: Path & (string extends Path ? unknown : KnownPath)): string =>
  `flags.${MODULE}.${path}`;

interface Updatable {
  update(changes: never, options?: never): Promise<unknown>;
}

/** A document's `update`, whose published types allow neither dotted paths nor deletions. */
export const update = (document: Updatable, changes: Record<string, unknown>, options?: object): Promise<unknown> =>
  document.update(changes as never, options as never);
