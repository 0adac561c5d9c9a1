import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { append } from "./ledger";
import { ledgerReaders } from "./reader";
import { undoable } from "./undo";
import { RULESETS } from "../rulesets";

const newReader = ledgerReaders(RULESETS);
const read = newReader();
const spentOf = (stored) => read(stored).state.rulesets["dmg-points"]?.spent ?? 0;
const spending = (spend, more) => ({
  at: 0,
  by: "pat",
  rules: "dmg-points",
  kind: "spend",
  changes: [{ spend }],
  ...more,
});
const patchFor = (stored, key, draft) => append(read(stored), key, draft, `c${key}`, RULESETS);

/** Merges a patch as Foundry would. */
function written(stored, { entries, checkpoints, remove = [] }) {
  const next = { entries: { ...stored.entries }, checkpoints: { ...stored.checkpoints, ...checkpoints } };
  for (const [key, entry] of Object.entries(entries)) next.entries[key] = { ...next.entries[key], ...entry };
  for (const [part, key] of remove.map((path) => path.split("."))) delete next[part][key];
  return next;
}

function after(count, stored = {}, prefix = "k") {
  for (let step = 0; step < count; step++) stored = written(stored, patchFor(stored, `${prefix}${step}`, spending(1)));
  return stored;
}

describe("checkpoints", () => {
  it("fold all but 100 entries once there are 150, and delete what they replace", () => {
    const sizes = (stored) => [Object.keys(stored.entries).length, Object.keys(stored.checkpoints).length];
    expect(sizes(after(150))).toEqual([150, 0]);
    expect(sizes(after(151))).toEqual([101, 1]);
    expect([sizes(after(201)), spentOf(after(201))]).toEqual([[101, 1], 201]);
  });

  it("keep a write that arrives 100 steps late", () => {
    const start = after(50);
    const late = patchFor(start, "late", spending(1000));
    expect(spentOf(written(after(101, start, "m"), late))).toBe(50 + 101 + 1000);
  });

  it("ignore, and later clear away, an undo that lands after its entry was folded", () => {
    const stored = written(after(151), { entries: { k0: { live: 0 } } });
    expect(spentOf(stored)).toBe(151);
    expect(after(50, stored, "m").entries).not.toHaveProperty("k0");
  });

  it("made by clients at the same moment lose nothing, in whatever order they land", () => {
    const start = after(150);
    const patches = ["a", "b", "c"].map((key, index) => patchFor(start, key, spending(10 ** (index + 3))));
    fc.assert(
      fc.property(fc.shuffledSubarray(patches, { minLength: 3 }), (order) => {
        expect(spentOf(order.reduce(written, start))).toBe(111_150);
      }),
      { seed: 7, numRuns: 20 },
    );
  });
});

it("orders entries by seq and then key, never by the clock", () => {
  const entry = (seq, at, change) => ({ ...spending(0, { at, changes: [change] }), seq, live: 1 });
  const entries = { z: entry(1, 900, { spend: 5 }), b: entry(2, 0, { spend: 2 }), a: entry(2, 50, { refill: true }) };
  expect(spentOf({ entries })).toBe(2);
});

it("a reader that has seen earlier versions gives what a fresh one does, even when data changes in place", () => {
  const edit = fc.record({
    key: fc.constantFrom(..."abcdef"),
    seq: fc.integer({ min: 1, max: 6 }),
    spend: fc.nat(9),
    live: fc.nat(1),
    gone: fc.boolean(),
  });
  fc.assert(
    fc.property(fc.array(edit, { maxLength: 30 }), (edits) => {
      const [stored, reader] = [{ entries: {} }, newReader()];
      for (const { key, seq, spend, live, gone } of edits) {
        const entry = Object.assign((stored.entries[key] ??= spending(0)), { seq, live });
        Object.assign(entry.changes[0], spend > 6 ? { refill: true } : { spend });
        if (gone && spend === 0) delete stored.entries[key];
        expect(reader(stored)).toEqual(newReader()(stored));
      }
    }),
    { seed: 11, numRuns: 50 },
  );
});

describe("undo", () => {
  const [pat, gm] = [
    { id: "pat", gm: false },
    { id: "gm", gm: true },
  ];
  const why = (stored, key, user) => undoable(read(stored), key, user).refusal?.code;

  it("reaches back 50 steps for a GM, and one for a player", () => {
    const stored = after(60);
    expect([why(stored, "k10", gm), why(stored, "k9", gm)]).toEqual([undefined, "refusal.tooOld"]);
    expect([why(stored, "k59", pat), why(stored, "k58", pat)]).toEqual([undefined, "refusal.notLatest"]);
  });

  it("does not let a player work back through a day, or undo the GM", () => {
    const undone = written(after(2), { entries: { k1: { live: 0 } } });
    expect(why(undone, "k0", pat)).toBe("refusal.notLatest");
    const edited = written({}, patchFor({}, "edit", spending(1, { by: "gm" })));
    expect(why(edited, "edit", pat)).toBe("refusal.notLatest");
  });
});

it.each([
  [
    { format: 2, anything: true },
    { path: "ledger.format", newer: true },
  ],
  [{ entries: [] }, { path: "ledger.entries", newer: false }],
  [{ entries: { a: { ...spending(-1), seq: 1, live: 1 } } }, { path: "ledger.entries.a.changes.0.spend" }],
  [{ entries: { a: { ...spending(1), live: 1 } } }, { path: "ledger.entries.a.seq" }],
  [{ entries: { a: { ...spending(1), seq: 1, live: 1, rules: "candles" } } }, { path: "ledger.entries.a.rules" }],
])("names the field of unreadable data: %j", (stored, error) => {
  expect(() => read(stored)).toThrow(expect.objectContaining(error));
});
