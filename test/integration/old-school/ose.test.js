import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { setUpCaster, textOf } from "../../support/node.js";
import { hasShared, sharedPath } from "../../table/node.js";
import { casterData, classData } from "../../table/systems/ose/driver.js";
import { samples } from "../../table/systems/ose/samples.js";

const [ORLANNA, ALDOUS, HILD, CONJURER] = samples;

const at = (more) => setUpCaster({ system: "ose", data: ORLANNA, ruleset: "spell-points", ...more });
const named = (name, level = 5, items = []) => ({
  ...casterData({ name: "Someone", class: name, level, int: 10, wis: 10, hp: 20, maxHp: 20, save: 14 }),
  items,
});
const spell = (name, system) => ({ name, type: "spell", system: { lvl: 1, memorized: 1, cast: 1, ...system } });

describe("a click on a spell", () => {
  it.each(["ose", "ose-dev"])("opens our dialog under the id %s, and closing it costs nothing", async (systemId) => {
    const { table, player } = await at({ systemId, dom: true });
    table.resetCounts();
    await player.client.answer(null, "cast");
    await player.settled(player.item("Veil").spendSpell());
    expect(table.counts).toEqual({ writes: 0, messages: 0 });
    await player.settled(player.item("Veil").spendSpell());
    expect([player.read().max - player.read().points, player.item("Veil").system.cast]).toEqual([2, 2]);
  });

  it("is charged from a hotbar macro too", async () => {
    const { table, player, uuid } = await at({ dom: true });
    await table.addToken(uuid, { actorLink: true });
    player.actor.getActiveTokens()[0].control();
    await player.client.answer("cast");
    await player.settled(player.client.game.ose.rollItemMacro("Drowse"));
    expect(player.read().max - player.read().points).toBe(1);
  });

  it("goes through libWrapper when that is active", async () => {
    const { player } = await at({ libWrapper: true });
    expect(player.client.standIn.wrapped.map(({ target }) => target)).toContain(
      "CONFIG.Item.documentClass.prototype.spendSpell",
    );
  });

  it("puts our part on OSE's own card, spoken by the caster", async () => {
    const { table, player } = await at();
    await player.castFromSheet("Ember Darts");
    expect(table.messages.at(-1).content).toMatch(/class="ose chat-card/);
    expect(table.messages.at(-1).speaker.actor).toBe(player.actor.id);
    expect(table.messages.at(-1).flags.unslotted.card.name).toBe("Ember Darts");
  });

  it("gives each of two quick casts its own card", async () => {
    const { table, player } = await at();
    await Promise.all([player.castFromSheet("Ember Darts"), player.castFromSheet("Ember Darts")]);
    const keys = table.messages.slice(-2).map(({ flags }) => flags.unslotted.card.key);
    expect(new Set(keys).size).toBe(2);
  });

  it.each([
    ["publicroll", 1],
    ["blindroll", 0],
  ])("under %s attaches %i rolls for a mana check", async (mode, count) => {
    const { table, player } = await at({ ruleset: "mana-check" });
    await player.client.game.settings.set("core", "rollMode", mode);
    await player.castFromSheet("Drowse");
    expect(table.messages.at(-1).rolls).toHaveLength(count);
  });

  it("does not roll a spell that fizzles", async () => {
    const { table, player } = await at({
      data: named("Mage", 1, [spell("Blast", { lvl: 2, roll: "2d6" })]),
      options: { maxFormula: "20" },
    });
    await player.client.answer(true);
    await player.client.dice(10, 99, 6, 6);
    await player.castFromSheet("Blast");
    expect(await player.client.diceLeft()).toBe(2);
    expect(table.messages.at(-1).content).not.toMatch(/chat-card/);
  });

  it("is refused, and spends no slot, while the ledger is damaged", async () => {
    const { table, gm, player } = await at();
    await gm.update({ "flags.unslotted.ledger.format": 99 });
    table.resetCounts();
    await player.castFromSheet("Veil");
    expect(table.counts).toEqual({ writes: 0, messages: 0 });
    expect(await player.warnings()).toHaveLength(1);
  });
});

describe("boosts", () => {
  it("raise the level in the formula and add to each die, leaving the spell as it was", async () => {
    const { table, gm, player } = await at();
    await gm.settled(gm.api.configureSpell(gm.item("Cinder Burst"), { time: "3" }));
    await player.client.dice(1, 2, 3, 4, 5, 6, 6);
    expect(await player.cast("Cinder Burst", { boost: 2, extra: ["damage"] })).toMatchObject({
      casterLevel: 7,
      perDie: 1,
    });
    expect(textOf(table.messages.at(-1))).toMatch(/7\)?d6 \+ 7 .* 34\b/);
    expect(player.item("Cinder Burst").system.roll).toBe("(@actor.system.details.level)d6");
  });

  it.each([
    ["Nap", { roll: "4d4", duration: "4d4 turns" }],
    ["Cure Scrapes", { roll: "4d4" }],
  ])("add nothing to the roll of %s, which is no damage", async (name, system) => {
    const { table, player } = await at({
      data: named("Mage", 5, [spell(name, system)]),
    });
    await player.cast(name, { extra: ["damage"] });
    expect(textOf(table.messages.at(-1))).toMatch(/4d4 \d/);
  });

  it("that need a casting time are refused without one, and the rest are not", async () => {
    const { player } = await at();
    expect(await player.cast("Veil", { speed: 1 })).toMatchObject({
      refused: true,
      reason: expect.stringMatching(/casting time/i),
    });
    expect(await player.cast("Veil", { extra: ["save"] })).toMatchObject({ refused: false, cost: 4 });
  });

  it("worsen a save that is rolled from the spell's card", async () => {
    const { table, player, join } = await at();
    const gm = await join("gm2", { dom: true });
    const victim = gm.with(await table.addActor(HILD)).actor;
    await player.cast("Cinder Burst", { extra: ["save"] });
    const target = gm.client.document.querySelector(
      `[data-message-id="${table.messages.at(-1)._id}"] [data-action=save]`,
    );
    await gm.client.dice(13);
    await player.settled(victim.rollSave("spell", { event: { target }, fastForward: true }));
    expect(textOf(table.messages.at(-1))).toMatch(/Failure \(14\)/);
    expect(victim.system.saves.spell.value).toBe(12);
  });

  it("cannot be undone by the player once a save has been rolled against them", async () => {
    const { gm, player } = await at({ dom: true, data: named("Mage", 5, [spell("Hold", { save: "spell" })]) });
    await player.cast("Hold", { extra: ["save"] });
    const target = gm.cards().at(-1).querySelector("[data-action=save]");
    await gm.settled(gm.actor.rollSave("spell", { event: { target }, fastForward: true }));
    expect(await player.undo()).toMatchObject({ refused: true });
  });

  it("keep the card of a spell whose formula is broken", async () => {
    const { table, player } = await at({ data: named("Mage", 5, [spell("Odd", { roll: "1d6 +* <b>" })]) });
    await player.castFromSheet("Odd");
    expect(table.messages.at(-1).flags.unslotted.card.name).toBe("Odd");
    expect((await player.warnings())[0]).toContain("1d6 +* &lt;b&gt;");
  });
});

