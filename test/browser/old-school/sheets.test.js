import { describe, expect, it } from "vitest";
import { setUpCaster } from "../../support/browser.js";
import { samples } from "../../table/systems/ose/samples.js";

const SMALL = { shell: false, viewport: { width: 1280, height: 720 } };

describe.each(["2", "3"])("the sheet of OSE %s", (systemVersion) => {
  const onOse = () =>
    setUpCaster({ system: "ose", systemVersion, ruleset: "spell-points", data: samples[0], ...SMALL });

  it("shows no slot counts, and casts once for a Ctrl-double-click", async () => {
    const { player } = await onOse();
    await player.showTab("spells");
    expect(await player.sheet.locator(".spells").innerText()).not.toMatch(/Slots|\d \/ \d/);
    expect(await player.sheet.locator(".memorize input:visible").count()).toBe(0);
    const veil = player.sheet.locator(".item-entry", { hasText: "Veil" }).locator(".item-image");
    await player.settled(veil.dblclick({ modifiers: ["Control"], delay: 80 }));
    const { max, points } = await player.read();
    expect(max - points).toBe(2);
  });

  it("keeps the focus and what is typed on our tab, through its own saves and the GM's", async () => {
    const { table, gm, player, uuid } = await onOse();
    const { keyboard } = player.page;
    await player.showTab("unslotted");
    await player.click(player.sheet.getByRole("tab", { name: /set-up/i }));
    await player.sheet.locator(".unslotted-typed").getByLabel("Class").click();
    await keyboard.type("Fighter/Mage");
    await player.settled(keyboard.press("Tab"));
    await keyboard.type("4/");
    await gm.update({ name: "Renamed" });
    await keyboard.type("5");
    await gm.update({ name: "Renamed again" });
    await player.settled(keyboard.press("Tab"));
    expect(table.source(uuid).flags.unslotted.facts).toEqual({ class: "Fighter/Mage", level: "4/5" });
    expect(await player.warnings()).toEqual([]);
  });
});

it("Defence's dialog stays open while it holds more points than may be spent", async () => {
  const { table, player } = await setUpCaster({
    system: "ose",
    ruleset: "spell-points",
    caster: { level: 4 },
    ...SMALL,
  });
  await player.run((actor) => void actor.rollSave("spell"));
  const amount = player.dialog.getByLabel("Points to spend");
  await amount.fill("9");
  await player.settled(amount.press("Enter"));
  expect([await amount.inputValue(), table.counts.messages]).toEqual(["9", 0]);
  await amount.fill("4");
  await player.settled(amount.press("Enter"));
  expect(await player.points()).toBe(26 - 4);
});

it("a GM maps a new system, and teaches it words", async () => {
  const spell = { name: "Feuerball", type: "spell", system: { level: 3, school: "Hervorrufung", time: "2 Runden" } };
  const data = { name: "Wren", type: "character", system: { class: "Zauberin", level: 5 }, items: [spell] };
  const { gm } = await setUpCaster({ settings: { "unslotted.mapping": {} }, data, pages: ["gm"], ...SMALL });
  const form = await gm.openMenu("mapping");
  const paths = {
    "Spell level": "level",
    School: "school",
    "Casting time": "time",
    Class: "class",
    Level: "level",
    Wisdom: "wis",
  };
  for (const [label, path] of Object.entries(paths))
    await form.getByLabel(label, { exact: true }).fill(`system.${path}`);
  expect(await form.locator(".mapping-summary").textContent()).toMatch(/Casts as Wizard 5/);
  await gm.client.screenshot("mapping");
  expect(await gm.client.axe("#unslotted-mapping")).toEqual([]);
  await gm.press("Save paths", form);

  const words = await gm.openMenu("words");
  await words.getByLabel("runden").selectOption("round");
  await gm.client.screenshot("words");
  expect(await gm.client.axe("#unslotted-words")).toEqual([]);
  await gm.press("Save words", words);
  expect((await gm.quote("Feuerball")).time).toBe("2 rounds");
});
