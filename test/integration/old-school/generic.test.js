import { describe, expect, it } from "vitest";
import { setUpCaster, textOf } from "../../support/node.js";
import { moduleSettings } from "../../table/systems/plain/driver.js";

const spell = (system) => ({ name: "Darts", type: "spell", system: { level: 1, prepared: true, ...system } });
const wizard = (system, items = [spell()]) => ({
  name: "Wizard",
  type: "character",
  system: { class: "wizard", level: 5, ...system },
  items,
});
const at = ({ mapping = moduleSettings.mapping, ...more } = {}) =>
  setUpCaster({ ruleset: "mana", data: wizard(), settings: { "unslotted.mapping": mapping }, ...more });

describe("a mapped system", () => {
  it("rolls a spell's damage on the card, with its boosts", async () => {
    const { table, player } = await at({
      ruleset: "spell-points",
      data: wizard({}, [spell({ damage: "(@level)d4 + 1" })]),
    });
    await player.client.dice(1, 1, 1, 1, 1, 1);
    await player.cast("Darts", { boost: 1, extra: ["damage"] });
    expect(textOf(table.messages.at(-1))).toMatch(/ 13$/);
    expect(table.messages.at(-1).rolls).toHaveLength(1);
  });

  it("warns before a boost is paid for that the spell's formula ignores", async () => {
    const data = wizard({}, [spell({ damage: "7d6" })]);
    const { player } = await at({ ruleset: "spell-points", data });
    await player.client.answer(false);
    expect(await player.cast("Darts", { boost: 1 })).toMatchObject({ refused: true });
    expect([(await player.client.dialogs()).length, player.pool()]).toEqual([1, "35/35"]);
  });

  it("names a formula with an unknown path before the cast, and rolls no 0d4", async () => {
    const { table, player } = await at({ data: wizard({}, [spell({ damage: "(@lvl)d4" })]) });
    await player.cast("Darts");
    expect(await player.warnings()).toEqual([expect.stringContaining("(@lvl)d4")]);
    expect(table.messages.at(-1).rolls).toEqual([]);
  });

  it.each([
    ["its list", { list: "Divine" }, undefined],
    ["its notes", {}, { calling: "priest" }],
  ])("leaves a mage/cleric's divine spell, known by %s, to her slots", async (_by, system, notes) => {
    const { gm, player } = await at({ data: wizard({ class: "Mage/Cleric" }, [spell(system)]) });
    if (notes) await gm.settled(gm.api.configureSpell(gm.item("Darts"), notes));
    expect(await player.cast("Darts")).toMatchObject({ refused: true, code: "castFromSheet" });
    expect(player.pool()).toBe("36/36");
  });

  it("reads numbers stored as text, and penalises them as numbers", async () => {
    const data = wizard({ level: "5th", abilities: { int: "16" }, ac: "7", attack: "+3", movement: "12" });
    const { gm, player } = await at({ data });
    expect(player.read()).toMatchObject({ level: 5, max: 36 + 10 });
    await gm.act("setFatigue", { amount: 4 });
    expect([player.actor.system.attack, player.actor.system.ac, player.actor.system.movement]).toEqual([
      "-1",
      "10",
      "1",
    ]);
  });

  it("has a button on the tab for defence, since no save of its own can be seen", async () => {
    const { player } = await at({ ruleset: "spell-points", dom: true });
    await player.settled(player.api.open(player.actor));
    await player.settled(player.client.document.querySelector(".unslotted-tab [data-name=defend]").click());
    expect(player.read().max - player.read().points).toBe(1);
  });

  it("previews nothing, and says so, in a world with no actors", async () => {
    const { gm } = await at({ dom: true });
    await gm.settled(gm.actor.delete());
    await gm.openMenu("mapping");
    expect(gm.client.document.querySelector(".mapping-summary").textContent).toMatch(/Make an actor/);
  });

  it("follows the mapping on which way is better", async () => {
    const { gm, player } = await at({ mapping: { ...moduleSettings.mapping, lowAttack: true, lowArmour: false } });
    await gm.act("setFatigue", { amount: 4 });
    expect([player.actor.system.attack, player.actor.system.ac]).toEqual([4, 7]);
  });

  it.each([
    [true, 1],
    [2, 1],
    ["yes", 1],
    [false, 2],
    ["0", 2],
    ["unprepared", 2],
  ])("a spell whose prepared field holds %j costs %i mana", async (prepared, cost) => {
    const { player } = await at({ data: wizard({}, [spell({ prepared })]) });
    expect((await player.cast("Darts")).cost).toBe(cost);
  });
});

