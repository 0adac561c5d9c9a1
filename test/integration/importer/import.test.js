import { describe, expect, it } from "vitest";
import { npc } from "../../table/systems/dnd5e/samples/casters.js";
import { byLevel, oldChange, oldFeature, oldPotion, POOL_ID, poolItem, recovers, withPool } from "./old-module.js";
import { oldWorld } from "./old-world.js";
import { textOf } from "../../support/node.js";
import { caster, wizard, worn } from "../dnd5e-casting/dnd5e.js";

const SLOT_SUM = [1, 2, 3, 4, 5, 6, 7, 8, 9].map((level) => `${level}*@spells.spell${level}.max`).join(" + ");
const ADVANCED_MAGIC = {
  spFormula: "AM_CUSTOM",
  isCustom: true,
  spCustomFormulaBase: `ceil((2*@spells.pact.level + ${SLOT_SUM}) / 2) + @attributes.spell.dc - 8 - @attributes.prof`,
  spCustomFormulaSlotMultiplier: "0",
  spellPointsCosts: byLevel(0, "0", "1", "2", "3", "4", "5", "12", "14", "24", "27"),
};

describe.each([13, 14])("a DMG table on Foundry %i", (generation) => {
  it("keeps who uses points, what they have, and what spells cost", async () => {
    const actors = [withPool(wizard(), { spent: 7 }), caster({ cleric: 5 })];
    const { casters, convert, form } = await oldWorld(actors, { generation });
    const [player, cleric] = casters;
    expect(await convert()).toContain("20 / 27 20 / 27");
    expect(textOf(form())).toContain("The import is complete");
    await player.castFromSheet("Fireball");
    await cleric.castFromSheet("Fireball");
    expect([player.pool(), player.stats().slots, cleric.pool(), cleric.stats().slots]).toEqual(["15/27", 9, null, 8]);
  });

  it("counts a ring once, and only while it is attuned", async () => {
    const data = withPool(wizard(5, { items: [worn("Ring", [oldChange("5")])] }), { max: "32", bonus: 5, spent: 2 });
    const { player, convert } = await oldWorld([data], { generation });
    await convert();
    expect(player.pool()).toBe("30/32");
    await player.settled(player.item("Ring").update({ "system.attuned": false }));
    expect(player.pool()).toBe("25/27");
  });

  it("deletes nothing, and changes nothing when run again after a cast", async () => {
    const items = [oldPotion(), worn("Ring", [oldChange("5")])];
    const data = withPool(wizard(5, { items }), { max: "32", bonus: 5, spent: 2 });
    const { table, gm, player, convert, button } = await oldWorld([data], {
      generation,
      settings: { spFormula: "DMG" },
    });
    const before = Object.entries(
      gm.client.globals.foundry.utils.flattenObject(withoutLists(table.source(player.uuid))),
    );
    await convert();
    const after = gm.client.globals.foundry.utils.flattenObject(withoutLists(table.source(player.uuid)));
    expect(before.filter(([path, value]) => value !== after[path] && typeof value !== "object")).toEqual([]);

    await player.castFromSheet("Fireball");
    await player.settled(gm.api.configure({ options: { poolName: "Mana" } }));
    const saved = table.save();
    await convert();
    expect(button().disabled).toBe(true);
    expect(table.save()).toEqual(saved);
    expect(player.pool()).toBe("25/32");
  });
});

/** Turns arrays into objects, so that each of their values has a path. */
const withoutLists = (data) =>
  JSON.parse(JSON.stringify(data, (_key, value) => (Array.isArray(value) ? { ...value } : value)));

