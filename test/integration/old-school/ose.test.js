import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { seat, textOf } from "../../support/contract.js";
import { hasShared, sharedPath } from "../../table/node.js";
import { casterData } from "../../table/systems/ose/driver.js";
import { samples } from "../../table/systems/ose/samples.js";

const [ORLANNA, ALDOUS, HILD, CONJURER] = samples;

const at = (more) => seat({ system: "ose", data: ORLANNA, ruleset: "spell-points", ...more });
const named = (name, level = 5, items = []) => ({
  ...casterData({ name: "Someone", class: name, level, int: 10, wis: 10, hp: 20, maxHp: 20, save: 14 }),
  items,
});
const spell = (name, system) => ({ name, type: "spell", system: { lvl: 1, memorized: 1, cast: 1, ...system } });

describe("a click on a spell", () => {
  it.each(["ose", "ose-dev"])("opens our dialog under the id %s, and closing it costs nothing", async (systemId) => {
    const { player, item, settled, state, table } = await at({ systemId, dom: true });
    table.resetCounts();
    await player.answer(null, "cast");
    await settled(item("Veil").spendSpell());
    expect(table.counts).toEqual({ writes: 0, messages: 0 });
    await settled(item("Veil").spendSpell());
    expect([state().max - state().points, item("Veil").system.cast]).toEqual([2, 2]);
  });

  it("is charged from a hotbar macro too", async () => {
    const { table, player, uuid, settled, state } = await at({ dom: true });
    await table.addToken(uuid, { actorLink: true });
    player.actor(uuid).getActiveTokens()[0].control();
    await player.answer("cast");
    await settled(player.game.ose.rollItemMacro("Drowse"));
    expect(state().max - state().points).toBe(1);
  });

  it("goes through libWrapper when that is active", async () => {
    const { player } = await at({ libWrapper: true });
    expect(player.standIn.wrapped.map(({ target }) => target)).toContain(
      "CONFIG.Item.documentClass.prototype.spendSpell",
    );
  });

  it("puts our part on OSE's own card, spoken by the caster", async () => {
    const { click, lastCard, actor } = await at();
    await click("Ember Darts");
    expect(lastCard().content).toMatch(/class="ose chat-card/);
    expect(lastCard().speaker.actor).toBe(actor.id);
    expect(lastCard().flags.unslotted.card.name).toBe("Ember Darts");
  });

  it("gives each of two quick casts its own card", async () => {
    const { click, table } = await at();
    await Promise.all([click("Ember Darts"), click("Ember Darts")]);
    const keys = table.messages.slice(-2).map(({ flags }) => flags.unslotted.card.key);
    expect(new Set(keys).size).toBe(2);
  });

  it.each([
    ["publicroll", 1],
    ["blindroll", 0],
  ])("under %s attaches %i rolls for a mana check", async (mode, count) => {
    const { player, click, lastCard } = await at({ ruleset: "mana-check" });
    await player.game.settings.set("core", "rollMode", mode);
    await click("Drowse");
    expect(lastCard().rolls).toHaveLength(count);
  });

  it("does not roll a spell that fizzles", async () => {
    const { player, click, lastCard } = await at({
      data: named("Mage", 1, [spell("Blast", { lvl: 2, roll: "2d6" })]),
      options: { maxFormula: "20" },
    });
    await player.answer(true);
    await player.dice(10, 99, 6, 6);
    await click("Blast");
    expect(await player.diceLeft()).toBe(2);
    expect(lastCard().content).not.toMatch(/chat-card/);
  });

  it("is refused, and spends no slot, while the ledger is damaged", async () => {
    const { click, update, table, warnings } = await at();
    await update({ "flags.unslotted.ledger.format": 99 });
    table.resetCounts();
    await click("Veil");
    expect(table.counts).toEqual({ writes: 0, messages: 0 });
    expect(await warnings()).toHaveLength(1);
  });
});

describe("boosts", () => {
  it("raise the level in the formula and add to each die, leaving the spell as it was", async () => {
    const { player, cast, lastCard, item, settled, gm, uuid } = await at();
    await settled(gm.api.configureSpell(gm.actor(uuid).items.getName("Cinder Burst"), { time: "3" }));
    await player.dice(1, 2, 3, 4, 5, 6, 6);
    expect(await cast("Cinder Burst", { boost: 2, extra: ["damage"] })).toMatchObject({ casterLevel: 7, perDie: 1 });
    expect(textOf(lastCard())).toMatch(/7\)?d6 \+ 7 .* 34\b/);
    expect(item("Cinder Burst").system.roll).toBe("(@actor.system.details.level)d6");
  });

  it.each([
    ["Nap", { roll: "4d4", duration: "4d4 turns" }],
    ["Cure Scrapes", { roll: "4d4" }],
  ])("add nothing to the roll of %s, which is no damage", async (name, system) => {
    const { cast, lastCard } = await at({
      data: named("Mage", 5, [spell(name, system)]),
    });
    await cast(name, { extra: ["damage"] });
    expect(textOf(lastCard())).toMatch(/4d4 \d/);
  });

  it("that need a casting time are refused without one, and the rest are not", async () => {
    const { cast } = await at();
    expect(await cast("Veil", { speed: 1 })).toMatchObject({
      refused: true,
      reason: expect.stringMatching(/casting time/i),
    });
    expect(await cast("Veil", { extra: ["save"] })).toMatchObject({ refused: false, cost: 4 });
  });

  it("worsen a save that is rolled from the spell's card", async () => {
    const { cast, table, lastCard, settled } = await at();
    const gm = await table.join("gm2", { dom: true });
    const victim = gm.actor(await table.addActor(HILD));
    await cast("Cinder Burst", { extra: ["save"] });
    const target = gm.document.querySelector(`[data-message-id="${lastCard()._id}"] [data-action=save]`);
    await gm.dice(13);
    await settled(victim.rollSave("spell", { event: { target }, fastForward: true }));
    expect(textOf(lastCard())).toMatch(/Failure \(14\)/);
    expect(victim.system.saves.spell.value).toBe(12);
  });

  it("keep the card of a spell whose formula is broken", async () => {
    const { click, lastCard, warnings } = await at({ data: named("Mage", 5, [spell("Odd", { roll: "1d6 +* <b>" })]) });
    await click("Odd");
    expect(lastCard().flags.unslotted.card.name).toBe("Odd");
    expect((await warnings())[0]).toContain("1d6 +* &lt;b&gt;");
  });
});

