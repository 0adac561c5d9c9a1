import * as fc from "fast-check";
import { expect, it } from "vitest";
import { isUnchanged, snapshotOf } from "./snapshot";

/** From so few parts that two values are often alike, or nearly. */
const { json } = fc.letrec((tie) => ({
  json: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(0, 1, "0", "a", "b", true, null),
    fc.array(tie("json"), { maxLength: 2 }),
    fc.dictionary(fc.constantFrom("0", "a", "b"), tie("json"), { maxKeys: 2 }),
  ),
}));

it("finds a value unchanged exactly when its JSON is the same", () => {
  const property = fc.property(json, json, (before, after) => {
    expect(isUnchanged(structuredClone(before), snapshotOf(before))).toBe(true);
    expect(isUnchanged(after, snapshotOf(before))).toBe(JSON.stringify(before) === JSON.stringify(after));
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});

it("sees a change that is made in place", () => {
  const entry = { live: 1, changes: [{ spend: 2 }] };
  const snapshot = snapshotOf(entry);
  entry.changes[0].spend = 3;
  expect(isUnchanged(entry, snapshot)).toBe(false);
});