describe("the preview", () => {
  it("writes nothing, whatever is ticked", async () => {
    const { table, preview } = await oldWorld([withPool(wizard(), { max: "30" })]);
    const saved = table.save();
    await preview(["shortRestRefills", "keepMaximums", "everyone"]);
    expect(table.save()).toEqual(saved);
  });

  it("has nothing to do in a world that never ran the module", async () => {
    const { preview, button } = await oldWorld([wizard()], { version: null });
    expect(await preview()).toContain("There is nothing from dnd5e-spellpoints");
    expect(button().disabled).toBe(true);
  });

  it("names what is not carried over", async () => {
    const charm = worn("Charm", [oldChange("3", 2, "value"), oldChange("99", 5)]);
    const settings = { spResourceBind: "primary", spellPointsCosts: { 2: "3 +* 1" } };
    const data = withPool(wizard(5, { items: [charm] }), {
      recovery: [recovers("lr", "@item.level"), recovers("turnStart", "1")],
    });
    const { gm, player, convert } = await oldWorld([data], { settings });
    await gm.client.run(() =>
      Macro.create({ name: "Top up", type: "script", command: "alterSpellPoints(actor, '+5')" }),
    );
    const shown = await convert();
    for (const named of [
      "uses.value (3)",
      "uses.max (99)",
      '"3 +* 1"',
      '"@item.level"',
      '"turnStart"',
      "Top up",
      "token bars",
    ]) {
      expect(shown).toContain(named);
    }
    expect([player.pool(), player.quote("Misty Step").cost]).toEqual(["27/27", 3]);
  });

  it("names every other caster and every setting that will change", async () => {
    const others = ["Ada", "Brom"].map((name) => caster({ cleric: 5 }, { name }));
    const data = [withPool(wizard()), ...others, caster({ fighter: 5 }, { name: "Cole" })];
    const { preview, form } = await oldWorld(data, { settings: { spellPointsCosts: { 1: "1" } } });
    const shown = await preview(["everyone"]);
    const rows = [...form().querySelectorAll(".import-others > *")].map(textOf);
    const change = "Mana Checks → DMG Points, 27 / 27";
    expect(rows).toEqual(["Ada", change, "Brom", change]);
    expect(shown).toContain("Mana Checks → DMG Points");
    expect(shown).toContain("0, 2, 3, 5, 6, 7, 9, 10, 11, 13 → 0, 1, 3, 5, 6, 7, 9, 10, 11, 13");
    expect(await preview()).toContain("Mana Checks → Spell slots");
  });

  it("shows names as text", async () => {
    const name = '<img src=x onerror="alert(1)">';
    const { preview, form } = await oldWorld([withPool(wizard(5, { name, items: [oldFeature(name, POOL_ID)] }))]);
    expect(await preview()).toContain(name);
    expect(form().querySelector("img")).toBeNull();
  });

  it("says so if the old module is still on, or if a caster had been given another ruleset", async () => {
    const { gm, preview } = await oldWorld([withPool(wizard())], { modules: [{ id: "dnd5e-spellpoints" }] });
    await gm.configureActor({ ruleset: "mana-check" });
    expect(await preview()).toMatch(/still switched on.*had set this caster to Mana Checks/);
  });

  it("leaves damaged data alone, and says where it is", async () => {
    const data = withPool(wizard());
    data.flags.unslotted = { ledger: { format: 99 } };
    const { table, casters, convert } = await oldWorld([data, withPool(wizard(), { spent: 1 })]);
    const before = table.source(casters[0].uuid);
    expect(await convert()).toContain("ledger.format");
    expect([table.source(casters[0].uuid), casters[1].pool()]).toEqual([before, "26/27"]);

    const damaged = await oldWorld([withPool(wizard())]);
    await damaged.gm.client.game.settings.set("unslotted", "rules", { options: 5 });
    expect(await damaged.preview()).toContain("rules.options");
    expect(damaged.button().disabled).toBe(true);
  });

  it("does not open for a player", async () => {
    const { player } = await oldWorld([withPool(wizard())]);
    await player.openMenu("import");
    expect(player.client.document.querySelector(".unslotted-import")).toBeNull();
  });
});