describe("defence", () => {
  it("is offered as a save is rolled, and counts towards it", async () => {
    const { player, actor, settled, state, lastCard } = await at();
    await player.answer({ amount: 3 });
    await player.dice(10);
    await settled(actor.rollSave("spell"));
    expect(state().max - state().points).toBe(3);
    expect(textOf(lastCard())).toMatch(/Success \(10\)/);
    expect(actor.system.saves.spell.value).toBe(13);
  });

  it.each([
    ["with no points left", { empty: true }],
    ["under another ruleset", { ruleset: "mana" }],
    ["against breath", { save: "breath" }],
  ])("is not offered %s", async (_when, { empty, save = "spell", ...more }) => {
    const { player, actor, settled, asGm } = await at(more);
    if (empty) await asGm("act", "set", { amount: 0 });
    await settled(actor.rollSave(save, { event: { ctrlKey: true } }));
    expect(await player.dialogs()).toEqual([]);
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
    const { state } = await at({ ruleset, data: named(name, "5", [spell("Light")]) });
    expect(state()?.level).toBe(level);
  });

  it("gives an illusionist school mana", async () => {
    const { state } = await at({ ruleset: "mana", data: named("Illusionist") });
    expect(state()).toMatchObject({ max: 36, schoolMax: 18 });
  });

  it("charges a mage/cleric mana for arcane spells, and slots for divine ones", async () => {
    const items = [spell("Darts", { class: "Magic-User" }), spell("Mend", { class: "Cleric" })];
    const { click, item, state } = await at({ ruleset: "mana", data: named("Mage/Cleric", 5, items) });
    await click("Darts");
    await click("Mend");
    expect(state().points).toBe(35);
    expect([item("Darts").system.cast, item("Mend").system.cast]).toEqual([1, 0]);
  });

  it("charges a cleric for a new spell that still has OSE's default class", async () => {
    const { click, state } = await at({ data: { ...ALDOUS, items: [spell("Ward", { class: "Magic-User" })] } });
    await click("Ward");
    expect(state().max - state().points).toBe(1);
  });

  it("leaves a monster its slots until it is opted in, and then goes by its Hit Dice", async () => {
    const { click, item, asGm, state } = await at({ data: CONJURER });
    await click("Drowse");
    expect([state(), item("Drowse").system.cast]).toEqual([undefined, 0]);
    await asGm("configureActor", { ruleset: "dmg-points" });
    expect(state()).toMatchObject({ level: 3, points: 14 });
  });
});

