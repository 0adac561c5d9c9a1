import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { patched } from "../../../test/unit/service/memory-table.js";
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
  ruleset: "dmg-points",
  kind: "spend",
  changes: [{ spend }],
  ...more,
});
const patchFor = (stored, key, draft) => append(read(stored), key, draft, `c${key}`, RULESETS);

function after(count, stored = {}, prefix = "k") {
  for (let step = 0; step < count; step++) stored = patched(stored, patchFor(stored, `${prefix}${step}`, spending(1)));
  return stored;
}

describe("checkpoints", () => {
  it("fold all but 100 entries once there are 150, and delete what they replace", () => {
    const sizes = (stored) => [Object.keys(stored.entries).length, Object.keys(stored.checkpoints).length];
    expect(sizes(after(150))).toEqual([150, 0]);
    expect(sizes(after(151))).toEqual([101, 1]);
    expect([sizes(after(201)), spentOf(after(201))]).toEqual([[101, 1], 201]);
  });

  it.each([101, 400])("count a write that arrives %i steps late, once", (steps) => {
    const start = after(50);
    const landed = patched(after(steps, start, "m"), patchFor(start, "late", spending(1000)));
    expect([spentOf(landed), spentOf(after(120, landed, "n"))]).toEqual([1050 + steps, 1170 + steps]);
  });

  it("do not count again what an old copy of the actor puts back", () => {
    const copy = after(149);
    expect(spentOf(patched(after(2, copy, "m"), copy))).toBe(151);
  });

  it("lose no write, however late any of them lands", () => {
    const delays = fc.array(fc.oneof({ arbitrary: fc.nat(3), weight: 9 }, { arbitrary: fc.nat(200), weight: 1 }), {
      minLength: 320,
      maxLength: 320,
    });
    fc.assert(
      fc.property(delays, (delays) => {
        let [stored, flying] = [{}, []];
        const land = (step) => {
          for (const { patch } of flying.filter(({ due }) => due <= step)) stored = patched(stored, patch);
          flying = flying.filter(({ due }) => due > step);
        };
        for (const [step, delay] of delays.entries()) {
          flying.push({ due: step + delay, patch: patchFor(stored, `k${step}`, spending(1)) });
          land(step);
        }
        land(Infinity);
        expect(spentOf(stored)).toBe(delays.length);
      }),
      { seed: 3, numRuns: 8 },
    );
  });

  it("ignore, and later clear away, an undo that lands after its entry was folded", () => {
    const stored = patched(after(151), { entries: { k0: { live: 0 } } });
    expect(spentOf(stored)).toBe(151);
    expect(after(50, stored, "m").entries).not.toHaveProperty("k0");
  });

  it("made by clients at the same moment lose nothing, in whatever order they land", () => {
    const start = after(150);
    const patches = ["a", "b", "c"].map((key, index) => patchFor(start, key, spending(10 ** (index + 3))));
    fc.assert(
      fc.property(fc.shuffledSubarray(patches, { minLength: 3 }), (order) => {
        expect(spentOf(order.reduce(patched, start))).toBe(111_150);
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
  const why = (stored, key, user) => undoable(read(stored), key, user, 0).refusal?.code;

  it("reaches back 50 steps for a GM, and one for a player", () => {
    const stored = after(60);
    expect([why(stored, "k10", gm), why(stored, "k9", gm)]).toEqual([undefined, "refusal.tooOld"]);
    expect([why(stored, "k59", pat), why(stored, "k58", pat)]).toEqual([undefined, "refusal.notLatest"]);
  });

  it("lets a player undo the latest that still stands, and nothing of the GM's", () => {
    const undone = patched(after(2), { entries: { k1: { live: 0 } } });
    expect(why(undone, "k0", pat)).toBeUndefined();
    const edited = patched({}, patchFor({}, "edit", spending(1, { by: "gm" })));
    expect(why(edited, "edit", pat)).toBe("refusal.notLatest");
  });
});

it.each([
  [
    { format: 3, anything: true },
    { path: "ledger.format", newer: true },
  ],
  [{ entries: [] }, { path: "ledger.entries", newer: false }],
  [{ entries: { a: { ...spending(-1), seq: 1, live: 1 } } }, { path: "ledger.entries.a.changes.0.spend" }],
  [{ entries: { a: { ...spending(1), live: 1 } } }, { path: "ledger.entries.a.seq" }],
  [{ entries: { a: { ...spending(1), seq: 1, live: 1, ruleset: "candles" } } }, { path: "ledger.entries.a.ruleset" }],
])("names the field of unreadable data: %j", (stored, error) => {
  expect(() => read(stored)).toThrow(expect.objectContaining(error));
});

it("reads an entry of format 1, and takes its cast for a private one", () => {
  const old = { seq: 1, live: 1, at: 0, by: "pat", rules: "mana", rolled: true, changes: [{ spend: 3 }] };
  const extras = { terms: { fighting: true }, toll: { hp: 4 }, repaid: false, host: { item: {} } };
  expect(read({ format: 1, entries: { a: { ...old, ...extras } } }).entries).toEqual([
    {
      ...{ key: "a", seq: 1, live: 1, at: 0, by: "pat", kind: "cast", ruleset: "mana", changes: [{ spend: 3 }] },
      ...{ permanent: { fighting: true }, actorCost: { hp: 4 }, refunded: false, systemData: { item: {} } },
      ...{ undoBy: "gm", visibility: "owners" },
    },
  ]);
});
