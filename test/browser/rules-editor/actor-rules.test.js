import { expect, it } from "vitest";
import { setUpCaster } from "../../support/browser.js";
import { setting, soon } from "./open-editor.js";

async function openTab(user) {
  await user.run((actor) => void game.modules.get("unslotted").api.open(actor));
  const tab = user.page.locator(".unslotted-window");
  await tab.getByText("Set-up", { exact: true }).click();
  return tab;
}

it.each([13, 14])("an actor overrides single values and cells, and inherits the rest (v%i)", async (generation) => {
  const { table, uuid, gm } = await setUpCaster({
    generation,
    options: { poolName: "Essence" },
    spells: [1, 3],
    pages: ["gm"],
  });
  const overrides = () => table.source(uuid).flags.unslotted.profile.options["dmg-points"];
  const tab = await openTab(gm);
  const editor = gm.page.locator(".unslotted-editor");
  const poolName = editor.getByRole("textbox", { name: "Name of the pool" });

  await gm.press("This actor's house rules", tab);
  expect(await poolName.inputValue()).toBe("Essence");
  await editor.getByLabel("Cost by spell level, Level 1").fill("1");
  await gm.configure({ options: { poolName: "Spirit" } });
  await soon(() => poolName.inputValue()).toBe("Spirit");
  await poolName.fill("");
  await gm.press("Save", editor);
  expect(overrides().poolName).toBe("");

  await gm.press("This actor's house rules", tab);
  await gm.press("Reset Name of the pool", editor);
  await gm.press("Save", editor);
  expect(Object.keys(overrides())).toEqual(["costs"]);
  expect((await setting(gm, "rules")).options).toEqual({ "dmg-points": { poolName: "Spirit" } });

  await gm.configure({ options: { costs: [0, 3, 3, 8, 6, 7, 9, 10, 11, 13] } });
  expect([(await gm.quote("Spell 1")).cost, (await gm.quote("Spell 3")).cost]).toEqual([1, 8]);
});

it("a player is offered none of the GM's windows, and cannot open one", async () => {
  const { table, player } = await setUpCaster();
  const { page } = player;

  await player.press("Game Settings");
  expect(await page.locator("#settings-config [data-key^=unslotted]").count()).toBe(0);
  expect(await page.locator(".unslotted-party-button").count()).toBe(0);

  const open = () => player.run(() => foundry.applications.instances.size);
  const before = await open();
  const menus = await player.run(async () => {
    const ours = [...game.settings.menus.values()].filter(({ namespace }) => namespace === "unslotted");
    for (const menu of ours) await new menu.type().render({ force: true });
    await game.modules.get("unslotted").api.openParty();
    return ours.length;
  });
  expect(await open()).toBe(before);
  expect(await player.warnings()).toEqual(Array(menus + 1).fill("Only a GM can do that."));

  await player.run((actor) => void game.modules.get("unslotted").api.open(actor));
  await page.locator(".unslotted-window").waitFor();
  expect(await page.getByText(/This actor's (ruleset|house rules)/).count()).toBe(0);
  expect(table.counts).toEqual({ writes: 0, messages: 0 });
});
