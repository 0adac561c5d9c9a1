import { expect, it } from "vitest";
import { BOOK, expectOnScreen, setUpOnLaptop, wordsIn } from "./screens.js";

async function openTab(user) {
  await user.call("open");
  return user.page.locator(".unslotted-tab");
}

it("the pool takes 12, +5 and -5, and keeps what is being typed while the clock and the GM change it", async () => {
  const { gm, player } = await setUpOnLaptop({ ruleset: "mana" });
  const pool = (await openTab(player)).getByRole("textbox", { name: /^Mana/ });
  const type = (keys) => player.settled(player.page.keyboard.type(keys));
  const seen = [];
  await pool.click();
  for (const typed of ["12", "+5", "- 5", "999", "lots"]) {
    await type(`${typed}\n`);
    seen.push(await pool.inputValue());
  }
  expect(seen).toEqual(["12", "17", "12", "36", "36"]);
  expect(await player.warnings()).toEqual([expect.stringContaining("lots")]);

  await type("+");
  await gm.act("set", { amount: 20 });
  await gm.advance(3600);
  await type("1");
  await player.settled(pool.press("Tab"));
  expect(await pool.inputValue()).toBe("23");
});

it("on OSE, a long book hides neither casting, mastery nor the history", async () => {
  const spells = Array.from({ length: 30 }, (_, index) => ({ name: `Charm ${index}`, level: 1, time: "1" }));
  const { player } = await setUpOnLaptop({
    system: "ose",
    ruleset: "spell-points",
    options: { weaponMastery: true },
    spells: [...spells, BOOK[2]],
  });
  await player.showTab("unslotted");
  const tab = player.sheet.locator(".unslotted-tab");
  for (const each of await tab.getByRole("tab").all()) await expectOnScreen(each);
  await tab.getByRole("searchbox").pressSequentially("fire");
  expect(await tab.locator(".unslotted-spell-name").allInnerTexts()).toEqual(["Fireball"]);

  await player.settled(tab.getByRole("button", { name: /^Fireball/ }).dblclick());
  expect(await player.page.locator(".unslotted-cast-dialog").count()).toBe(1);
  await player.press("Cast", player.dialog);
  await tab.getByRole("tab", { name: "History" }).click();
  expect(await wordsIn(tab.locator(".unslotted-history li p").first())).toMatch(/^Cast Fireball\. Spent 3\b/);
  await tab.getByRole("tab", { name: /mastery/i }).click();
  await expectOnScreen(tab.locator(".unslotted-panel:visible").getByRole("button").first());
});

it("a GM types and rerolls level dice, and tabs from one to the next", async () => {
  const rolls = { 2: 5, 3: 5, 4: 5, 5: 5 };
  const { gm } = await setUpOnLaptop({ ruleset: "mana", rolls, pages: ["gm"] });
  const tab = await openTab(gm);
  const most = async () => (await gm.read()).max;
  await tab.getByRole("tab", { name: "Set-up" }).click();
  await tab.getByRole("spinbutton", { name: "Level 2" }).fill("8");
  await gm.settled(gm.page.keyboard.press("Tab"));
  expect(await most()).toBe(4 + 8 + 15);

  await gm.client.dice(1, 1);
  await gm.settled(gm.page.keyboard.press("Enter"));
  expect(await most()).toBe(4 + 2 + 15);
  await tab.getByRole("spinbutton", { name: "Level 3" }).fill("9");
  await gm.settled(gm.page.keyboard.press("Enter"));
  expect(await most()).toBe(4 + 2 + 15);
});

it("attunement is changed in one form, which says what stands in the way", async () => {
  const { player } = await setUpOnLaptop({ ruleset: "mana" });
  const tab = await openTab(player);
  await player.press("Attune…", tab);
  await player.dialog.getByLabel("Web").check();
  await player.press("Attune", player.dialog);
  expect(await tab.getByRole("button", { name: /^Web/ }).innerText()).toContain("3 mana");

  await player.cast("Web");
  await player.press("Attune…", tab);
  await player.dialog.getByLabel("Web").uncheck();
  expect(await player.dialog.getByRole("status").innerText()).toContain("8 hours");
  expect(await player.dialog.getByRole("button", { name: "Attune" }).isDisabled()).toBe(true);
});