describe("defence", () => {
  it("is offered as a save is rolled, and counts towards it", async () => {
    const { table, player } = await at();
    await player.client.answer({ amount: 3 });
    await player.client.dice(10);
    await player.settled(player.actor.rollSave("spell"));
    expect(player.read().max - player.read().points).toBe(3);
    expect(textOf(table.messages.at(-1))).toMatch(/Success \(10\)/);
    expect(player.actor.system.saves.spell.value).toBe(13);
    expect(await player.undo()).toMatchObject({ refused: true });
  });

  it.each([
    ["with no points left", { empty: true }],
    ["under another ruleset", { ruleset: "mana" }],
    ["against breath", { save: "breath" }],
  ])("is not offered %s", async (_when, { empty, save = "spell", ...more }) => {
    const { gm, player } = await at(more);
    if (empty) await gm.act("set", { amount: 0 });
    await player.settled(player.actor.rollSave(save, { event: { ctrlKey: true } }));
    expect(await player.client.dialogs()).toEqual([]);
  });
});

describe("classes, as they are typed", () => {
  it.each([
    ["Magic-User", "mana", 5],
    ["magic user", "mana", 5],
    ["MU", "mana", 5],
    ["Elf", "mana", 5],
    ["Fighter / Illusionist", "mana", 5],
    ["Cleric", "mana", undefined],
    ["Cleric", "spell-points", 5],
    ["Elf Thief", "spell-points", undefined],
    ["Fighter", "spell-points", undefined],
    ["Paladin", "dmg-points", undefined],
    ["Bard", "dmg-points", 4],
    ["Bard", "mana", undefined],
    ["Zauberkundiger", "mana", 5],
    ["", "mana", 5],
  ])("%j with a spell under %s casts at level %s", async (name, ruleset, level) => {
    const { player } = await at({ ruleset, data: named(name, "5", [spell("Light")]) });
    expect(player.read()?.level).toBe(level);
  });

  it("gives an illusionist school mana", async () => {
    const { player } = await at({ ruleset: "mana", data: named("Illusionist") });
    expect(player.read()).toMatchObject({ max: 36, schoolMax: 18 });
  });

  it("charges a mage/cleric mana for arcane spells, and slots for divine ones", async () => {
    const items = [spell("Darts", { class: "Magic-User" }), spell("Mend", { class: "Cleric" })];
    const { player } = await at({ ruleset: "mana", data: named("Mage/Cleric", 5, items) });
    await player.castFromSheet("Darts");
    await player.castFromSheet("Mend");
    expect(player.read().points).toBe(35);
    expect([player.item("Darts").system.cast, player.item("Mend").system.cast]).toEqual([1, 0]);
  });

  it("charges a cleric for a new spell that still has OSE's default class", async () => {
    const { player } = await at({ data: { ...ALDOUS, items: [spell("Ward", { class: "Magic-User" })] } });
    await player.castFromSheet("Ward");
    expect(player.read().max - player.read().points).toBe(1);
  });

  it("leaves a monster its slots until it is opted in, and then goes by its Hit Dice", async () => {
    const { gm, player } = await at({ data: CONJURER });
    await player.castFromSheet("Drowse");
    expect([player.read(), player.item("Drowse").system.cast]).toEqual([undefined, 0]);
    await gm.configureActor({ ruleset: "dmg-points" });
    expect(player.read()).toMatchObject({ level: 3, points: 14 });
  });
});

