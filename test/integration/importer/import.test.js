import { describe, expect, it } from "vitest";
import { npc } from "../../table/systems/dnd5e/samples/casters.js";
import { byLevel, oldChange, oldFeature, oldPotion, POOL_ID, poolItem, recovers, withPool } from "./old-module.js";
import { oldWorld } from "./old-world.js";
import { caster, openMenu, seat, textOf, wizard, worn } from "../../support/dnd5e-situations.js";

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
    const { seats, convert, form } = await oldWorld(actors, { generation });
    const [me, cleric] = seats;
    expect(await convert()).toContain("20 / 27 20 / 27");
    expect(textOf(form())).toContain("The import is complete");
    await me.cast("Fireball");
    await cleric.cast("Fireball");
    expect([me.pool, me.slots, cleric.pool, cleric.slots]).toEqual(["15/27", 9, null, 8]);
  });

  it("counts a ring once, and only while it is attuned", async () => {
    const data = withPool(wizard(5, { items: [worn("Ring", [oldChange("5")])] }), { max: "32", bonus: 5, spent: 2 });
    const { me, convert } = await oldWorld([data], { generation });
    await convert();
    expect(me.pool).toBe("30/32");
    await me.act(me.item("Ring").update({ "system.attuned": false }));
    expect(me.pool).toBe("25/27");
  });

  it("deletes nothing, and changes nothing when run again after a cast", async () => {
    const items = [oldPotion(), worn("Ring", [oldChange("5")])];
    const data = withPool(wizard(5, { items }), { max: "32", bonus: 5, spent: 2 });
    const { table, gm, me, convert, button } = await oldWorld([data], { generation, settings: { spFormula: "DMG" } });
    const before = Object.entries(gm.globals.foundry.utils.flattenObject(withoutLists(table.source(me.uuid))));
    await convert();
    const after = gm.globals.foundry.utils.flattenObject(withoutLists(table.source(me.uuid)));
    expect(before.filter(([path, value]) => value !== after[path] && typeof value !== "object")).toEqual([]);

    await me.cast("Fireball");
    await me.act(gm.api.configure({ options: { poolName: "Mana" } }));
    const saved = table.save();
    await convert();
    expect(button().disabled).toBe(true);
    expect(table.save()).toEqual(saved);
    expect(me.pool).toBe("25/32");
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
      recovery: [recovers("lr", "2d6"), recovers("turnStart", "1")],
    });
    const { gm, me, convert } = await oldWorld([data], { settings });
    await gm.run(() => Macro.create({ name: "Top up", type: "script", command: "alterSpellPoints(actor, '+5')" }));
    const shown = await convert();
    for (const named of [
      "uses.value (3)",
      "uses.max (99)",
      '"3 +* 1"',
      '"2d6"',
      '"turnStart"',
      "Top up",
      "token bars",
    ]) {
      expect(shown).toContain(named);
    }
    expect([me.pool, me.cost("Misty Step")]).toEqual(["27/27", 3]);
  });

  it("shows names as text", async () => {
    const name = '<img src=x onerror="alert(1)">';
    const { preview, form } = await oldWorld([withPool(wizard(5, { name, items: [oldFeature(name, POOL_ID)] }))]);
    expect(await preview()).toContain(name);
    expect(form().querySelector("img")).toBeNull();
  });

  it("says so if the old module is still on, or if a caster had been given another ruleset", async () => {
    const { me, preview } = await oldWorld([withPool(wizard())], { modules: [{ id: "dnd5e-spellpoints" }] });
    await me.configure({ ruleset: "mana-check" });
    expect(await preview()).toMatch(/still switched on.*had set this caster to Mana Checks/);
  });

  it("leaves damaged data alone, and says where it is", async () => {
    const data = withPool(wizard());
    data.flags.unslotted = { ledger: { format: 2 } };
    const { table, seats, convert } = await oldWorld([data, withPool(wizard(), { spent: 1 })]);
    const before = table.source(seats[0].uuid);
    expect(await convert()).toContain("ledger.format");
    expect([table.source(seats[0].uuid), seats[1].pool]).toEqual([before, "26/27"]);

    const damaged = await oldWorld([withPool(wizard())]);
    await damaged.gm.game.settings.set("unslotted", "rules", { options: 5 });
    expect(await damaged.preview()).toContain("rules.options");
    expect(damaged.button().disabled).toBe(true);
  });

  it("does not open for a player", async () => {
    const { table } = await oldWorld([withPool(wizard())]);
    const player = await table.join("player", { dom: true });
    await openMenu(player, "import");
    expect(player.document.querySelector(".unslotted-import")).toBeNull();
  });
});