describe("severe fatigue", () => {
  it.each([
    ["character", ORLANNA, { ac: 12, aac: 7 }],
    ["monster", CONJURER, { ac: 11, aac: 8 }],
  ])("costs a %s 4 to hit and 3 of Armour Class either way up, and leaves 10 feet", async (_type, data, armour) => {
    const { actor, asGm } = await at({ data, ruleset: "mana", options: { npcs: true } });
    await asGm("act", "setFatigue", { amount: 4 });
    const { thac0, ac, aac, movement } = actor.system;
    expect({ ac: ac.value, aac: aac.value }).toEqual(armour);
    expect([thac0.value, thac0.bba, thac0.mod.melee, movement.base]).toEqual([23, -4, 0, 10]);
  });

  it("is not made permanent by a form that saves what it shows", async () => {
    const { actor, asGm, update } = await at({ ruleset: "mana" });
    await asGm("act", "setFatigue", { amount: 4 });
    await update({
      name: "Saved",
      "system.ac.mod": actor.system.ac.mod,
      "system.thac0.value": 23,
      "system.movement.base": 90,
    });
    await asGm("act", "setFatigue", { amount: 0 });
    const { ac, aac, thac0, movement } = actor.system;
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
    const { player, item, settled, lastCard, actor } = await at({
      data: { ...HILD, flags: { unslotted: { mastery } } },
      options: { weaponMastery },
      settings: { "ose.ascendingAC": ascending },
    });
    await player.dice(10, 5);
    await settled(item(weapon).rollWeapon({ skipDialog: true }));
    expect(textOf(lastCard())).toMatch(expected);
    expect([actor.system.thac0.value, item(weapon).system.damage.length]).toEqual([19, 3]);
  });

  it("lengthens the wait after a hurried spell", async () => {
    const { gm, uuid, cast, item, settled, state } = await at();
    await settled(gm.api.configureSpell(gm.actor(uuid).items.getName("Veil"), { time: "3" }));
    await cast("Veil", { speed: 2 });
    await settled(item("Dagger").rollWeapon({ skipDialog: true }));
    expect(state().wait).toBe(3);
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
    const { click, state, table } = await at({ ruleset: "dmg-points", data: named("Mage/Cleric", 5, [item]) });
    table.resetCounts();
    await click(item.name);
    expect(state().points).toBe(27 - cost);
    expect(table.counts).toEqual({ writes: 1, messages: 1 });
  });

  it("Fire Ball, which has no roll, takes one from its notes", async () => {
    const item = real("mu3-03-fire-ball");
    const { gm, uuid, player, settled, cast, lastCard } = await at({ data: named("Magic-User", 5, [item]) });
    await settled(gm.api.configureSpell(gm.actor(uuid).items.getName(item.name), { formula: "(@level)d6", time: "3" }));
    await player.dice(6, 6, 6, 6, 6, 6);
    await cast(item.name, { boost: 1 });
    expect(textOf(lastCard())).toMatch(/\b36\b/);
  });

  it("the Medium is a level 1 wizard once it has a spell", async () => {
    const medium = real("medium");
    medium.items.push(real("mu1-11-sleep"));
    const { state } = await at({ ruleset: "mana", data: medium, options: { npcs: true } });
    expect(state()).toMatchObject({ level: 1, points: 4 });
  });
});