describe("class items", () => {
  const withClasses = (...items) => named("", 1, items);

  it("give each class its own level, and are known by their keys in any language", async () => {
    const burst = spell("Burst", { class: "Magic-User", roll: "(@casterLevel)d6" });
    const data = withClasses(
      classData("Guerrier", 7),
      classData("Magicien", 3, { key: "magic-user", slotsFrom: 1 }),
      burst,
    );
    const { table, player } = await at({ data });
    await player.cast("Burst", { extra: ["damage"] }, 1, 1, 1);
    expect([player.read().level, textOf(table.messages.at(-1))]).toEqual([3, expect.stringMatching(/3d6 \+ 3 /)]);
  });

  it("with no slots in their table do not cast, whatever spells the actor holds", async () => {
    const { player } = await at({ data: withClasses(classData("Guerrier", 7), spell("Light")) });
    expect(player.read()).toBeUndefined();
  });

  it("leave a spell to the class that it is cast as", async () => {
    const classes = ["Magic-User", "Cleric"].map((name) => classData(name, 4, { slotsFrom: 1 }));
    const data = withClasses(...classes, spell("Light", { class: "Magic-User", castAs: "cleric" }));
    const { player } = await at({ ruleset: "mana", data });
    await player.castFromSheet("Light");
    expect([player.pool(), player.stats().slots]).toEqual(["28/28", 0]);
  });
});