describe("the rules", () => {
  it("have no daily limit on high levels", async () => {
    const { me, convert } = await oldWorld([withPool(wizard(11), { max: "73" })]);
    await convert();
    for (let cast = 0; cast < 3; cast++) await me.cast("Disintegrate");
    expect(me.pool).toBe("46/73");
  });

  it("carry the Advanced Magic preset, which goes on following the caster", async () => {
    // Slots of 4, 3 and 2 are worth 16, and half of that plus the Intelligence modifier is 11.
    const { me, convert } = await oldWorld([withPool(wizard(), { max: "11" })], { settings: ADVANCED_MAGIC });
    expect(await convert()).not.toContain("Keeps");
    expect([me.pool, me.cost("Fireball")]).toEqual(["11/11", 3]);
    await me.act(me.actor.update({ "system.abilities.int.value": 20 }));
    expect(me.pool).toBe("13/13");
  });

  it("carry a table of formulas that differ only in their number", async () => {
    const table = byLevel(1, ...Array.from({ length: 20 }, (_, index) => `${3 * (index + 1)} + @abilities.int.mod`));
    const settings = { spFormula: "DMG_CUSTOM", isCustom: true, spUseLeveled: true, leveledProgressionFormula: table };
    const { me, convert } = await oldWorld([withPool(wizard(), { max: "18" })], { settings });
    await convert();
    await me.act(me.item("Wizard").update({ "system.levels": 6 }));
    expect(me.pool).toBe("21/21");
  });

  it("carry costs typed as text, formulas and blanks, and a cantrip's", async () => {
    const settings = { spellPointsCosts: { 0: "1", 1: "", 2: " 4 ", 3: "2 + @attributes.prof" } };
    const { me, convert } = await oldWorld([withPool(wizard())], { settings });
    await convert();
    expect(["Fire Bolt", "Shield", "Misty Step", "Fireball"].map((name) => me.cost(name))).toEqual([1, 0, 4, 5]);
  });

  it("keep a pool's own settings and name, and ignore those that it has switched off", async () => {
    const own = withPool(wizard(), { name: "Ki", config: { spellPointsCosts: { 3: 4 } } });
    const off = structuredClone(own);
    off.items.at(-1).flags.spellpoints.override = false;
    const { seats, convert } = await oldWorld([own, off], { settings: { spellPointsCosts: { 1: 1 } } });
    await convert();
    expect(seats.map((each) => [each.cost("Shield"), each.cost("Fireball")])).toEqual([
      [1, 4],
      [1, 5],
    ]);
    expect(seats[0].state.poolName).toBe("Ki");
  });

  it("carry casting from hit points", async () => {
    const settings = { spEnableVariant: true, spLifeCost: "3" };
    const { gm, me, convert } = await oldWorld([withPool(wizard(), { spent: 23 })], { settings });
    await convert();
    await gm.answer(true);
    await me.cast("Fireball");
    expect([me.pool, me.actor.system.attributes.hp.value]).toEqual(["0/27", 27]);
  });

  it("give points to everyone only if the GM asks", async () => {
    const { seats, convert } = await oldWorld([withPool(wizard()), caster({ cleric: 3 })]);
    await convert(["everyone"]);
    expect(seats[1].pool).toBe("14/14");
  });

  it("leave a warlock's slots under the DMG preset, and count its levels under the others", async () => {
    const dmg = await oldWorld([withPool(caster({ warlock: 5 }), { max: "0" })]);
    expect(await dmg.convert()).toContain("Pact Magic keeps its slots");
    expect(dmg.me.pool).toBeNull();

    const settings = { spFormula: "DMG_CUSTOM", isCustom: true, spUseLeveled: true };
    const custom = await oldWorld([withPool(caster({ warlock: 2, sorcerer: 3 }))], { settings });
    expect(await custom.convert()).not.toContain("Keeps");
    expect(custom.me.pool).toBe("27/27");
  });
});

