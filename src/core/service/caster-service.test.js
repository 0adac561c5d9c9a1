import { expect, it } from "vitest";
import { memoryTable, spellOf } from "../../../test/unit/service/memory-table.js";
import { poolsOf } from "./queries";

it("charges a cast in one write and posts one card", async () => {
  const table = memoryTable({ rules: { ruleset: "dmg-points" } });
  const wizard = table.addActor();
  await table.player.cast(wizard, spellOf(3));
  expect(poolsOf(table.gm.read(wizard))[0]).toMatchObject({ value: 22, max: 27 });
  expect([table.counts.writes, table.cards.length]).toEqual([1, 1]);
});