describe("a level", () => {
  it.each([40_000, 100_000_000])("of %i is named, and nothing is kept for it", async (level) => {
    const { table, gm, player, uuid } = await at();
    const before = table.source(uuid).flags;
    await gm.set({ level });
    expect((await player.cast("Veil")).reason.replace(/,/g, "")).toContain(String(level));
    await gm.set({ level: 5 });
    expect([table.source(uuid).flags, player.read().level]).toEqual([before, 5]);
  });

  it("that is gained on the sheet while another is typed on the tab gets a notice, and a way out", async () => {
    const data = { ...ORLANNA, flags: { unslotted: { facts: { class: "Fighter/Mage", level: "4/5" } } } };
    const { player } = await at({ data, dom: true });
    await player.call("open");
    expect(player.find(".unslotted-typed .unslotted-notice").hidden).toBe(true);
    await player.set({ level: 6 });
    expect(await player.warnings()).toEqual([expect.stringMatching(/level 6 on the sheet.*4\/5/)]);
    await player.click(".unslotted-typed .unslotted-notice:not([hidden]) button");
    expect(player.read().level).toBe(6);
  });

  it("that is set on a monster comes before its Hit Dice", async () => {
    const data = structuredClone(CONJURER);
    data.system.spells.casterLevel = 7;
    expect((await at({ data, options: { npcs: true } })).player.read().level).toBe(7);
  });
});

describe.each(["2", "3"])("the sheet of release %s", (systemVersion) => {
  const texts = (sheet, selector) => [...sheet.querySelectorAll(selector)].map((each) => each.textContent.trim());

  it("shows prices in place of counts, but for the spells and levels that still use slots", async () => {
    const items = [spell("Darts"), spell("Mend", { class: "Cleric" }), spell("Veil", { lvl: 2 })];
    const { gm, player } = await at({ systemVersion, ruleset: "mana", dom: true, data: named("wizard", 5, items) });
    await gm.update({ "system.details.class": "Mage/Cleric" });
    const sheet = await player.openSheet();
    expect(texts(sheet, ".item-entry:has(.unslotted-priced .unslotted-tag) .item-name")).toEqual(["Darts", "Veil"]);
    expect(texts(sheet, ".unslotted-no-slots .category-name")).toEqual(["Level 2"]);
    await gm.configure({ ruleset: "slots" });
    expect(texts(sheet, ".spells :is(.unslotted-tag, .unslotted-priced, .unslotted-no-slots)")).toEqual([]);
  });

  it("stays on our tab through a render, and leaves it when asked", async () => {
    const { gm, player } = await at({ systemVersion, dom: true });
    const sheet = await player.openSheet();
    for (const tab of ["unslotted", "spells"]) {
      await player.click(sheet.querySelector(`nav [data-tab=${tab}]`));
      await gm.update({ name: `On ${tab}` });
      const active = [...sheet.querySelectorAll(":is(.sheet-tabs, .sheet-body) > .active")];
      expect(active.map(({ dataset }) => dataset.tab)).toEqual([tab, tab]);
    }
  });
});

describe("severe fatigue", () => {
  it.each([
    ["character", "2", ORLANNA, { ac: 12, aac: 7 }],
    ["character", "3", ORLANNA, { ac: 12, aac: 7 }],
    ["monster", "3", CONJURER, { ac: 11, aac: 8 }],
  ])(
    "costs a %s of release %s 4 to hit and 3 of Armour Class either way up, and leaves 10 feet",
    async (_type, systemVersion, data, armour) => {
      const { gm, player } = await at({ systemVersion, data, ruleset: "mana", options: { npcs: true } });
      await gm.act("setFatigue", { amount: 4 });
      const { thac0, ac, aac, movement } = player.actor.system;
      expect({ ac: ac.value, aac: aac.value }).toEqual(armour);
      expect([thac0.value, thac0.bba, thac0.mod.melee, movement.base]).toEqual([23, -4, 0, 10]);
    },
  );

  it("is not made permanent by a form that saves what it shows", async () => {
    const { gm, player } = await at({ ruleset: "mana" });
    await gm.act("setFatigue", { amount: 4 });
    await gm.update({
      name: "Saved",
      "system.ac.mod": player.actor.system.ac.mod,
      "system.thac0.value": 23,
      "system.movement.base": 90,
    });
    await gm.act("setFatigue", { amount: 0 });
    const { ac, aac, thac0, movement } = player.actor.system;
    expect([ac.mod, aac.mod, thac0.value, thac0.bba, movement.base]).toEqual([0, 0, 19, 0, 90]);
  });
});