describe("a maximum", () => {
  it("that the rules do not give is kept, and still grows", async () => {
    const { me, convert } = await oldWorld([withPool(wizard(), { max: "30", spent: 4 })]);
    expect(await convert()).toContain("Keeps 3 more than the 27");
    expect(me.pool).toBe("26/30");
    await me.act(me.item("Wizard").update({ "system.levels": 6 }));
    expect(me.pool).toBe("31/35");
  });

  it("is corrected if the GM asks", async () => {
    const { me, convert } = await oldWorld([withPool(caster({ paladin: 5, fighter: 1 }), { max: "6", spent: 2 })]);
    await convert(["keepMaximums"]);
    expect(me.pool).toBe("12/14");
  });

  it.each([
    ["40", "40/40"],
    ["@details.level * 4", "20/20"],
  ])("typed as %s stays so", async (max, pool) => {
    const { me, convert } = await oldWorld([withPool(wizard(), { max })], { settings: { spAutoSpellpoints: false } });
    await convert();
    expect(me.pool).toBe(pool);
  });

  it("takes effects in the custom mode, and in the order listed", async () => {
    const staff = worn("Staff", [oldChange("+(@details.level *2)", 0), oldChange("2", 1)]);
    const { me, convert } = await oldWorld([withPool(wizard(5, { items: [staff] }), { max: "74", bonus: 47 })]);
    await convert();
    expect(me.pool).toBe("74/74");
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
    const { me, convert } = await oldWorld([emptied(recovery)]);
    await convert(answers);
    await me.rest("short");
    expect(me.pool).toBe(afterShort);
    await me.rest("long");
    expect(me.pool).toBe(afterLong);
  });

  it("stays each caster's own", async () => {
    const { seats, convert } = await oldWorld([emptied([recovers("sr")]), emptied([recovers("lr")])]);
    await convert(["shortRestRefills"]);
    for (const each of seats) await each.rest("short");
    expect(seats.map(({ pool }) => pool)).toEqual(["27/27", "0/27"]);
  });
});

describe("items that point at the old pool", () => {
  it("work on the new one, even when the old one is empty or deleted", async () => {
    const items = [oldPotion(), oldFeature("By Id", POOL_ID), oldFeature("By Name", "feat:spell-points")];
    const { me, convert } = await oldWorld([withPool(wizard(5, { items }), { spent: 27 })]);
    expect(await convert()).toContain("Blue Draught, By Id, By Name");
    await me.cast("Blue Draught");
    expect([me.pool, me.item("Blue Draught")]).toEqual(["5/27", undefined]);
    await me.cast("By Id");
    expect([me.pool, me.item("Spell Points").system.uses.spent]).toEqual(["2/27", 27]);
    await me.rest("long");
    await me.act(me.item("Spell Points").delete());
    await me.cast("By Name");
    expect(me.pool).toBe("24/27");
  });

  it("are found in the sidebar and in a fighter's pack, and when they arrive later", async () => {
    const { gm, me, seats, convert } = await oldWorld([
      withPool(wizard(), { spent: 20 }),
      caster({ fighter: 5 }, { items: [oldPotion()] }),
    ]);
    await gm.run((data) => Item.create(data), oldPotion());
    await convert();
    const drink = async (data) => {
      await me.act(me.actor.createEmbeddedDocuments("Item", [data]));
      await convert();
      await me.cast("Blue Draught");
    };
    for (const given of [gm.game.items.contents[0], seats[1].item("Blue Draught")]) {
      await me.act(me.actor.createEmbeddedDocuments("Item", [given.toObject()]));
      await me.cast("Blue Draught");
    }
    await drink(oldPotion());
    expect(me.pool).toBe("22/27");
  });

  it("stay as they are on an actor that has no slots to replace", async () => {
    const data = withPool(caster({ fighter: 5 }, { items: [oldFeature("Surge", POOL_ID)] }), { max: "10" });
    const { me, convert } = await oldWorld([data]);
    expect(await convert()).toContain("no spell slots to replace");
    await me.cast("Surge");
    expect(me.item("Spell Points").system.uses.value).toBe(7);
  });
});

