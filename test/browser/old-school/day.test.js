import { expect, it } from "vitest";
import { setUpCaster } from "../../support/browser.js";
import { samples as ars } from "../../table/systems/ars/samples.js";
import { samples as ose } from "../../table/systems/ose/samples.js";

const plainSpell = (name, level, damage) => ({
  name,
  type: "spell",
  system: { level, time: "3", prepared: true, damage },
});
const plainWizard = {
  name: "Wren Ashdown",
  type: "character",
  system: { class: "wizard", level: 5, abilities: { int: 16 }, hp: { value: 14, max: 14 } },
  items: [plainSpell("Ember Darts", 1, "2d4"), plainSpell("Cinder Burst", 3, "(@level)d6")],
};

const eventually = (read) => expect.poll(read, { timeout: 15_000 });

async function openFromHeader(player, sheet) {
  await sheet.locator("[data-action=toggleControls]").click();
  await player.page.getByRole("button", { name: "Unslotted" }).click();
  return player.page.locator(".unslotted-window");
}

/** How a player reaches our tab, casts in the system's own way, and rests. All three wizards are of level 5. */
const SYSTEMS = [
  {
    system: "ose",
    generation: 14,
    data: ose[0],
    intelligence: 2,
    async openTab(_player, sheet) {
      await sheet.locator("nav [data-tab=unslotted]").click();
      return sheet;
    },
    async cast(sheet, name) {
      await sheet.locator("nav [data-tab=spells]").click();
      await sheet.locator(".item-entry", { hasText: name }).locator(".item-image").click();
      await sheet.locator("nav [data-tab=unslotted]").dispatchEvent("click");
    },
  },
  {
    system: "ars",
    generation: 14,
    data: { ...ars[0], flags: { unslotted: { profile: { school: "" } } } },
    intelligence: 3,
    openTab: openFromHeader,
    cast: (sheet, name) => sheet.getByRole("button", { name }).click(),
    rest: (sheet) => sheet.getByRole("button", { name: "Rest" }).dispatchEvent("click"),
  },
  { system: "plain", generation: 14, data: plainWizard, intelligence: 2, openTab: openFromHeader },
];

it.each(SYSTEMS)(
  "a wizard's day on $system",
  { timeout: 120_000 },
  async ({ system, generation, data, intelligence, ...ways }) => {
    const viewport = { width: 1280, height: 720 };
    const { table, gm, player } = await setUpCaster({
      system,
      generation,
      data,
      ruleset: "mana",
      shell: false,
      viewport,
    });
    const full = 4 + 4 * 8 + 5 * intelligence;

    const sheet = await player.openSheet();
    await player.run((actor) => void actor.sheet.setPosition({ left: 10, top: 10 }));
    const tab = (await ways.openTab(player, sheet)).locator(".unslotted-tab");
    const dialog = player.page.locator(".unslotted-cast-dialog");
    const expectPool = (points) =>
      eventually(() => tab.locator("[data-unslotted-action=pool]").inputValue()).toBe(String(points));
    const fromList = (name) => tab.locator(".unslotted-spell", { hasText: name }).click();
    async function confirmCast() {
      await dialog.locator("button[data-action=cast]").click();
      await table.settle();
      for (const done of await player.page.locator(".ars-card [data-action=done]").all()) await done.click();
    }
    await expectPool(full);

    // Morning: a small spell, which the GM takes back.
    await (ways.cast ? ways.cast(sheet, "Ember Darts") : fromList("Ember Darts"));
    await confirmCast();
    await expectPool(full - 1);
    await gm.undo();
    await expectPool(full);

    // Noon: the best spell leaves heavy fatigue, and a breather eases it.
    await fromList("Cinder Burst");
    await eventually(() => dialog.textContent()).toMatch(/heav/i);
    await player.client.screenshot(`${system}-dialog`);
    await confirmCast();
    await expectPool(full - 5);
    expect(await tab.locator(".unslotted-fatigue").textContent()).toMatch(/heav/i);
    await player.client.screenshot(`${system}-tired`);
    expect(await player.client.axe(".unslotted-tab")).toEqual([]);
    await player.client.dice(20);
    await tab.locator("[data-name=catchBreath]").click();
    await eventually(() => tab.locator(".unslotted-fatigue").textContent()).toMatch(/moderate/i);

    // Night.
    await player.client.dice(20, 20);
    await (ways.rest ? ways.rest(sheet) : tab.getByRole("button", { name: "Long rest" }).click());
    await expectPool(full);
    await eventually(() => tab.locator(".unslotted-fatigue").count()).toBe(0);

    // The next day, under Spell Points: +1 on each of five dice, for twice the cost.
    await gm.configure({
      ruleset: "spell-points",
      options: { levelUp: "max", weaponMastery: true, castingMastery: true },
    });
    await fromList("Cinder Burst");
    await dialog.locator("input[data-item=damage]").check();
    await player.client.dice(2, 2, 2, 2, 2);
    await confirmCast();
    await expectPool(30 + 5 * 2 - 6);
    expect(await player.card.locator(".dice-total").textContent()).toBe("15");

    await tab.getByRole("tab", { name: "Mastery" }).click();
    await tab.getByLabel("Weapon", { exact: true }).fill("Dagger");
    await player.page.keyboard.press("Enter");
    await eventually(() => tab.locator(".mastery-weapon").textContent()).toMatch(/Dagger\s+Proficient/);
    await tab.locator(".mastery-casting").scrollIntoViewIfNeeded();
    await player.client.screenshot(`${system}-mastery`);
    expect(await player.client.axe(".unslotted-tab")).toEqual([]);
  },
);