describe("an attack", () => {
  const mastery = { weapons: [{ name: "Sword", slots: 3, origin: "current" }] };

  // Hild has Strength 16 (+2) and THAC0 19. A Master adds +2 and +3, and the sword +1 to both.
  it.each([
    ["Sword +1", true, false, /AC 4\b.* 11\b/],
    ["Sword +1", true, true, /AC 15\b.* 11\b/],
    ["Sword +1", false, false, /AC 6\b.* 8\b/],
    ["Spear", true, false, /AC 7\b.* 7\b/],
  ])("with %s (mastery %s, ascending %s) hits %s", async (weapon, weaponMastery, ascending, expected) => {
    const { table, player } = await at({
      data: { ...HILD, flags: { unslotted: { mastery } } },
      options: { weaponMastery },
      settings: { "ose.ascendingAC": ascending },
    });
    await player.client.dice(10, 5);
    await player.settled(player.item(weapon).rollWeapon({ skipDialog: true }));
    expect(textOf(table.messages.at(-1))).toMatch(expected);
    expect([player.actor.system.thac0.value, player.item(weapon).system.damage.length]).toEqual([19, 3]);
  });

  it("lengthens the wait after a hurried spell", async () => {
    const { gm, player } = await at();
    await gm.settled(gm.api.configureSpell(gm.item("Veil"), { time: "3" }));
    await player.cast("Veil", { speed: 2 });
    await player.settled(player.item("Dagger").rollWeapon({ skipDialog: true }));
    expect(player.read().wait).toBe(3);
  });
});

describe.skipIf(!hasShared)("OSE's own documents", () => {
  const real = (name) => JSON.parse(readFileSync(sharedPath("data", "ose", `${name}.json`), "utf8"));

  it.each([
    ["mu1-06-magic-missile", 2],
    ["mu1-11-sleep", 2],
    ["mu3-03-fire-ball", 5],
    ["c1-1-cure-light-wounds", 2],
  ])("%s costs %i under DMG Points, in one card", async (file, cost) => {
    const item = real(file);
    const { table, player } = await at({ ruleset: "dmg-points", data: named("Mage/Cleric", 5, [item]) });
    table.resetCounts();
    await player.castFromSheet(item.name);
    expect(player.read().points).toBe(27 - cost);
    expect(table.counts).toEqual({ writes: 1, messages: 1 });
  });

  it("Fire Ball, which has no roll, takes one from its notes", async () => {
    const item = real("mu3-03-fire-ball");
    const { table, gm, player } = await at({ data: named("Magic-User", 5, [item]) });
    await gm.settled(gm.api.configureSpell(gm.item(item.name), { formula: "(@level)d6", time: "3" }));
    await player.client.dice(6, 6, 6, 6, 6, 6);
    await player.cast(item.name, { boost: 1 });
    expect(textOf(table.messages.at(-1))).toMatch(/\b36\b/);
  });

  it("the Medium can be created", async () => {
    const { gm } = await at();
    expect((await gm.settled(gm.client.globals.Actor.create(real("medium")))).system.spells.slots[1].max).toBe(1);
  });

  it("the Medium is a level 1 wizard once it has a spell", async () => {
    const medium = real("medium");
    medium.items.push(real("mu1-11-sleep"));
    const { player } = await at({ ruleset: "mana", data: medium, options: { npcs: true } });
    expect(player.read()).toMatchObject({ level: 1, points: 4 });
  });
});
