// Characters as importers, macros and magic items leave them.
import { describe, expect, it } from "vitest";
import { exported, textOf } from "../../support/node.js";
import { hasShared } from "../../table/node.js";
import { classItem, npc } from "../../table/systems/dnd5e/samples/casters.js";
import {
  arcaneRecovery,
  consuming,
  feature,
  fontOfMagic,
  pearlOfPower,
} from "../../table/systems/dnd5e/samples/features.js";
import {
  buttonOf,
  caster,
  costing,
  onBothVersions,
  setUp,
  setUpAt,
  undoLatest,
  usesOf,
  withItems,
  wizard,
  worn,
} from "./dnd5e.js";

const renamed = (item, name, identifier) => ({ ...item, name, system: { ...item.system, identifier } });

/** A sorcerer 10, who has 64 points, with sorcery points on an item of their own. */
function sorcerer(identifier, { trades = true, spent = 0 } = {}) {
  const points = renamed(feature("Points", "10", []), "Points", identifier);
  points.system.uses.spent = spent;
  const font = renamed(fontOfMagic(), "Font", trades ? "source-de-magie" : "font-of-magic");
  font.system.uses.max = "";
  for (const { consumption } of Object.values(font.system.activities)) {
    if (trades) consumption.targets.find(({ type }) => type === "itemUses").target = points._id;
    else consumption.targets = [];
  }
  return caster({ sorcerer: 10 }, { items: [font, points] });
}

onBothVersions("sorcery points", (version) => {
  it.each([
    ["sorcery-points", false],
    ["font-of-magic-sorcery-points", false],
    ["points-de-sorcellerie", true],
  ])("on an item called %s buy a cast under Mana Checks", async (identifier, trades) => {
    const { player } = await setUp(sorcerer(identifier, { trades }), { ...version, ruleset: "mana-check" });
    expect(await player.cast("Fireball", { sorcery: true })).toMatchObject({ refused: false });
    expect(usesOf(player, "Points")).toBe(5);
  });

  it("cannot be made from slots under Mana Checks, whatever the feature is called", async () => {
    const { player } = await setUp(sorcerer("x", { spent: 5 }), { ...version, ruleset: "mana-check" });
    expect(await player.use("Font", {}, 1)).toBeUndefined();
    expect(usesOf(player, "Points")).toBe(5);
  });

  it("come to the slot's level, although the 2024 feature's data scales twice", async () => {
    const { player } = await setUp(sorcerer("x", { spent: 10 }), version);
    await player.use("Font", { scaling: 4 }, 1);
    expect([player.points(), usesOf(player, "Points")]).toEqual([64 - 7, 5]);
  });

  it("are kept when the pool is full, and the pool is kept when they are", async () => {
    const { table, player } = await setUp(sorcerer("x"), version);
    expect([await player.use("Font", { scaling: 2 }), await player.use("Font", {}, 1)]).toEqual([undefined, undefined]);
    expect(table.counts).toEqual({ writes: 0, messages: 0 });
    expect(await player.warnings()).toEqual([
      expect.stringContaining("no room"),
      expect.stringContaining("Points is already full"),
    ]);
  });

  it("go back to what they were when a trade that overflowed is undone", async () => {
    const { player } = await setUp(sorcerer("x", { spent: 1 }), version);
    await player.use("Font", { scaling: 2 }, 1);
    expect(usesOf(player, "Points")).toBe(10);
    await undoLatest(player);
    expect([player.points(), usesOf(player, "Points")]).toEqual([64, 9]);
  });

  it("cannot be spent and then undone by the player", async () => {
    const quicken = feature("Quicken", "", [consuming("Use", [{ type: "itemUses", target: "feat:x", value: "2" }])]);
    const { player } = await setUp(withItems(sorcerer("x", { spent: 10 }), quicken), version);
    await player.use("Font", { scaling: 2 }, 1);
    await player.use("Quicken");
    expect(await undoLatest(player)).toMatchObject({ refused: true });
    expect([player.points(), usesOf(player, "Points")]).toEqual([59, 1]);
  });

  describe("in one pool with spell points", () => {
    const options = { sorceryFromPool: true };
    const spending = (name, value) =>
      feature(name, "", [consuming("Use", [{ type: "itemUses", target: "feat:x", value }])]);
    const data = withItems(sorcerer("x"), spending("Quicken", "2"), spending("Restoration", "-1"));

    it("raise its maximum, and are spent from it and restored to it", async () => {
      const { player } = await setUp(data, { ...version, options });
      await player.use("Quicken");
      expect(player.pool()).toBe("72/74");
      await player.use("Restoration");
      await player.settled(player.item("Points").update({ "system.uses.spent": 3 }));
      expect([player.pool(), usesOf(player, "Points")]).toEqual(["70/74", 10]);
    });

    it("are not converted", async () => {
      const { player } = await setUpAt(20, data, { ...version, options });
      expect([await player.use("Font"), await player.use("Font", {}, 1), player.points()]).toEqual([
        undefined,
        undefined,
        20,
      ]);
    });
  });
});

