import { describe, expect, it } from "vitest";
import { seat, textOf } from "../../support/contract.js";
import { moduleSettings } from "../../table/systems/plain/driver.js";

const spell = (system) => ({ name: "Darts", type: "spell", system: { level: 1, prepared: true, ...system } });
const wizard = (system, items = [spell()]) => ({
  name: "Wizard",
  type: "character",
  system: { class: "wizard", level: 5, ...system },
  items,
});
const at = ({ mapping = moduleSettings.mapping, ...more } = {}) =>
  seat({ system: "plain", data: wizard(), settings: { "unslotted.mapping": mapping }, ...more });

function type(client, field, value, event = "change") {
  field.value = value;
  field.dispatchEvent(new client.globals.Event(event, { bubbles: true }));
  return client.table.settle();
}

describe("a mapped system", () => {
  it("rolls a spell's damage on the card, with its boosts", async () => {
    const { player, cast, lastCard } = await at({
      ruleset: "spell-points",
      data: wizard({}, [spell({ damage: "(@level)d4 + 1" })]),
    });
    await player.dice(1, 1, 1, 1, 1, 1);
    await cast("Darts", { boost: 1, extra: ["damage"] });
    expect(textOf(lastCard())).toMatch(/ 13$/);
    expect(lastCard().rolls).toHaveLength(1);
  });

  it("reads numbers stored as text, and penalises them as numbers", async () => {
    const data = wizard({ level: "5th", abilities: { int: "16" }, ac: "7", attack: "+3", movement: "12" });
    const { actor, state, asGm } = await at({ data });
    expect(state()).toMatchObject({ level: 5, max: 36 + 10 });
    await asGm("act", "setFatigue", { amount: 4 });
    expect([actor.system.attack, actor.system.ac, actor.system.movement]).toEqual(["-1", "10", "1"]);
  });

  it("has a button on the tab for defence, since no save of its own can be seen", async () => {
    const { player, actor, settled, state } = await at({ ruleset: "spell-points", dom: true });
    await settled(player.api.open(actor));
    await settled(player.document.querySelector(".unslotted-tab [data-name=defend]").click());
    expect(state().max - state().points).toBe(1);
  });

  it("previews nothing, and says so, in a world with no actors", async () => {
    const { gm, uuid, settled } = await at({ dom: true });
    await settled(gm.actor(uuid).delete());
    await settled(new (gm.game.settings.menus.get("unslotted.mapping").type)().render({ force: true }));
    expect(gm.document.querySelector(".mapping-summary").textContent).toMatch(/Make an actor/);
  });

  it("follows the mapping on which way is better", async () => {
    const { actor, asGm } = await at({ mapping: { ...moduleSettings.mapping, lowAttack: true, lowArmour: false } });
    await asGm("act", "setFatigue", { amount: 4 });
    expect([actor.system.attack, actor.system.ac]).toEqual([4, 7]);
  });

  it.each([
    [true, 1],
    [2, 1],
    ["yes", 1],
    [false, 2],
    ["0", 2],
    ["No", 2],
  ])("a spell whose prepared field holds %j costs %i mana", async (prepared, cost) => {
    const { cast } = await at({ data: wizard({}, [spell({ prepared })]) });
    expect((await cast("Darts")).cost).toBe(cost);
  });
});

describe("an unmapped system", () => {
  it("sends the GM to the form", async () => {
    const { gm } = await at({ mapping: {} });
    expect((await gm.notifications())[0].message).toMatch(/Open Data paths/);
  });

  it("is playable from what is typed on the tab and on the spell", async () => {
    const { gm, player, uuid, actor, settled, state, cast } = await at({ mapping: {}, dom: true });
    await settled(player.api.open(actor));
    const field = (fact) => player.document.querySelector(`.unslotted-typed [data-keep=${fact}]`);
    expect(state()).toBeUndefined();
    await type(player, field("level"), "3");
    await type(player, field("int"), "15");
    expect(state()).toMatchObject({ level: 3, max: 4 + 16 + 3 });

    expect(await cast("Darts")).toMatchObject({ refused: true, code: "unreadableLevel" });
    await settled(gm.api.configureSpell(gm.actor(uuid).items.getName("Darts"), { level: 1 }));
    expect(await cast("Darts")).toMatchObject({ refused: false, cost: 2 });
  });

  it("refuses a typed value that is no number, and keeps the old one", async () => {
    const data = { ...wizard(), flags: { unslotted: { facts: { level: "3" } } } };
    const { player, actor, settled, state, warnings } = await at({ mapping: {}, dom: true, data });
    await settled(player.api.open(actor));
    const field = player.document.querySelector(".unslotted-typed [data-keep=level]");
    await type(player, field, "<i>three");
    expect([state().level, field.value]).toEqual([3, "3"]);
    expect(await warnings()).toEqual([expect.stringContaining("&lt;i&gt;three")]);
  });

  it("takes a lost point of Intelligence from the typed score", async () => {
    const far = { ...spell(), flags: { unslotted: { notes: { level: 4 } } } };
    const data = { ...wizard({}, [far]), flags: { unslotted: { facts: { level: "5", int: "15" } } } };
    const { player, actor, cast } = await at({ mapping: {}, ruleset: "spell-points", data });
    await player.answer(true);
    await player.dice(1, 1);
    await cast("Darts");
    expect(actor.flags.unslotted.facts.int).toBe(14);
  });

  it("names a damaged mapping, and leaves it as it is", async () => {
    const { gm } = await at({ mapping: { level: 7 } });
    expect((await gm.notifications())[0].message).toMatch(/mapping\.level/);
    expect(gm.game.settings.get("unslotted", "mapping")).toEqual({ level: 7 });
  });
});

describe("the Data Paths form", () => {
  async function opened(more) {
    const seated = await at({ mapping: {}, dom: true, ...more });
    const { gm, settled } = seated;
    await settled(new (gm.game.settings.menus.get("unslotted.mapping").type)().render({ force: true }));
    const find = (selector) => gm.document.querySelector(`#unslotted-mapping ${selector}`);
    const map = (name, path) => type(gm, find(`[name=${name}]`), path, "input");
    return { ...seated, find, map };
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

  it("suggests the actor's own paths", async () => {
    const { find } = await opened();
    expect([...find("#unslotted-actorPaths").children].map(({ value }) => value)).toContain("system.abilities.int");
  });

  it("changes nothing until it is saved, and then every client follows", async () => {
    const { gm, find, map, state, settled, cast } = await opened();
    await map("level", " system.level ");
    await map("spellLevel", "system.level");
    expect(find(".mapping-summary").textContent).toMatch(/Casts as Wizard 5/);
    expect(state()).toBeUndefined();
    await settled(gm.globals.foundry.applications.instances.get("unslotted-mapping").submit());
    expect(state()).toMatchObject({ level: 5, max: 36 });
    expect((await cast("Darts")).refused).toBe(false);
  });
});
