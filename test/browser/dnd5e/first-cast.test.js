import { describe, expect, it } from "vitest";
import { hasShared } from "../../table/browser.js";
import { wizard } from "../../table/systems/dnd5e/samples.js";
import { seatInBrowser } from "../../support/dnd5e-browser.js";
import { exported } from "../../support/dnd5e.js";

/** dnd5e's own level 5 wizard has Intelligence 19, and the sample that stands in for her has 18. */
const [caster, extraPerLevel] = hasShared ? [exported("actors24/premades/level-5/zanna.json"), 1] : [wizard, 0];

describe.each([13, 14])(`${caster.name} casts Mage Armor from her sheet on v%i`, (generation) => {
  async function castAsPlayer(ruleset) {
    const seated = await seatInBrowser(caster, { ruleset, generation });
    await seated.player.pick("Mage Armor");
    return seated;
  }

  it.each([
    ["mana", 56 + 5 * extraPerLevel, 1],
    ["spell-points", 45 + 5 * extraPerLevel, 1],
    ["dmg-points", 27, 2],
  ])("under %s, from %i points for %i", async (ruleset, max, cost) => {
    const { table, uuid, gm, player } = await castAsPlayer(ruleset);
    expect(await player.dialog.locator("option:checked").first().textContent()).toContain(`${max - cost}`);
    await player.confirm();
    for (const seat of [player, gm]) {
      expect(await seat.card.textContent()).toContain(`Spent ${cost} `);
      expect([await seat.pool(), await seat.messages()]).toEqual([max - cost, 1]);
    }
    expect(table.source(uuid).system.spells.spell1.value).toBe(4);

    await gm.click(gm.card.getByRole("button", { name: "Undo" }));
    for (const seat of [player, gm]) {
      expect(await seat.card.textContent()).toContain("Undone");
      expect(await seat.pool()).toBe(max);
    }
  });

  it("under mana-check, and fails the check", async () => {
    const { table, gm, player } = await castAsPlayer("mana-check");
    const closed = (seat) => seat.tab.locator(".unslotted-gates .is-closed").count();
    expect(await player.dialog.textContent()).toContain("91%");
    await player.client.dice(3, 6);
    await player.confirm();
    expect(table.counts).toEqual({ writes: 1, messages: 1 });
    for (const seat of [player, gm]) {
      expect(await seat.card.textContent()).toContain("Closed until a long rest");
      expect(await closed(seat)).toBe(1);
    }
    expect(await player.card.getByRole("button", { name: /undo|refund/i }).count()).toBe(0);

    await gm.click(gm.card.getByRole("button", { name: "Undo" }));
    expect([await closed(player), await closed(gm)]).toEqual([0, 0]);
  });
});
