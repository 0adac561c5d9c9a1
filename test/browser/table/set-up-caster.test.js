import { expect, it } from "vitest";
import { setUpCaster } from "../../support/browser.js";

it("gives the player a page, and runs the GM in Node", async () => {
  const { gm, player, join } = await setUpCaster({ system: "dnd5e", generation: 14, spells: [1, 2] });
  await player.castFromSheet("Spell 1");
  await player.pick("Spell 2");
  await player.confirm();
  expect([await player.points(), gm.pool()]).toEqual([22, "22/27"]);
  expect(await player.card.count()).toBe(1);
  expect(await (await (await join("gm", { page: true })).openMenu("worldCheck")).isVisible()).toBe(true);
});
