import { expect, it } from "vitest";
import { setUpCaster } from "../../support/node.js";

async function openDialog(user, spell) {
  await user.settled(void user.api.cast(user.actor, spell, {}, { dialog: true }));
  const fields = () => [...user.client.document.querySelectorAll(".unslotted-cast input")];
  return () => fields().map(({ dataset }) => dataset.item ?? dataset.name);
}

it("offers a refused spell only what lifts the refusal", async () => {
  const spells = [{ level: 2, time: "2", learned: false, prepared: false }];
  const { player } = await setUpCaster({ dom: true, ruleset: "spell-points", spells });
  const offered = await openDialog(player, "Spell 2");
  expect(offered()).toEqual(["readMagic", "free"]);
  await player.fill("[data-name=readMagic]", true);
  expect(offered()).toContain("boost");
});

it.each([
  ["above the highest level", { spells: [6] }],
  ["that the GM keeps it from", { spells: [1], options: { playersNoCost: false } }],
])("keeps No cost from a player's spell %s, and not from the GM", async (_title, options) => {
  const { gm, player } = await setUpCaster({ dom: true, ...options });
  const spell = `Spell ${options.spells[0]}`;
  expect([(await openDialog(player, spell))(), (await openDialog(gm, spell))()]).toEqual([[], ["free"]]);
});

it("opens once for a spell, however often it is asked for", async () => {
  const { player } = await setUpCaster({ dom: true, spells: [1] });
  await openDialog(player, "Spell 1");
  await openDialog(player, "Spell 1");
  await player.click("dialog [data-action=cast]");
  expect([player.points(), player.find("dialog")]).toEqual([25, null]);
});
