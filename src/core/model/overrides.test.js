import * as fc from "fast-check";
import { expect, it } from "vitest";
import { setUpCaster } from "../../../test/unit/support/caster.js";
import { RULESETS } from "../rulesets";
import { rulesReaders } from "./house-rules";
import { overridden, overrideFor } from "./overrides";

// prettier-ignore
it.each([
  [[1, 2, 3], [null, 9], [1, 9, 3]],
  [[1, 2, 3], [7, 8], [7, 8]],
  [[[1, 2], [3, 4]], [null, [null, 9]], [[1, 2], [3, 9]]],
  [[[1, 2]], [null, [null, 9]], [[1, 2]]],
  [{ walking: 1, resting: 2 }, { walking: null, sleeping: 3 }, { walking: 1, sleeping: 3 }],
])("%j under %j is %j", (inherited, override, expected) => expect(overridden(inherited, override)).toEqual(expected));

it("what is stored for a list or a table gives that list or table back", () => {
  const list = fc.array(fc.nat(3));
  const table = fc.array(fc.tuple(fc.nat(3), fc.nat(3)));
  const pairs = fc.oneof(fc.tuple(list, list), fc.tuple(table, table));
  const roundTrip = ([inherited, wanted]) => {
    expect(overridden(inherited, overrideFor(inherited, wanted))).toEqual(wanted);
  };
  return fc.assert(fc.property(pairs, roundTrip), { seed: 1, numRuns: 500 });
});

it("an actor's options beat its class's, which beat the world's, place by place", async () => {
  const classOptions = {
    wizard: { "dmg-points": { costs: [null, 20, 21] } },
    priest: { "dmg-points": { maxFormula: "1" } },
  };
  const wizard = await setUpCaster("dmg-points", {}, {}, { classOptions });
  await wizard.profile({ options: { costs: [null, 1] } });
  await wizard.configure({ options: { costs: [null, 10, 11, 12] } });
  expect([...[1, 2, 3].map((level) => wizard.quote(level).cost), wizard.read().max]).toEqual([1, 21, 12, 27]);
});

it("reads the options that format 1 kept in a ruleset's section", () => {
  const castingRanks = [[1, 1, 2, 3, 4]];
  const stored = { format: 1, options: { "mana-check": { tide: 2, style: "die" }, "spell-points": { castingRanks } } };
  expect(rulesReaders(RULESETS, "5e").readRules(stored).options).toEqual({
    common: { tide: 2, castingRanks },
    "mana-check": { style: "die" },
    "spell-points": {},
  });
});
