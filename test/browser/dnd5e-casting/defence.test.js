import { expect, it } from "vitest";
import { wizard } from "../../integration/dnd5e-casting/dnd5e.js";
import { setUpCaster } from "../../support/browser.js";

it("the saving throw's dialog stays open when Defence is given too much", async () => {
  const { table, player } = await setUpCaster({
    system: "dnd5e",
    generation: 14,
    ruleset: "spell-points",
    data: wizard(),
  });
  const before = await player.points();
  await player.run((actor) => void actor.rollSavingThrow({ ability: "dex" }));
  const roll = async (points) => {
    await player.dialog.getByLabel("Defence").fill(points);
    await player.click(player.dialog.locator('[data-action="normal"]'));
  };
  await roll("9");
  expect([await player.dialog.isVisible(), table.messages]).toEqual([true, []]);
  await roll("4");
  expect(before - (await player.points())).toBe(4);
});