onBothVersions("a feature that recovers slots", (version) => {
  // Half of level 6 is three slot levels, which are worth most as three level 1 slots at 2 points.
  it("takes its budget from the class that granted it, whatever that is called", async () => {
    const mage = renamed(classItem("wizard", 6), "Mage", "mage");
    const recovery = renamed(arcaneRecovery(), "Recovery", "arcane-recovery-2024");
    recovery.flags = { dnd5e: { advancementOrigin: `${mage._id}.advancement00001` } };
    const { player } = await setUpAt(10, caster({ cleric: 10 }, { items: [mage, recovery] }), version);
    await player.use("Recovery");
    expect([player.points(), usesOf(player, "Recovery")]).toEqual([16, 0]);
  });

  it("takes its budget from its uses where they count slot levels, and can be used once", async () => {
    const recovery = feature("Arcane Recovery", "ceil(@classes.wizard.levels / 2)", [consuming("Recover", [])]);
    const { player } = await setUpAt(10, wizard(6, { items: [recovery] }), version);
    await player.use("Arcane Recovery");
    expect([player.points(), usesOf(player, "Arcane Recovery")]).toEqual([16, 0]);
    expect([await player.use("Arcane Recovery"), player.points()]).toEqual([undefined, 16]);
  });

  it.each([arcaneRecovery(), pearlOfPower()])("keeps its use at a full pool: $name", async (item) => {
    const { player } = await setUp(wizard(5, { items: [item] }), version);
    expect([await player.use(item.name), usesOf(player, item.name)]).toEqual([undefined, 1]);
  });

  it("still heals at a full pool, if it heals too", async () => {
    const elixir = costing("Elixir", "-5");
    Object.values(elixir.system.activities)[0].type = "heal";
    const { player } = await setUp(wizard(5, { items: [elixir] }), version);
    expect([Boolean(await player.use("Elixir")), player.pool()]).toEqual([true, "27/27"]);
  });
});

onBothVersions("a macro that edits slots", (version) => {
  /** As ddb-importer's Font of Magic does it. */
  const convert = (user, level) =>
    user.run(async (actor, level) => {
      const spells = foundry.utils.deepClone(actor.system.spells);
      spells[`spell${level}`].value--;
      await actor.update({ system: { spells } });
      await actor.items.getName("Points").update({ "system.uses.spent": 10 - level });
    }, level);
  const data = sorcerer("sorcery-points", { trades: false, spent: 10 });

  it("pays the slot's price, with a card, and leaves the slot", async () => {
    const { table, player } = await setUp(data, version);
    await convert(player, 3);
    expect([player.points(), usesOf(player, "Points"), player.stats().slots]).toEqual([59, 3, 15]);
    expect(table.messages).toHaveLength(1);
    // The macro's own half could not be taken back.
    expect(await undoLatest(player)).toMatchObject({ refused: true });
  });

  it("is stopped when the price cannot be paid", async () => {
    const { player } = await setUpAt(4, data, version);
    await expect(convert(player, 3)).rejects.toThrow(/5 spell points, and you have 4/);
    expect([player.points(), usesOf(player, "Points"), player.stats().slots]).toEqual([4, 0, 15]);
  });

  it("keeps the rest of its update", async () => {
    const { player } = await setUp(wizard(), version);
    await player.update({ "system.spells.spell1.value": 3, "system.attributes.hp.value": 7 });
    expect([player.points(), player.stats()]).toMatchObject([25, { slots: 9, hp: 7 }]);
  });

  it("restores the price of a slot that it gives", async () => {
    const { player } = await setUpAt(10, wizard(), version);
    await player.update({ "system.spells.spell2.value": 4 });
    expect([player.points(), player.stats().slots]).toEqual([13, 9]);
  });

  it.each([
    ["a rest", { "system.spells.spell1.value": 3 }, { isRest: true }, 8],
    ["a level-up", { "system.spells.spell1.value": 3 }, { isAdvancement: true }, 8],
    ["an import", { name: "Imported", system: { spells: { spell1: { value: 3 } } } }, {}, 8],
    ["several slots at once", { "system.spells.spell1.value": 3, "system.spells.spell2.value": 2 }, {}, 7],
  ])("is not charged for %s", async (_, changes, options, slots) => {
    const { player } = await setUp(wizard(), version);
    await player.settled(player.actor.update(changes, options));
    expect([player.points(), player.stats().slots]).toEqual([27, slots]);
  });

  it("takes a pact slot, or one that the GM leaves in use, as ever", async () => {
    const { player } = await setUp(caster({ wizard: 5, warlock: 3 }), { ...version, options: { slotsFrom: 3 } });
    await player.update({ "system.spells.pact.value": 1 });
    await player.update({ "system.spells.spell3.value": 1 });
    expect([player.points(), player.actor.system.spells]).toMatchObject([
      27,
      { pact: { value: 1 }, spell3: { value: 1 } },
    ]);
  });
});

