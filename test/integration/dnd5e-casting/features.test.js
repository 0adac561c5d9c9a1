import { describe, expect, it } from "vitest";
import { hasShared } from "../../table/node.js";
import { cleric, mage, sorcerer, wizard } from "../../table/systems/dnd5e/samples.js";
import { character } from "../../table/systems/dnd5e/samples/casters.js";
import {
  arcaneRecovery,
  consuming,
  feature,
  fontOfMagic,
  wandOfFireballs,
} from "../../table/systems/dnd5e/samples/features.js";
import { exported } from "../../support/node.js";
import { setUpAt, setUp, usesOf, withItems } from "./dnd5e.js";

describe("under a pool", () => {
  it("a feature that spends a slot spends its price", async () => {
    const { table, player } = await setUp(cleric);
    await player.use("Divine Eminence", { scaling: 1 });
    expect([player.points(), player.stats().slots]).toEqual([24, 9]);
    expect(table.counts).toEqual({ writes: 1, messages: 1 });
  });

  it("a feature that restores a slot restores its price", async () => {
    const { player } = await setUpAt(10, wizard);
    await player.use("Pearl of Power", { scaling: 2 });
    expect([player.points(), player.stats().slots, usesOf(player, "Pearl of Power")]).toEqual([15, 9, 0]);
  });

  it("a feature with no uses left restores nothing", async () => {
    const { player } = await setUpAt(10, wizard);
    await player.use("Pearl of Power");
    await player.use("Pearl of Power");
    expect(player.points()).toBe(12);
  });

  it("Font of Magic trades both ways, and never from idle slots", async () => {
    const { player } = await setUpAt(1, sorcerer);
    await player.use("Font of Magic", { scaling: 1 });
    expect([player.points(), usesOf(player, "Font of Magic")]).toEqual([4, 4]);
    await player.use("Font of Magic", { scaling: 1 }, 1);
    expect([player.points(), usesOf(player, "Font of Magic")]).toEqual([1, 6]);
    expect(await player.use("Font of Magic", {}, 1)).toBeUndefined();
    expect([usesOf(player, "Font of Magic"), player.stats().slots]).toEqual([6, 11]);
  });

  it.each(["stands", "is deleted"])("undoing a trade takes back both halves when its card %s", async (card) => {
    const { player } = await setUpAt(1, sorcerer);
    const { message } = await player.use("Font of Magic", { scaling: 1 });
    if (card === "is deleted") await message.delete();
    await player.undo(player.api.history(player.actor)[0].key);
    expect([player.points(), usesOf(player, "Font of Magic")]).toEqual([1, 7]);
  });

  it("a feature that casts a spell for a slot pays that slot's price", async () => {
    const [staff, copy] = wandOfFireballs();
    Object.values(staff.system.activities)[0].consumption.targets = [{ type: "spellSlots", target: "2", value: "1" }];
    const { player } = await setUp(withItems(wizard, staff, copy));
    await player.actor.items.get(copy._id).use({}, { configure: false });
    expect([player.points(), player.stats().slots]).toEqual([24, 9]);
  });

  // A sorcery point can be had for 1 mana, so 6 of them may not buy a level 4 slot's 7.
  it.each([
    ["mana", [1, 3, 5, 6, 7]],
    ["dmg-points", [2, 3, 5, 6, 7]],
  ])("Font of Magic under %s never gives more than its sorcery points cost", async (ruleset, expected) => {
    const { gm } = await setUp(character({ classes: { sorcerer: 9 }, items: [fontOfMagic()] }), { ruleset });
    await gm.api.configureActor(gm.actor, { ruleset });
    const gains = [];
    for (const scaling of expected.keys()) {
      await gm.api.act(gm.actor, "set", { amount: 0 });
      await gm.item("Font of Magic").update({ "system.uses.spent": 0 });
      await gm.use("Font of Magic", { scaling });
      gains.push(gm.points());
    }
    expect(gains).toEqual(expected);
  });

  it("a trade whose write is vetoed changes nothing", async () => {
    const { player } = await setUpAt(10, sorcerer);
    await player.item("Font of Magic").update({ "system.uses.spent": 4 });
    player.client.Hooks.on("preUpdateActor", () => false);
    expect(await player.use("Font of Magic", {}, 1)).toBeUndefined();
    expect([player.points(), usesOf(player, "Font of Magic")]).toEqual([10, 3]);
  });

  it.each([
    ["Font of Magic", sorcerer, 1],
    ["Arcane Recovery", wizard, 0],
  ])("%s is refused while the ledger is from a newer version", async (name, data, which) => {
    const { table, player } = await setUp({ ...data, flags: { unslotted: { ledger: { format: 99 } } } });
    expect(await player.use(name, {}, which)).toBeUndefined();
    expect(table.counts).toEqual({ writes: 0, messages: 0 });
    expect(String(await player.warnings())).toContain("newer");
  });

  it("a slot named as an attribute is paid in points too", async () => {
    const trick = feature("Trick", "", [
      consuming("Use", [{ type: "attribute", target: "spells.spell2.value", value: "2" }]),
    ]);
    const { player } = await setUp(withItems(wizard, trick));
    await player.use("Trick");
    expect([player.points(), player.stats().slots]).toEqual([21, 9]);
  });

  // Half of level 6 is three slot levels. They are worth most as three 1sts at 2 points, or as a 3rd at 5 mana.
  it.each([
    ["dmg-points", 16],
    ["mana", 15],
  ])("Arcane Recovery takes the slots that are worth most under %s", async (ruleset, points) => {
    const { player } = await setUpAt(10, character({ classes: { wizard: 6 }, items: [arcaneRecovery()] }), { ruleset });
    await player.use("Arcane Recovery");
    expect([player.points(), usesOf(player, "Arcane Recovery"), player.stats().slots]).toEqual([points, 0, 10]);
  });

  it("Arcane Recovery's dialog offers the other sets of slots", async () => {
    const { player } = await setUpAt(10, wizard, { dom: true });
    await player.openUsage("Arcane Recovery");
    await player.fill("dialog select", "3rd Level");
    await player.click('dialog [data-action="use"]');
    expect(player.points()).toBe(15);
  });

  it("a feature's dialog names the price, not the slots left", async () => {
    const { player } = await setUp(cleric, { dom: true });
    await player.openUsage("Divine Eminence");
    expect(player.find("dialog .hint").textContent).toMatch(/2.*25/);
  });
});