describe("the rules", () => {
  it("of a running world stay for the casters who have no old pool", async () => {
    const { gm, casters, convert, form } = await oldWorld([withPool(wizard()), caster({ cleric: 5 })]);
    await gm.configure({ ruleset: "mana-check" });
    await convert();
    expect(casters.map((each) => each.read().ruleset)).toEqual(["dmg-points", "mana-check"]);
    expect(form().querySelector(".import-others")).toBeNull();
  });

  it("pin only the costs that a pool had changed", async () => {
    const data = withPool(wizard(), { config: { spellPointsCosts: { 1: "1" } } });
    const { gm, player, convert } = await oldWorld([data]);
    await convert();
    await gm.configure({ ruleset: "dmg-points", options: { costs: [0, 2, 3, 4, 6, 7, 9, 10, 11, 13] } });
    expect([player.quote("Shield").cost, player.quote("Fireball").cost]).toEqual([1, 4]);
  });

  it("have no daily limit on high levels", async () => {
    const { player, convert } = await oldWorld([withPool(wizard(11), { max: "73" })]);
    await convert();
    for (let cast = 0; cast < 3; cast++) await player.castFromSheet("Disintegrate");
    expect(player.pool()).toBe("46/73");
  });

  it("carry the Advanced Magic preset, which goes on following the caster", async () => {
    // Slots of 4, 3 and 2 are worth 16, and half of that plus the Intelligence modifier is 11.
    const { player, convert } = await oldWorld([withPool(wizard(), { max: "11" })], { settings: ADVANCED_MAGIC });
    expect(await convert()).not.toContain("Keeps");
    expect([player.pool(), player.quote("Fireball").cost]).toEqual(["11/11", 3]);
    await player.settled(player.actor.update({ "system.abilities.int.value": 20 }));
    expect(player.pool()).toBe("13/13");
  });

  it("carry a table of formulas that differ only in their number", async () => {
    const table = byLevel(1, ...Array.from({ length: 20 }, (_, index) => `${3 * (index + 1)} + @abilities.int.mod`));
    const settings = { spFormula: "DMG_CUSTOM", isCustom: true, spUseLeveled: true, leveledProgressionFormula: table };
    const { player, convert } = await oldWorld([withPool(wizard(), { max: "18" })], { settings });
    await convert();
    await player.settled(player.item("Wizard").update({ "system.levels": 6 }));
    expect(player.pool()).toBe("21/21");
  });

  it("carry costs typed as text, formulas and blanks, and a cantrip's", async () => {
    const settings = { spellPointsCosts: { 0: "1", 1: "", 2: " 4 ", 3: "2 + @attributes.prof" } };
    const { player, convert } = await oldWorld([withPool(wizard())], { settings });
    await convert();
    expect(["Fire Bolt", "Shield", "Misty Step", "Fireball"].map((name) => player.quote(name).cost)).toEqual([
      1, 0, 4, 5,
    ]);
  });

  it("keep a pool's own settings and name, and ignore those that it has switched off", async () => {
    const own = withPool(wizard(), { name: "Ki", config: { spellPointsCosts: { 3: 4 } } });
    const off = structuredClone(own);
    off.items.at(-1).flags.spellpoints.override = false;
    const { casters, convert } = await oldWorld([own, off], { settings: { spellPointsCosts: { 1: 1 } } });
    await convert();
    expect(casters.map((each) => [each.quote("Shield").cost, each.quote("Fireball").cost])).toEqual([
      [1, 4],
      [1, 5],
    ]);
    expect(casters[0].read().poolName).toBe("Ki");
  });

  it("carry casting from hit points", async () => {
    const settings = { spEnableVariant: true, spLifeCost: "3" };
    const { player, convert } = await oldWorld([withPool(wizard(), { spent: 23 })], { settings });
    await convert();
    await player.client.answer(true);
    await player.castFromSheet("Fireball");
    expect([player.pool(), player.actor.system.attributes.hp.value]).toEqual(["0/27", 27]);
  });

  it("give points to everyone only if the GM asks", async () => {
    const { casters, convert } = await oldWorld([withPool(wizard()), caster({ cleric: 3 })]);
    await convert(["everyone"]);
    expect(casters[1].pool()).toBe("14/14");
  });

  it("leave a warlock's slots under the DMG preset, and count its levels under the others", async () => {
    const dmg = await oldWorld([withPool(caster({ warlock: 5 }), { max: "0" })]);
    expect(await dmg.convert()).toContain("Pact Magic keeps its slots");
    expect(dmg.player.pool()).toBeNull();

    const settings = { spFormula: "DMG_CUSTOM", isCustom: true, spUseLeveled: true };
    const custom = await oldWorld([withPool(caster({ warlock: 2, sorcerer: 3 }))], { settings });
    expect(await custom.convert()).not.toContain("Keeps");
    expect(custom.player.pool()).toBe("27/27");
  });
});

