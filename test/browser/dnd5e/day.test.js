import { expect, it } from "vitest";
import { wizard } from "../../table/systems/dnd5e/samples.js";
import { seatInBrowser } from "../../support/dnd5e-browser.js";

async function cast(seat, name) {
  await seat.pick(name);
  await seat.confirm();
}

it("an adventuring day under Mana", async () => {
  const { table, uuid, gm, player } = await seatInBrowser(wizard, { ruleset: "mana" });
  const speed = () => player.client.evaluate((id) => fromUuidSync(id).system.attributes.movement.walk, uuid);

  // Morning: a 1st-level spell tires a level 5 wizard moderately, and each save lifts one category.
  await cast(player, "Mage Armor");
  expect([await player.pool(), await speed()]).toEqual([55, 15]);
  await player.client.dice(15, 15);
  for (const expected of [22.5, 30]) {
    await player.click(player.card.getByRole("button", { name: "Catch my breath" }));
    expect(await speed()).toBe(expected);
  }

  // A fight: Fireball is heavy, and a second would be mortal.
  await cast(player, "Fireball");
  expect([await player.pool(), await speed()]).toEqual([50, 7.5]);
  table.resetCounts();
  await cast(player, "Fireball");
  expect(await player.dialog.textContent()).toContain("45% chance");
  await player.click(player.dialog.locator('[data-action="no"]'));
  expect(table.counts).toEqual({ writes: 0, messages: 0 });

  // An hour's walk gives 2 mana and no saves.
  await gm.client.run(() => game.time.advance(3600));
  expect([await player.pool(), await speed()]).toEqual([52, 7.5]);

  // An hour's rest gives 4, and its four saves share one card beside the rest's own.
  const before = await player.messages();
  await player.client.dice(2, 15, 15, 15);
  await player.rest("short");
  expect([await player.pool(), await speed(), (await player.messages()) - before]).toEqual([56, 30, 2]);

  // An unprepared spell is free magic, at double the cost. Sleep fills the pool.
  await cast(player, "Hold Person");
  expect(await gm.pool()).toBe(50);
  await player.rest("long");
  expect([await gm.pool(), await speed()]).toEqual([56, 30]);
  await player.showTab("unslotted");
  expect(await player.client.axe(".unslotted-tab")).toEqual([]);
});

it("an adventuring day under Spell Points", async () => {
  const { table, gm, player } = await seatInBrowser(wizard, { ruleset: "spell-points", generation: 14 });
  const rollButton = player.dialog.locator('[data-action="normal"]');
  const lastFormula = () =>
    player.client.evaluate(() => game.messages.contents.findLast(({ flags }) => flags.dnd5e?.roll).rolls[0].formula);

  await cast(player, "Mage Armor");
  expect(await player.pool()).toBe(44);

  // Both total boosts triple Fireball's 3, and a power boost adds 2.
  await player.pick("Fireball");
  await player.dialog.locator('[data-name="boost"]').selectOption("1");
  for (const extra of ["save", "damage"]) await player.click(player.dialog.locator(`[data-item="${extra}"]`));
  expect(await player.client.axe("dialog .unslotted-cast")).toEqual([]);
  await player.confirm();
  expect(await player.pool()).toBe(33);
  expect(await player.card.locator('[data-action="rollSave"]').textContent()).toContain("17");
  await player.click(player.card.locator('[data-action="rollDamage"]'));
  await player.click(rollButton);
  expect(await lastFormula()).toBe("9d6 + 9");

  // She is caught in her own blast, and defends.
  await player.client.run(() => game.user.update({ character: game.actors.contents[0].id }));
  await player.click(player.card.locator('[data-action="rollSave"]'));
  await player.dialog.getByLabel("Defence").fill("3");
  await player.click(rollButton);
  expect([await lastFormula(), await player.pool()]).toEqual([expect.stringMatching(/\+ 3$/), 30]);

  // Only sleep restores spell points.
  await player.rest("short");
  expect(await gm.pool()).toBe(30);
  table.resetCounts();
  await player.rest("long");
  expect([await gm.pool(), table.counts]).toEqual([45, { writes: 1, messages: 1 }]);
});