describe("under Mana Checks", () => {
  const checks = { ruleset: "mana-check" };

  it("a feature that spends a slot rolls that level's check", async () => {
    const { player } = await setUp(cleric, checks);
    await player.client.dice(1, 1);
    await player.use("Divine Eminence");
    expect([player.read().open, player.stats().slots]).toEqual([[3], 9]);
  });

  it("a feature that restores a slot grants one unchecked cast", async () => {
    const { player } = await setUp(wizard, checks);
    await player.use("Pearl of Power", { scaling: 2 });
    await player.client.dice(1, 1);
    await player.use("Fireball");
    expect(await player.client.diceLeft()).toBe(2);
  });

  it("slots cannot be turned into sorcery points", async () => {
    const { table, player } = await setUp(sorcerer, checks);
    expect(await player.use("Font of Magic", {}, 1)).toBeUndefined();
    expect(table.counts).toEqual({ writes: 0, messages: 0 });
    expect(String(await player.warnings())).toContain("no slots to turn into sorcery points");
  });

  it("sorcery points buy a cast, and an undo returns them once", async () => {
    const { player } = await setUp(sorcerer, checks);
    const { key } = await player.cast("Fireball", { sorcery: true });
    expect(usesOf(player, "Font of Magic")).toBe(2);
    await player.undo(key);
    expect(player.item("Font of Magic").system.uses.spent).toBe(0);
  });

  it("the Arcane Recovery item keeps its use and says where to go", async () => {
    const { player } = await setUp(wizard, checks);
    await player.use("Arcane Recovery");
    expect(usesOf(player, "Arcane Recovery")).toBe(1);
    expect(String(await player.warnings())).toContain("short rest");
  });
});