onBothVersions("an item that gives a higher slot", (version) => {
  it("lets its wearer cast at that level for points, while it is attuned", async () => {
    const ring = worn("Ring", [{ key: "system.spells.spell4.override", mode: 5, value: "1" }]);
    const { player } = await setUp(wizard(5, { items: [ring] }), version);
    expect(await player.cast("Fireball", { level: 4 })).toMatchObject({ cost: 6 });
    await player.settled(player.item("Ring").update({ "system.attuned": false }));
    expect(await player.cast("Fireball", { level: 4 })).toMatchObject({ code: "aboveHighest" });
  });
});

it("an actor with no casting class can be given a pool, for features that spend points", async () => {
  const { gm, player } = await setUp(caster({ fighter: 5 }, { spells: [], items: [costing("Surge", "3")] }));
  await gm.configureActor({ ruleset: "dmg-points", options: { maxFormula: "10" } });
  await player.use("Surge");
  expect(player.pool()).toBe("7/10");
});

it("an NPC with no caster level and no daily spells is told on its tab what would bring it in", async () => {
  const { gm } = await setUp(npc({ level: 0 }), { dom: true, options: { npcs: true } });
  expect(textOf(await gm.openSheet())).toContain("Give it a spellcaster level");
});

if (hasShared) {
  onBothVersions("a 2024 monster", (version) => {
    const MAGE = "actors24/humanoid/mage.json";
    const world = { ...version, options: { npcs: true } };
    const copyOf = ({ actor }, name) => actor.items.find((item) => item.name === name && item.type === "spell");
    const use = (user, name) =>
      user.settled(copyOf(user, name).use({ create: false, subsequentActions: false }, { configure: false }));
    const dailyUses = (user) => user.item("Spellcasting").system.activities.map(({ uses }) => uses.spent ?? 0);

    it.each([
      [MAGE, "57/57"],
      ["actors24/undead/lich.json", "107/107"],
    ])("%s is the lowest full caster with its highest spell", async (path, pool) => {
      expect((await setUp(exported(path), world)).gm.pool()).toBe(pool);
    });

    it("pays for a daily spell at the level that it casts it, in place of its uses", async () => {
      const { gm } = await setUp(exported(MAGE), world);
      const before = dailyUses(gm);
      expect(gm.quote("Fireball").cost).toBe(6);
      expect(await gm.cast("Fireball", { level: 5 })).toMatchObject({ code: "wrongLevel" });
      for (let cast = 0; cast < 3; cast++) await use(gm, "Fireball");
      expect([gm.points(), dailyUses(gm)]).toEqual([57 - 3 * 6, before]);
    });

    it("casts its at-will spells free, and its other features from their own uses", async () => {
      const { gm } = await setUp(exported(MAGE), world);
      await use(gm, "Mage Armor");
      await use(gm, "Counterspell");
      expect([gm.points(), usesOf(gm, "Protective Magic")]).toEqual([57, 2]);
    });

    it("takes the level that the GM gives it", async () => {
      const { gm } = await setUp(exported(MAGE), world);
      await gm.update({ "system.attributes.spell.level": 11 });
      await use(gm, "Cone of Cold");
      expect(gm.pool()).toBe("66/73");
    });

    it("keeps its daily uses while NPCs are left on slots", async () => {
      const { gm } = await setUp(exported(MAGE), version);
      await use(gm, "Fireball");
      expect([gm.pool(), dailyUses(gm).filter(Boolean)]).toEqual([null, [1]]);
    });
  });

  onBothVersions("the 2014 Divine Smite", (version) => {
    it.each([
      [1, 2, "2d8"],
      [4, 6, "5d8"],
      [5, 7, "5d8"],
    ])("paid at level %i takes %i points and deals %s", async (level, cost, dice) => {
      const smite = exported("classfeatures/paladin/paladin-features/divine-smite.json");
      const { player } = await setUp(caster({ paladin: 17 }, { items: [smite] }), { ...version, dom: true });
      await player.use("Divine Smite", { unslotted: { levels: [level] } });
      await player.click(buttonOf(player, "rollDamage"));
      await player.click('dialog [data-action="normal"]');
      expect([57 - player.points(), player.client.game.messages.contents.at(-1).rolls[0].formula]).toEqual([
        cost,
        dice,
      ]);
    });
  });
}
