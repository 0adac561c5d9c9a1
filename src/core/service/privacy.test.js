import { expect, it } from "vitest";
import { codeOf, wizardUnder } from "../../../test/unit/service/caster.js";
import { spellOf } from "../../../test/unit/service/memory-table.js";
import { castingOf, summaryOf, timersOf } from "./queries";
import { quote } from "./steps";

const SECRET = spellOf(2, { name: "Hold Person", time: "3 rounds" });

function allShown(user, wizard) {
  const snapshot = user.read(wizard);
  return JSON.stringify([user.history(snapshot), timersOf(snapshot), castingOf(snapshot), summaryOf(snapshot)]);
}

it.each([
  [undefined, ["gm", "player", "partner", "observer"]],
  ["owners", ["gm", "player", "partner"]],
  ["gm", ["gm", "player"]],
  ["blind", ["gm"]],
  ["self", ["player"]],
])("a cast for %s is named to those who saw its card", async (messageMode, expected) => {
  const { table, wizard, player, fight } = wizardUnder("dmg-points", {}, { owners: ["player", "partner"] });
  await fight();
  await player.cast(wizard, SECRET, {}, { messageMode });
  const users = ["gm", "player", "partner", "observer"];
  expect(users.filter((id) => allShown(table.join(id), wizard).includes(SECRET.name))).toEqual(expected);
  expect(wizard.statuses.casting).toBe(messageMode ? undefined : 3);
});

it("an observer is not told which spell a private failed check closed", async () => {
  const { table, wizard, player } = wizardUnder("mana-check", { style: "straight" });
  table.dice(1);
  await player.cast(wizard, SECRET, {}, { messageMode: "gm" });
  expect(JSON.stringify(summaryOf(player.read(wizard)))).toContain(SECRET.name);
  expect(allShown(table.join("observer"), wizard)).not.toContain(SECRET.name);
  const refusals = [player, table.join("observer")].map((user) => codeOf(quote(user.read(wizard), SECRET)));
  expect(refusals).toEqual(["closed", undefined]);
});

it("a GM can undo a cast that they did not see, and an observer has no row for it", async () => {
  const { table, wizard, gm, player } = wizardUnder("dmg-points");
  await player.cast(wizard, SECRET, {}, { messageMode: "self" });
  const rows = (user) => user.history(user.read(wizard));
  expect(rows(gm)).toMatchObject([{ hidden: true, details: [], canUndo: true }]);
  expect(rows(table.join("observer"))).toEqual([]);
});

it("follows a card that is hidden and then revealed", async () => {
  const { table, wizard, gm, player } = wizardUnder("dmg-points");
  const { key } = await player.cast(wizard, SECRET);
  const seen = [];
  for (const visibility of ["gm", undefined]) {
    await gm.setVisibility(wizard, key, visibility);
    seen.push(allShown(table.join("observer"), wizard).includes(SECRET.name));
  }
  expect(seen).toEqual([false, true]);
});
