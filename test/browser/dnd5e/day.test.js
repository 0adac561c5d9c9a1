import { describe, expect, it } from "vitest";
import { setUpOn, VERSIONS } from "./set-up.js";

async function cast(user, name) {
  await user.pick(name);
  await user.confirm();
}

async function rest(user, kind) {
  await user.click(user.sheet.locator(`[data-action="rest"][data-type="${kind}"]`));
  await user.click(user.dialog.locator('button[type="submit"]'));
}

/** What the bar on the sheet shows. */
const pool = async ({ sheet }) => Number(await sheet.locator(".sidebar .unslotted-pool input").inputValue());

const UNDO = '[data-unslotted-action="undo"]';

describe.each(VERSIONS)("an adventuring day on dnd5e $systemVersion", (version) => {
  const setUp = setUpOn(version);

  it("under Mana", async () => {
    const { table, gm, player } = await setUp({ ruleset: "mana" });
    const speed = () => player.run(({ system }) => system.attributes.movement.walk);

    // Morning: a 1st-level spell tires a level 5 wizard moderately, and each save lifts one category.
    await cast(player, "Mage Armor");
    expect([await pool(player), await speed()]).toEqual([55, 15]);
    await player.client.dice(15, 15);
    for (const expected of [22.5, 30]) {
      await player.click(player.card.getByRole("button", { name: "Catch my breath" }));
      expect(await speed()).toBe(expected);
    }

    // A fight: Fireball is heavy, and a second would be mortal.
    await cast(player, "Fireball");
    expect([await pool(player), await speed()]).toEqual([50, 7.5]);
    table.resetCounts();
    await cast(player, "Fireball");
    expect(await player.dialog.textContent()).toContain("45%");
    await player.click(player.dialog.locator('[data-action="no"]'));
    expect(table.counts).toEqual({ writes: 0, messages: 0 });

    // An hour's walk gives 2 mana and no saves.
    await gm.advance(3600);
    expect([await pool(player), await speed()]).toEqual([52, 7.5]);

    // An hour's rest gives 4, and four saves.
    await player.client.dice(2, 15, 15, 15);
    await rest(player, "short");
    expect([await pool(player), await speed(), await player.client.diceLeft()]).toEqual([56, 30, 0]);

    // An unprepared spell is free magic, at double the cost. Sleep fills the pool.
    await cast(player, "Hold Person");
    expect(gm.points()).toBe(50);
    await rest(player, "long");
    expect([gm.points(), await speed()]).toEqual([56, 30]);
    await player.showTab("unslotted");
    expect(await player.client.axe(".unslotted-tab")).toEqual([]);
  });

  it("under Spell Points", async () => {
    const { table, gm, player } = await setUp({ ruleset: "spell-points" });
    const roll = async () => {
      await player.click(player.dialog.locator('[data-action="normal"]'));
      return player.run(() => game.messages.contents.findLast(({ isRoll }) => isRoll).rolls[0].formula);
    };

    await cast(player, "Mage Armor");
    expect(await pool(player)).toBe(44);

    // Both total boosts triple Fireball's 3, and a power boost adds 2.
    await player.pick("Fireball");
    await player.dialog.locator('input[data-name="boost"]').fill("1");
    await player.page.keyboard.press("Tab");
    for (const extra of ["save", "damage"]) await player.click(player.dialog.locator(`[data-item="${extra}"]`));
    expect(await player.client.axe("dialog .unslotted-cast")).toEqual([]);
    await player.confirm();
    expect(await pool(player)).toBe(33);
    const card = player.page.locator("#chat .chat-message", { hasText: "Fireball" }).first();
    expect(await card.locator('[data-action="rollSave"]').textContent()).toContain("17");
    await player.click(card.locator('[data-action="rollDamage"]'));
    expect(await roll()).toBe("9d6 + 9");

    // She is caught in her own blast, and defends.
    await player.run(({ id }) => game.user.update({ character: id }));
    await player.click(card.locator('[data-action="rollSave"]'));
    await player.dialog.getByLabel("Defence").fill("3");
    expect([await roll(), await pool(player)]).toEqual([expect.stringMatching(/\+ 3$/), 30]);

    // Only sleep restores spell points.
    await rest(player, "short");
    expect(gm.points()).toBe(30);
    table.resetCounts();
    await rest(player, "long");
    expect([gm.points(), table.counts]).toEqual([45, { writes: 1, messages: 1 }]);
  });

  it("under DMG Points and Mana Checks, with a slip and a failure that are taken back", async () => {
    const { table, uuid, gm, player } = await setUp({ pages: ["gm", "player"] });
    await cast(player, "Fireball");
    expect([await pool(player), table.source(uuid).system.spells.spell3.value]).toEqual([22, 2]);
    await player.click(player.card.locator(UNDO));
    expect(await pool(player)).toBe(27);

    await gm.configure({ ruleset: "mana-check" });
    const closed = () => player.sheet.locator('[data-item-name="Shield"] .unslotted-tag.is-closed').count();
    await player.pick("Mage Armor");
    expect(await player.dialog.textContent()).toContain("91%");
    await player.client.dice(3, 6);
    table.resetCounts();
    await player.confirm();
    expect([table.counts, await closed()]).toEqual([{ writes: 1, messages: 1 }, 1]);
    expect(await player.card.getByRole("button", { name: /undo|refund/i }).count()).toBe(0);
    await gm.click(gm.card.locator(UNDO));
    expect(await closed()).toBe(0);
  });
});
