import { expect, it } from "vitest";
import { codeOf, wizardUnder } from "../../../test/unit/service/caster.js";
import { spellOf } from "../../../test/unit/service/memory-table.js";
import { entryStatus } from "./queries";

it("a player who misclicks twice can undo twice, the later first", async () => {
  const { wizard, player, cast, points } = wizardUnder("dmg-points");
  const [first, second] = [await cast(1), await cast(3)];
  const tried = [];
  for (const { key } of [first, second, first]) tried.push(codeOf(await player.undo(wizard, key)));
  expect([tried, points()]).toEqual([["notLatest", undefined, undefined], 27]);
});

it.each([
  ["the GM's long rest", ({ gm, wizard }) => gm.rest(wizard, { kind: "long" }), "undoTooLate"],
  ["ten minutes", ({ table }) => (table.now += 600), "undoTooLate"],
  ["just under ten minutes", ({ table }) => (table.now += 599), undefined],
  ["a roll from its card", ({ player, wizard }, key) => player.markRolled(wizard, key), "rolled"],
  ["a round that the tracker counted", ({ player, wizard }) => player.perform(wizard, [ROUND]), undefined],
])("after %s", async (_what, happen, code) => {
  const caster = wizardUnder("dmg-points");
  const { wizard, gm, player, cast } = caster;
  const { key } = await cast(3);
  await happen(caster, key);
  expect(codeOf(await player.undo(wizard, key))).toBe(code);
  expect(codeOf(await gm.undo(wizard, key))).toBe(code ? undefined : "alreadyUndone");
});

const ROUND = { action: "round", automatic: true };

it("a player cannot undo a rest whose saves they have seen", async () => {
  const { wizard, player, cast } = wizardUnder("mana");
  await cast(3);
  expect(codeOf(await player.undo(wizard, (await player.rest(wizard, { kind: "short" })).key))).toBe("rolled");
});

it("a system's rest offers no Undo on its card, and the GM's undo says what stays", async () => {
  const { table, wizard, gm, player, cast, points } = wizardUnder("dmg-points");
  await cast(3);
  const rest = player.buildRestEntry(wizard, { kind: "long" });
  await player.confirmSaved(wizard, rest, await player.save(wizard, rest));
  expect([gm, player].map((user) => entryStatus(user.read(wizard), rest.key).canUndo)).toEqual([false, false]);
  expect(codeOf(await player.undo(wizard, rest.key))).toBe("systemRest");
  await gm.undo(wizard, rest.key);
  expect([points(), table.cards.at(-1).kept]).toEqual([22, [{ code: "card.kept.rest" }]]);
});

it("the card names what the system could not take back", async () => {
  const { table, wizard, gm } = wizardUnder("dmg-points");
  const user = table.join("player", { system: { ...gm.ports.system, undo: async () => [{ code: "lost" }] } });
  await user.undo(wizard, (await user.cast(wizard, spellOf(1))).key);
  expect(table.cards).toMatchObject([{ undone: true, kept: [{ code: "lost" }] }]);
});