describe("a maximum", () => {
  it("that the rules do not give is kept, and still grows", async () => {
    const { player, convert } = await oldWorld([withPool(wizard(), { max: "30", spent: 4 })]);
    expect(await convert()).toContain("Keeps 3 more than the 27");
    expect(player.pool()).toBe("26/30");
    await player.settled(player.item("Wizard").update({ "system.levels": 6 }));
    expect(player.pool()).toBe("31/35");
  });

  it("is corrected if the GM asks", async () => {
    const { player, convert } = await oldWorld([withPool(caster({ paladin: 5, fighter: 1 }), { max: "6", spent: 2 })]);
    await convert(["keepMaximums"]);
    expect(player.pool()).toBe("12/14");
  });

  it.each([
    ["40", "40/40"],
    ["@details.level * 4", "20/20"],
  ])("typed as %s stays so", async (max, pool) => {
    const { player, convert } = await oldWorld([withPool(wizard(), { max })], {
      settings: { spAutoSpellpoints: false },
    });
    await convert();
    expect(player.pool()).toBe(pool);
  });

  it("takes effects in the custom mode, and in the order listed", async () => {
    const staff = worn("Staff", [oldChange("+(@details.level *2)", 0), oldChange("2", 1)]);
    const { player, convert } = await oldWorld([withPool(wizard(5, { items: [staff] }), { max: "74", bonus: 47 })]);
    await convert();
    expect(player.pool()).toBe("74/74");
  });
});

describe("recovery", () => {
  const emptied = (recovery) => withPool(wizard(), { spent: 27, recovery });

  it.each([
    ["the shipped short rest, by default", [recovers("sr")], [], "0/27", "27/27"],
    ["the shipped short rest, if the GM keeps it", [recovers("sr")], ["shortRestRefills"], "27/27", "27/27"],
    ["a long rest", [recovers("lr")], [], "0/27", "27/27"],
    ["dawn", [recovers("dawn")], [], "0/27", "27/27"],
    ["formulas", [recovers("sr", "@prof"), recovers("lr", "floor(@item.uses.max / 2)")], [], "3/27", "16/27"],
    ["none", [], [], "0/27", "0/27"],
  ])("carries %s", async (_name, recovery, answers, afterShort, afterLong) => {
    const { player, convert } = await oldWorld([emptied(recovery)]);
    await convert(answers);
    await player.restFromSheet("short");
    expect(player.pool()).toBe(afterShort);
    await player.restFromSheet("long");
    expect(player.pool()).toBe(afterLong);
  });

  it("stays each caster's own", async () => {
    const { casters, convert } = await oldWorld([emptied([recovers("sr")]), emptied([recovers("lr")])]);
    await convert(["shortRestRefills"]);
    for (const each of casters) await each.restFromSheet("short");
    expect(casters.map(({ pool }) => pool())).toEqual(["27/27", "0/27"]);
  });
});

describe("items that point at the old pool", () => {
  it("work on the new one, even when the old one is empty or deleted", async () => {
    const items = [oldPotion(), oldFeature("By Id", POOL_ID), oldFeature("By Name", "feat:spell-points")];
    const { player, convert } = await oldWorld([withPool(wizard(5, { items }), { spent: 27 })]);
    expect(await convert()).toContain("Blue Draught, By Id, and By Name");
    await player.castFromSheet("Blue Draught");
    expect([player.pool(), player.item("Blue Draught")]).toEqual(["5/27", undefined]);
    await player.castFromSheet("By Id");
    expect([player.pool(), player.item("Spell Points").system.uses.spent]).toEqual(["2/27", 27]);
    await player.restFromSheet("long");
    await player.settled(player.item("Spell Points").delete());
    await player.castFromSheet("By Name");
    expect(player.pool()).toBe("24/27");
  });

  it("are found in the sidebar and in a fighter's pack, and when they arrive later", async () => {
    const { gm, player, casters, convert } = await oldWorld([
      withPool(wizard(), { spent: 20 }),
      caster({ fighter: 5 }, { items: [oldPotion()] }),
    ]);
    await gm.client.run((data) => Item.create(data), oldPotion());
    await convert();
    const drink = async (data) => {
      await player.settled(player.actor.createEmbeddedDocuments("Item", [data]));
      await convert();
      await player.castFromSheet("Blue Draught");
    };
    for (const given of [gm.client.game.items.contents[0], casters[1].item("Blue Draught")]) {
      await player.settled(player.actor.createEmbeddedDocuments("Item", [given.toObject()]));
      await player.castFromSheet("Blue Draught");
    }
    await drink(oldPotion());
    expect(player.pool()).toBe("22/27");
  });

  it("work on an actor that has a pool and no spells", async () => {
    const data = withPool(caster({ fighter: 5 }, { items: [oldFeature("Surge", POOL_ID)] }), { max: "10" });
    const { player, convert } = await oldWorld([data]);
    await convert();
    await player.castFromSheet("Surge");
    await player.settled(player.item("Fighter").update({ "system.levels": 6 }));
    expect([player.pool(), player.item("Spell Points").system.uses.value]).toEqual(["7/10", 10]);
  });
});