describe("an unmapped system", () => {
  it("sends the GM to the form", async () => {
    const { gm } = await at({ mapping: {} });
    expect((await gm.client.notifications())[0].message).toMatch(/Open Data paths/);
  });

  it("is playable from what is typed on the tab and on the spell", async () => {
    const { gm, player } = await at({ mapping: {}, dom: true });
    await player.settled(player.api.open(player.actor));
    const field = (name) => player.client.document.querySelector(`.unslotted-typed [data-keep=${name}]`);
    expect(player.read()).toBeUndefined();
    await player.fill(field("level"), "3");
    await player.fill(field("int"), "15");
    expect(player.read()).toMatchObject({ level: 3, max: 4 + 16 + 3 });

    expect(await player.cast("Darts")).toMatchObject({ refused: true, code: "unreadableLevel" });
    await gm.settled(gm.api.configureSpell(gm.item("Darts"), { level: 1 }));
    expect(await player.cast("Darts")).toMatchObject({ refused: false, cost: 2 });
  });

  it("refuses a typed value that is no number, and keeps the old one", async () => {
    const data = { ...wizard(), flags: { unslotted: { facts: { level: "3" } } } };
    const { player } = await at({ mapping: {}, dom: true, data });
    await player.settled(player.api.open(player.actor));
    const field = player.client.document.querySelector(".unslotted-typed [data-keep=level]");
    await player.fill(field, "<i>three");
    expect([player.read().level, field.value]).toEqual([3, "3"]);
    expect(await player.warnings()).toEqual([expect.stringContaining("&lt;i&gt;three")]);
  });

  it("takes a lost point of Intelligence from the typed score", async () => {
    const far = { ...spell(), flags: { unslotted: { notes: { level: 4 } } } };
    const data = { ...wizard({}, [far]), flags: { unslotted: { facts: { level: "5", int: "15" } } } };
    const { player } = await at({ mapping: {}, ruleset: "spell-points", data });
    await player.client.answer(true);
    await player.client.dice(1, 1);
    await player.cast("Darts");
    expect(player.actor.flags.unslotted.facts.int).toBe(14);
  });

  it("names a damaged mapping, and leaves it as it is", async () => {
    const { gm } = await at({ mapping: { level: 7 } });
    expect((await gm.client.notifications())[0].message).toMatch(/mapping\.level/);
    expect(gm.client.game.settings.get("unslotted", "mapping")).toEqual({ level: 7 });
  });
});

describe("the Data paths form", () => {
  async function opened(more) {
    const setUp = await at({ mapping: {}, dom: true, ...more });
    const form = await setUp.gm.openMenu("mapping");
    const find = (selector) => form.querySelector(selector);
    const map = (name, path) => setUp.gm.fill(find(`[name=${name}]`), path);
    const save = () => setUp.gm.settled(setUp.gm.client.globals.foundry.applications.instances.get(form.id).submit());
    return { ...setUp, find, map, save };
  }

  it.each([
    ["level", "system.level", "5"],
    ["level", "system.levle", "Nothing is at this path"],
    ["hp", "system.hp", "Holds several values: value, max"],
    ["int", "system.class", "“wizard” is not a number"],
    ["spellTime", "system.time", "“Special” is not a casting time"],
    ["spellType", "power", "No such item type"],
    ["class", "name", "<b>Bold</b>"],
  ])("previews %s at %s as %j", async (name, path, finding) => {
    const { find, map } = await opened({ data: { ...wizard({}, [spell({ time: "Special" })]), name: "<b>Bold</b>" } });
    await map(name, path);
    expect(find(`[data-finds=${name}]`).textContent).toBe(finding);
  });

  it("keeps what another GM saves meanwhile", async () => {
    const { gm, map, save } = await opened();
    const { settings } = gm.client.game;
    await map("level", "system.level");
    await gm.settled(settings.set("unslotted", "mapping", { spellLevel: "system.level" }));
    await save();
    expect(settings.get("unslotted", "mapping")).toMatchObject({ level: "system.level", spellLevel: "system.level" });
  });

  it("suggests the actor's own paths", async () => {
    const { find } = await opened();
    expect([...find("#unslotted-actorPaths").children].map(({ value }) => value)).toContain("system.abilities.int");
  });

  it("changes nothing until it is saved, and then every client follows", async () => {
    const { player, find, map, save } = await opened();
    await map("level", " system.level ");
    await map("spellLevel", "system.level");
    expect(find(".mapping-summary").textContent).toMatch(/Casts as Wizard 5/);
    expect(player.read()).toBeUndefined();
    await save();
    expect(player.read()).toMatchObject({ level: 5, max: 36 });
    expect((await player.cast("Darts")).refused).toBe(false);
  });
});
