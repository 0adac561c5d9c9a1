import * as v from "valibot";
import type { Ruleset } from "../model/ruleset";
import { InvalidData, isRecord, openStored, parseStored } from "../model/stored";
import { ledgerSchemas, type Checkpoint, type KeyedEntry } from "./entry";
import { emptyState, fold } from "./fold";
import { upgradeEntry } from "./format-1";
import { startingFrom, type Ledger } from "./ledger";

type KeyedCheckpoint = Checkpoint & { key: string };
type Fragment = Pick<KeyedEntry, "key">;

const outline = v.strictObject({ entries: v.optional(v.unknown()), checkpoints: v.optional(v.unknown()) });

/** Not `localeCompare`: every client must sort alike. */
const byKey = (a: { key: string }, b: { key: string }) => (a.key < b.key ? -1 : 1);
const byReach = (a: KeyedCheckpoint, b: KeyedCheckpoint) =>
  a.upTo - b.upTo || (a.count ?? 0) - (b.count ?? 0) || byKey(a, b);

/** One record of a ledger, with the JSON that it was parsed from, since Foundry changes stored data in place. */
interface Parsed<T> {
  source: string;
  value: T;
}

/** Parses a section, and keeps what it has parsed. It gives the same list for as long as nothing in it changes. */
function sectionReader<T>(name: string, parse: (raw: unknown, key: string, where: string) => T): (raw: unknown) => T[] {
  const known = new Map<string, Parsed<T>>();
  let values: T[] | undefined;
  return (raw = {}) => {
    if (!isRecord(raw)) throw new InvalidData(`ledger.${name}`);
    const keys = Object.keys(raw);
    for (const key of keys) {
      const source = JSON.stringify(raw[key]);
      if (known.has(key) && known.get(key)?.source === source) continue;
      values = undefined;
      known.set(key, { value: parse(raw[key], key, `ledger.${name}.${key}`), source });
    }
    if (known.size > keys.length) {
      values = undefined;
      for (const key of known.keys()) if (!Object.hasOwn(raw, key)) known.delete(key);
    }
    return (values ??= Array.from(known.values(), ({ value }) => value));
  };
}

/** Whether `later` is `earlier` with only more at its end. */
const extendsEntries = (later: KeyedEntry[], earlier: KeyedEntry[]) =>
  earlier.every((entry, index) => entry === later[index]);

/**
 * Makes readers, one for each stored ledger. A reader parses and folds only what has changed since its last call, so a
 * cast costs the same however full the ledger is. It throws `InvalidData`, naming the field.
 */
export function ledgerReaders(rulesets: readonly Ruleset[]): () => (raw: unknown) => Ledger {
  const schemas = ledgerSchemas(rulesets);
  const start = startingFrom(emptyState());

  function arrange(checkpoints: KeyedCheckpoint[], records: (KeyedEntry | Fragment)[], last?: Ledger): Ledger {
    const checkpoint = checkpoints.toSorted(byReach).at(-1) ?? start;
    const counts = (record: KeyedEntry | Fragment): record is KeyedEntry =>
      "seq" in record && (record.seq > checkpoint.upTo || checkpoint.deleted?.includes(record.key) === false);
    const entries = records.filter(counts).sort((a, b) => a.seq - b.seq || byKey(a, b));
    const stale = {
      checkpoints: checkpoints.map(({ key }) => key),
      entries: records.filter((record) => !counts(record)).map(({ key }) => key),
    };
    const folded = last?.checkpoint === checkpoint && extendsEntries(entries, last.entries) ? last : undefined;
    const state = fold(folded?.state ?? checkpoint.state, entries.slice(folded?.entries.length), rulesets);
    return { checkpoint, entries, stale, state };
  }

  return () => {
    const readCheckpoints = sectionReader("checkpoints", (raw, key, where) => ({
      key,
      ...parseStored(schemas.checkpoint, raw, where),
    }));
    const readEntries = sectionReader("entries", (raw, key, where) =>
      isFragment(raw) ? { key } : { key, ...parseStored(schemas.entry, upgradeEntry(raw), where) },
    );
    let last: { checkpoints: unknown; records: unknown; ledger: Ledger } | undefined;
    return (raw) => {
      const stored = parseStored(outline, openStored(raw, "ledger"), "ledger");
      const [checkpoints, records] = [readCheckpoints(stored.checkpoints), readEntries(stored.entries)];
      if (last?.checkpoints !== checkpoints || last.records !== records) {
        last = { checkpoints, records, ledger: arrange(checkpoints, records, last?.ledger) };
      }
      return last.ledger;
    };
  };
}

const LATER_FIELDS = ["live", "refunded", "repaid", "undoBy", "visibility"];

/** What a change to an entry leaves, such as an undo, when it lands just after the entry was folded away. */
const isFragment = (raw: unknown): boolean =>
  isRecord(raw) && Object.keys(raw).every((field) => LATER_FIELDS.includes(field));