describe("the consumption type", () => {
  const points = (value) => ({ type: "unslotted", value });
  const potion = feature(
    "Potion",
    "1",
    [consuming("Drink", [{ type: "itemUses", value: "1" }, points("-5")])],
    "consumable",
  );
  potion.system.uses.autoDestroy = true;
  const blast = feature("Blast", "", [consuming("Use", [points("1d4 + 2")])]);

  it.each(["stands", "is deleted"])(
    "restores up to the maximum, and an undo brings the potion back when its card %s",
    async (card) => {
      const { player } = await setUpAt(24, withItems(wizard, potion));
      const { message } = await player.use("Potion");
      if (card === "is deleted") await message.delete();
      expect([player.points(), player.item("Potion")]).toEqual([27, undefined]);
      await player.undo(player.api.history(player.actor)[0].key);
      expect([player.points(), usesOf(player, "Potion")]).toEqual([24, 1]);
    },
  );

  it("an undo returns an activity's own use, and its item's, when the card is deleted", async () => {
    const targets = [{ type: "activityUses", value: "1" }, { type: "itemUses", value: "1" }, points("-5")];
    const ring = feature("Ring", "3", [{ ...consuming("Draw", targets), uses: { max: "2", spent: 0 } }]);
    const { player } = await setUpAt(10, withItems(wizard, ring));
    const left = () => [player.points(), usesOf(player, "Ring"), player.activity("Ring").uses.value];
    const { message } = await player.use("Ring");
    expect(left()).toEqual([15, 2, 1]);
    await message.delete();
    await player.undo(player.api.history(player.actor)[0].key);
    expect(left()).toEqual([10, 3, 2]);
  });

  it.each([
    ["2.5", 7],
    ["-2.5", 12],
  ])("rounds %s against the caster", async (value, left) => {
    const { player } = await setUpAt(10, withItems(wizard, feature("Half", "", [consuming("Use", [points(value)])])));
    await player.use("Half");
    expect(player.points()).toBe(left);
  });

  it("spends a rolled cost, rolling it once", async () => {
    const { table, player } = await setUp(withItems(wizard, blast));
    await player.client.dice(3, 1);
    await player.use("Blast");
    expect([player.points(), await player.client.diceLeft()]).toEqual([22, 1]);
    expect(table.messages.at(-1).rolls).toHaveLength(1);
    // Undo is no reroll.
    expect(await player.undo()).toMatchObject({ refused: true });
  });

  it.each([
    ["a caster under Mana Checks", wizard, "mana-check"],
    ["an actor on slots", mage, "dmg-points"],
  ])("does not waste the potion of %s", async (_, data, ruleset) => {
    const { player } = await setUp(withItems(data, potion), { ruleset });
    expect(await player.use("Potion")).toBeUndefined();
    expect(usesOf(player, "Potion")).toBe(1);
    expect(String(await player.warnings())).toContain("has no pool");
  });
});

describe.skipIf(!hasShared)("dnd5e's own features, at 10 points and class level 5", () => {
  it.each([
    ["classfeatures/paladin/paladin-features/divine-smite", "paladin", 0, 8],
    ["classfeatures/paladin/paladin-features/divine-smite", "paladin", 1, 10],
    ["classfeatures/wizard/wizard-features/arcane-recovery", "wizard", 0, 16],
    ["classes24/wizard/class-features/arcane-recovery", "wizard", 0, 16],
    ["classfeatures/druid/circle-of-the-land-features/natural-recovery", "druid", 0, 16],
    ["classes24/druid/subclass-features/circle-of-land/natural-recovery", "druid", 0, 10],
    ["classes24/druid/subclass-features/circle-of-land/natural-recovery", "druid", 1, 16],
    ["classfeatures/sorcerer/sorcerer-features/font-of-magic", "sorcerer", 0, 12],
    ["classfeatures/sorcerer/sorcerer-features/font-of-magic", "sorcerer", 1, 8],
    ["items/trinket/pearl-of-power", "wizard", 0, 15],
    ["equipment24/equipment/pearl-of-power", "wizard", 0, 12],
  ])("%s for a %s, activity %i, leaves %i", async (path, cls, which, points) => {
    const item = exported(`${path}.json`);
    Object.assign(item.system, { attuned: true, equipped: true });
    if (item.name === "Font of Magic") item.system.uses.spent = 1;
    const { player } = await setUpAt(10, character({ classes: { [cls]: 5 }, items: [item] }));
    const slots = player.stats().slots;
    expect(await player.use(item.name, {}, which)).toBeDefined();
    expect([player.points(), player.stats().slots]).toEqual([points, slots]);
  });

  it("Wild Resurgence trades Wild Shape for points and back", async () => {
    const { player } = await setUpAt(10, exported("actors24/premades/level-5/aoth.json"));
    await player.use("Wild Resurgence", {}, 1);
    expect([player.points(), usesOf(player, "Wild Shape")]).toEqual([12, 1]);
    await player.use("Wild Resurgence", {}, 0);
    expect([player.points(), usesOf(player, "Wild Shape"), player.stats().slots]).toEqual([10, 2, 9]);
  });
});