describe("pools", () => {
  it("are found by the actor's pointer, and without one by their mark", async () => {
    const spare = poolItem({ id: "spareSpareSpare1", name: "Spell Points (duplicated)", spent: 1 });
    const pointed = withPool(wizard(5, { items: [spare] }), { spent: 9 });
    const { casters, convert } = await oldWorld([pointed, wizard(5, { items: [poolItem({ spent: 3 })] })]);
    await convert();
    expect(casters.map(({ pool }) => pool())).toEqual(["18/27", "24/27"]);
  });

  it("of 2.x are read as dnd5e has migrated them", async () => {
    const data = withPool(wizard(), { spent: 15 });
    const { player, convert } = await oldWorld([data], { version: null, settings: { warlockUseSp: false } });
    await convert();
    expect(player.pool()).toBe("12/27");
  });

  it("of 1.x are read from the resource of those who opted in, with the slot multiplier that then worked", async () => {
    const withResource = (enabled) => {
      const data = wizard(5, { items: [oldFeature("Surge", "resources.secondary.value", "attribute")] });
      data.system.resources = { secondary: { label: "Mana", value: 10, max: 29, lr: true } };
      return { ...data, flags: { dnd5espellpoints: { enabled } } };
    };
    const settings = { spResource: "Mana", spMixedMode: true, warlockUseSp: false, spFormula: "CUSTOM" };
    Object.assign(settings, { isCustom: "true", spCustomFormulaBase: "2", spCustomFormulaSlotMultiplier: "1" });
    const { player, casters, convert } = await oldWorld([withResource(true), withResource(false)], {
      version: null,
      settings,
    });
    expect(await convert()).not.toContain("Keeps");
    await player.castFromSheet("Surge");
    expect([player.pool(), player.read().poolName, casters[1].pool()]).toEqual(["7/29", "Mana", null]);
  });

  it("of unlinked tokens keep their own values, and a token placed later is left alone", async () => {
    const mage = withPool(npc({ level: 5, spells: ["Fireball"] }), { spent: 2 });
    const { table, gm, player, convert } = await oldWorld([mage]);
    const place = async () => gm.with(await table.addToken(player.uuid, { actorLink: false }));
    const [fresh, tired] = [await place(), await place()];
    await tired.settled(tired.item("Spell Points").update({ "system.uses.spent": 20 }));
    await convert();
    expect([player.pool(), fresh.pool(), tired.pool()]).toEqual(["25/27", "25/27", "7/27"]);
    const later = await place();
    await later.castFromSheet("Fireball");
    await convert();
    expect([later.pool(), tired.pool()]).toEqual(["22/27", "7/27"]);
  });

  it("survive an import that is cut short: the next one does the rest", async () => {
    const { table, casters, convert, form } = await oldWorld([3, 5].map((spent) => withPool(wizard(), { spent })));
    table.network.refuse((operation) => JSON.stringify(operation).includes(casters[0].actor.id));
    await convert();
    expect(textOf(form())).toContain("The import did not finish");
    table.network.refuse(() => false);
    await convert();
    expect(casters.map(({ pool }) => pool())).toEqual(["24/27", "22/27"]);
  });

  it.each([[[]], ["nonsense"], [{ spellPointsCosts: 5, spellPointsByLevel: null, spLifeCost: {} }]])(
    "are read under settings of the wrong shape: %j",
    async (settings) => {
      const { player, convert } = await oldWorld([withPool(wizard(), { spent: "3" })], { settings });
      await convert();
      expect([player.pool(), player.quote("Fireball").cost]).toEqual(["24/27", 5]);
    },
  );
});