describe("pools", () => {
  it("are found by the actor's pointer, and without one by their mark", async () => {
    const spare = poolItem({ id: "spareSpareSpare1", name: "Spell Points (duplicated)", spent: 1 });
    const pointed = withPool(wizard(5, { items: [spare] }), { spent: 9 });
    const { seats, convert } = await oldWorld([pointed, wizard(5, { items: [poolItem({ spent: 3 })] })]);
    await convert();
    expect(seats.map(({ pool }) => pool)).toEqual(["18/27", "24/27"]);
  });

  it("of 2.x are read as dnd5e has migrated them", async () => {
    const data = withPool(wizard(), { spent: 15 });
    const { me, convert } = await oldWorld([data], { version: null, settings: { warlockUseSp: false } });
    await convert();
    expect(me.pool).toBe("12/27");
  });

  it("of 1.x are read from the resource of those who opted in, with the slot multiplier that then worked", async () => {
    const withResource = (enabled) => {
      const data = wizard(5, { items: [oldFeature("Surge", "resources.secondary.value", "attribute")] });
      data.system.resources = { secondary: { label: "Mana", value: 10, max: 29, lr: true } };
      return { ...data, flags: { dnd5espellpoints: { enabled } } };
    };
    const settings = { spResource: "Mana", spMixedMode: true, warlockUseSp: false, spFormula: "CUSTOM" };
    Object.assign(settings, { isCustom: "true", spCustomFormulaBase: "2", spCustomFormulaSlotMultiplier: "1" });
    const { me, seats, convert } = await oldWorld([withResource(true), withResource(false)], {
      version: null,
      settings,
    });
    expect(await convert()).not.toContain("Keeps");
    await me.cast("Surge");
    expect([me.pool, me.state.poolName, seats[1].pool]).toEqual(["7/29", "Mana", null]);
  });

  it("of unlinked tokens keep their own values, and a token placed later is left alone", async () => {
    const mage = withPool(npc({ level: 5, spells: ["Fireball"] }), { spent: 2 });
    const { table, gm, me, convert } = await oldWorld([mage]);
    const place = async () => seat(gm, await table.addToken(me.uuid, { actorLink: false }));
    const [fresh, tired] = [await place(), await place()];
    await tired.act(tired.item("Spell Points").update({ "system.uses.spent": 20 }));
    await convert();
    expect([me.pool, fresh.pool, tired.pool]).toEqual(["25/27", "25/27", "7/27"]);
    const later = await place();
    await later.cast("Fireball");
    await convert();
    expect([later.pool, tired.pool]).toEqual(["22/27", "7/27"]);
  });

  it("survive an import that is cut short: the next one does the rest", async () => {
    const { table, seats, convert, form } = await oldWorld([3, 5].map((spent) => withPool(wizard(), { spent })));
    table.network.refuse((operation) => JSON.stringify(operation).includes(seats[0].actor.id));
    await convert();
    expect(textOf(form())).toContain("The import did not finish");
    table.network.refuse(() => false);
    await convert();
    expect(seats.map(({ pool }) => pool)).toEqual(["24/27", "22/27"]);
  });

  it.each([[[]], ["nonsense"], [{ spellPointsCosts: 5, spellPointsByLevel: null, spLifeCost: {} }]])(
    "are read under settings of the wrong shape: %j",
    async (settings) => {
      const { me, convert } = await oldWorld([withPool(wizard(), { spent: "3" })], { settings });
      await convert();
      expect([me.pool, me.cost("Fireball")]).toEqual(["24/27", 5]);
    },
  );
});
