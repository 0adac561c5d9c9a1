import { describe, expect, it } from "vitest";
import { openTable } from "../../table/browser.js";

const SPELLS = [
  { name: "Sleep", level: 1, time: "1", school: "Enchantment" },
  { name: "Web", level: 2, time: "2", school: "Evocation", prepared: false },
  { name: "Fireball", level: 3, time: "3", school: "Evocation" },
];

/** A level 5 wizard with 36 mana, whose player and GM both have its window open. */
async function seated(options = {}) {
  const table = await openTable({ shell: false });
  const [gm, player] = [await table.join("gm"), await table.join("player")];
  await gm.run((options) => game.modules.get("unslotted").api.configure({ options }), { levelUp: "max", ...options });
  const uuid = await gm.addCaster({ class: "wizard", level: 5 }, { owner: "player" });
  await gm.run(
    async (uuid, spells) => {
      for (const spell of spells) await standIn.driver.addSpell(fromUuidSync(uuid), spell);
    },
    uuid,
    SPELLS,
  );
  const seat = async (client) => {
    await client.run((uuid) => game.modules.get("unslotted").api.open(fromUuidSync(uuid)), uuid);
    const tab = client.page.locator(".unslotted-tab");
    const press = async (name, within = tab) => {
      await within.getByRole("button", { name }).first().click();
      await table.settle();
    };
    const dialog = client.page.locator("dialog");
    return { client, tab, dialog, press, pool: tab.getByRole("textbox", { name: /^Mana/ }) };
  };
  return { table, gm: await seat(gm), player: await seat(player) };
}

describe("the pool on the tab", () => {
  it("takes 12, +5 and -5, and says so when it is given anything else", async () => {
    const { table, gm, player } = await seated();
    const seen = [];
    for (const typed of ["12", "+5", "- 5", "-99", "999", "lots"]) {
      await player.pool.click();
      await player.client.page.keyboard.type(`${typed}\n`);
      await table.settle();
      await player.pool.blur();
      seen.push(await gm.pool.inputValue());
    }
    expect(seen).toEqual(["12", "17", "12", "0", "36", "36"]);
    expect(await player.client.notifications()).toMatchObject([{ message: expect.stringContaining("lots") }]);
    expect(await gm.tab.locator(".unslotted-history li").count()).toBe(5);
    expect(table.messages).toEqual([]);
  });

  it("keeps up with the clock, and keeps what is being typed", async () => {
    const { table, gm, player } = await seated();
    await gm.pool.fill("20");
    await gm.pool.press("Enter");
    await table.settle();
    expect(await player.tab.locator(".unslotted-facts").innerText()).toMatch(/2 an hour\s+Full in\s+8 hours/);
    await player.pool.fill("+1");
    await gm.client.run(() => game.time.advance(3600));
    expect(await player.tab.locator(".unslotted-facts").innerText()).toContain("7 hours");
    await player.pool.press("Tab");
    await table.settle();
    expect(await gm.pool.inputValue()).toBe("23");
  });
});

describe("our cast dialog", () => {
  it("follows the options, says why one is not available, and costs nothing to close", async () => {
    const { table, player } = await seated();
    await player.press(/^Fireball/);
    await player.dialog.getByLabel("Boost").selectOption("2");
    await player.dialog.getByLabel("Prolonged").check();
    const facts = await player.dialog.locator(".unslotted-facts").innerText();
    expect(facts).toMatch(/9 mana\s+Left after\s+27 of 36\s+Casting time\s+3 rounds[^]*caster level 7[^]*Heavy/);
    table.resetCounts();
    await player.client.page.keyboard.press("Escape");
    await player.dialog.waitFor({ state: "detached" });
    await player.press(/^Web/);
    expect(await player.dialog.getByLabel("Boost").isDisabled()).toBe(true);
    expect(await player.dialog.innerText()).toContain("Only for an attuned spell.");
    expect(table.counts).toEqual({ writes: 0, messages: 0 });
  });

  it("remembers a spell's limitations and not its boost", async () => {
    const { player } = await seated({ fatigue: false });
    await player.press(/^Fireball/);
    await player.dialog.getByLabel("Boost").selectOption("1");
    await player.dialog.getByLabel("Special condition").check();
    await player.dialog.getByLabel("The condition").fill("<b>by the hearth</b>");
    await player.press("Cast", player.dialog);
    expect(await player.client.page.locator(".unslotted-card").innerText()).toContain(
      "Condition: <b>by the hearth</b>",
    );
    await player.dialog.waitFor({ state: "detached" });
    await player.press(/^Fireball/);
    expect(await player.dialog.getByLabel("The condition").inputValue()).toBe("<b>by the hearth</b>");
    expect(await player.dialog.getByLabel("Boost").inputValue()).toBe("0");
  });
});

it("a card offers a breath and an undo while it is the newest, and is struck through for everyone", async () => {
  const { gm, player } = await seated();
  const cards = (seat) => seat.client.page.locator(".unslotted-card");
  const buttons = async (seat) =>
    (await cards(seat).first().getByRole("button").allInnerTexts()).map((text) => text.trim());
  await player.press(/^Sleep/);
  await player.press("Cast", player.dialog);
  expect(await buttons(player)).toEqual(["Catch my breath (1 round)", "Undo"]);
  await player.client.dice(20);
  await player.press("Catch my breath", cards(player));
  expect([await buttons(player), await buttons(gm)]).toEqual([[], ["Undo"]]);
  await gm.press("Undo", cards(gm));
  expect(await cards(player).first().locator(".is-undone").count()).toBe(1);
  expect(await player.pool.inputValue()).toBe("36");
});

it("attunement is changed in one form, which says what stands in the way", async () => {
  const { player } = await seated();
  await player.press("Attune");
  await player.dialog.getByLabel("Web").check();
  await player.press("Attune", player.dialog);
  await player.dialog.waitFor({ state: "detached" });
  expect(await player.tab.getByRole("button", { name: /^Web/ }).innerText()).toContain("3 mana");

  await player.press(/^Web/);
  await player.press("Cast", player.dialog);
  await player.dialog.waitFor({ state: "detached" });
  await player.press("Attune");
  await player.dialog.getByLabel("Web").uncheck();
  expect(await player.dialog.getByRole("status").innerText()).toContain("8 hours of unbroken rest");
  expect(await player.dialog.getByRole("button", { name: "Attune" }).isDisabled()).toBe(true);
});

it("a spell's own price is the GM's to set, and a bad one is sent back as typed", async () => {
  const { gm, player } = await seated();
  await player.press("Notes on Sleep");
  expect(await player.dialog.getByLabel("Own price").count()).toBe(0);
  await gm.press("Notes on Sleep");
  await gm.dialog.getByLabel("Own price").fill("2 +");
  await gm.press("Save", gm.dialog);
  expect(await gm.client.notifications()).toMatchObject([{ message: expect.stringContaining("Own price") }]);
  const price = gm.dialog.last().getByLabel("Own price");
  expect(await price.inputValue()).toBe("2 +");
  await price.fill("1d4 + 3");
  await gm.press("Save", gm.dialog.last());
  expect(await player.tab.getByRole("button", { name: /^Sleep/ }).innerText()).toContain("4–7 mana");
});
