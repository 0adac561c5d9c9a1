import { expect, it } from "vitest";
import { api, configure, messagesTo, openDesk, press, setting, soon } from "../../support/gm-windows.js";

async function openTab(client, uuid) {
  await client.run((uuid) => void game.modules.get("unslotted").api.open(fromUuidSync(uuid)), uuid);
  const tab = client.page.locator(".unslotted-window");
  await tab.getByText("Caster set-up").click();
  return tab;
}

it.each([13, 14])("an actor overrides single values, and inherits the rest (v%i)", async (generation) => {
  const { table, gm } = await openDesk({ generation, rules: { options: { "dmg-points": { poolName: "Essence" } } } });
  const uuid = await gm.addCaster({ name: "Ada", level: 5 }, { owner: "player" });
  const overrides = () => table.source(uuid).flags.unslotted.profile.options;
  const tab = await openTab(gm, uuid);
  const editor = gm.page.locator(".unslotted-editor");
  const poolName = editor.getByRole("textbox", { name: "Name of the pool" });

  await press(gm, tab, "This actor's house rules");
  expect(await poolName.inputValue()).toBe("Essence");
  await editor.getByRole("combobox", { name: "Casting a high level again" }).selectOption("dearer");
  await configure(gm, { options: { poolName: "Spirit" } });
  await soon(() => poolName.inputValue()).toBe("Spirit");
  await poolName.fill("");
  await press(gm, editor, "Save");
  expect(overrides()).toEqual({ "dmg-points": { repeats: "dearer", poolName: "" } });

  await press(gm, tab, "This actor's house rules");
  await press(gm, editor, "Reset Name of the pool");
  await press(gm, editor, "Save");
  expect(overrides()).toEqual({ "dmg-points": { repeats: "dearer" } });
  expect((await setting(gm, "rules")).options).toEqual({ "dmg-points": { poolName: "Spirit" } });
  expect(JSON.stringify(await api(gm, "read", uuid))).toContain("Spirit");
});

it("a player is offered none of the GM's windows, and cannot open one", async () => {
  const { table, gm } = await openDesk({ shell: true });
  const uuid = await gm.addCaster({ name: "Ada", level: 5 }, { owner: "player" });
  const player = await table.join("player");
  const { page } = player;
  table.resetCounts();

  await press(player, page, "Game Settings");
  expect(await page.locator("#settings-config [data-key^=unslotted]").count()).toBe(0);
  expect(await page.locator(".unslotted-party-button").count()).toBe(0);
  const tab = await openTab(player, uuid);
  expect(await tab.getByText(/This actor's (ruleset|house rules)/).count()).toBe(0);

  const open = () => player.run(() => foundry.applications.instances.size);
  const before = await open();
  const menus = await player.run(async () => {
    const ours = [...game.settings.menus.values()].filter(({ namespace }) => namespace === "unslotted");
    for (const menu of ours) await new menu.type().render({ force: true });
    await game.modules.get("unslotted").api.openParty();
    return ours.length;
  });
  expect(await open()).toBe(before);
  expect(await messagesTo(player)).toEqual(Array(menus + 1).fill("Only a GM can do that."));
  expect(table.counts).toEqual({ writes: 0, messages: 0 });
});
