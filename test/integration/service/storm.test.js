import { expect, it } from "vitest";
import { ACTIONS, storm } from "../../unit/service/storm.js";

it.each([1, 2, 3, 4])("holds for 10,000 actions on seed %i", { timeout: 300_000 }, async (seed) => {
  const done = await storm({ seed, actions: 10_000 });
  const kinds = [...Object.keys(ACTIONS), "refusedWrite", "lostWrite", "lostCard"];
  expect(kinds.filter((kind) => !(done[kind] >= 20))).toEqual([]);
});
