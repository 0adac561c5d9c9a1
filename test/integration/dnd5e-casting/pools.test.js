// What people who use spell points run into: maximums, recovery, costs, and reaching the pool from items and macros.
import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { classItem, npc } from "../../table/systems/dnd5e/samples/casters.js";
import { arcaneRecovery } from "../../table/systems/dnd5e/samples/features.js";
import { caster, change, costing, seat, sitDown, textOf, wizard, worn } from "../../support/dnd5e-situations.js";

const packed = (name) => JSON.parse(readFileSync(new URL(`../../../packs/dnd5e-items/${name}.json`, import.meta.url)));

describe("the maximum", () => {
  it("goes from 32 to 14 when a full caster of level 6 takes a half caster's subclass", async () => {
    const { me } = await sitDown(wizard(6));
    expect(me.pool).toBe("32/32");
    const system = { classIdentifier: "wizard", spellcasting: { progression: "half", ability: "int" } };
    await me.give({ name: "Spellblade", type: "subclass", system });
    expect(me.pool).toBe("14/14");
  });

  it("is 11 for warlock 11 under a rule of one point a class level", async () => {
    const options = { pact: true, maxFormula: "@details.level" };
    expect((await sitDown(caster({ warlock: 11 }), { rules: { options } })).me.pool).toBe("11/11");
  });

  it("goes from 27 to 57 on an NPC's sheet when its caster level goes from 5 to 9", async () => {
    const { table, gm } = await sitDown(wizard(), { rules: { options: { npcs: true } }, dom: true });
    const mage = seat(gm, await table.addActor(npc({ level: 5 })));
    const sheet = await mage.openSheet();
    expect(textOf(sheet.querySelector(".sidebar .unslotted-pool"))).toContain("/ 27");
    await mage.act(mage.actor.update({ "system.attributes.spell.level": 9 }));
    expect(textOf(sheet.querySelector(".sidebar .unslotted-pool"))).toContain("/ 57");
  });

  it("stays 32 with a +5 ring through three casts, and is 27 once that is removed", async () => {
    const { me } = await sitDown(wizard(5, { items: [worn("Ring", [change("max", "5")])] }));
    for (let cast = 0; cast < 3; cast++) await me.cast("Mage Armor");
    expect(me.pool).toBe("26/32");
    await me.act(me.item("Ring").delete());
    expect(me.pool).toBe("21/27");
  });

  it("is 4 when a classless actor is opted in and then becomes a wizard", async () => {
    const { player, me, asGm } = await sitDown(caster({}, { scores: { int: 10 } }), { rules: { ruleset: "slots" } });
    await asGm.configure({ ruleset: "mana" });
    await me.give(classItem("wizard", 1));
    expect([me.pool, await player.notifications()]).toEqual(["4/4", []]);
  });
});

describe("recovery", () => {
  it.each([
    [0, "13/27"],
    [20, "27/27"],
  ])("of half, rounded down, takes %i to %s", async (from, to) => {
    const { me } = await sitDown(wizard(), { rules: { options: { longRest: "floor(@max / 2)" } } });
    await me.setPoints(from);
    await me.rest("long");
    expect(me.pool).toBe(to);
  });

  it("of three level 1 slots takes wizard 6 from 10 to 16, and spends the feature and no slot", async () => {
    const { me } = await sitDown(wizard(6, { items: [arcaneRecovery()] }), { dom: true });
    await me.setPoints(10);
    const dialog = await me.openDialog("Arcane Recovery");
    await me.choose(dialog.querySelector("select"), "1st Level + 1st Level + 1st Level");
    await me.click(dialog, "[data-action=use]");
    expect([me.pool, me.item("Arcane Recovery").system.uses.value, me.slots]).toEqual(["16/32", 0, 10]);
  });

  it("on a short rest refills only the caster who is set to it", async () => {
    const { me, asGm, add } = await sitDown();
    const other = await add(wizard());
    await asGm.configure({ options: { shortRest: "@max" } });
    for (const each of [me, other]) {
      await each.setPoints(3);
      await each.rest("short");
    }
    expect([me.pool, other.pool]).toEqual(["27/27", "3/27"]);
  });

  it("on a long rest reopens both of two closed bands", async () => {
    const { player, me } = await sitDown(wizard(), { rules: { ruleset: "mana-check" } });
    await player.dice(1, 1, 1, 1);
    await me.cast("Shield");
    await me.cast("Fireball");
    expect(me.state.open).toEqual([]);
    await me.rest("long");
    expect(me.state.open).toEqual([1, 2, 3]);
  });
});

describe("effects, items and macros reach the pool", () => {
  it("an amulet with the documented key gives 32 while attuned, and 27 otherwise", async () => {
    const { me } = await sitDown(wizard(5, { items: [worn("Amulet", [change("max", "+5")], false)] }));
    expect(me.pool).toBe("27/27");
    await me.act(me.item("Amulet").update({ "system.attuned": true }));
    expect(me.pool).toBe("32/32");
  });

  it("one feature that costs 3, given to two casters, takes from each one's own pool", async () => {
    const { me, add } = await sitDown();
    const cleric = await add(caster({ cleric: 3 }));
    for (const each of [me, cleric]) {
      await each.give(costing("Surge", "3"));
      await each.cast("Surge");
    }
    expect([me.pool, cleric.pool]).toEqual(["24/27", "11/14"]);
  });

  it("the sample potion takes a renamed pool from 24 to 27, and is used up", async () => {
    const { me } = await sitDown(wizard(), { rules: { options: { poolName: "Aether" } } });
    const potion = packed("potion-of-mana");
    await me.give(potion);
    await me.setPoints(24);
    await me.cast(potion.name);
    expect([me.pool, me.item(potion.name)]).toEqual(["27/27", undefined]);
  });

  it("a token bar set to the pool reads 22 of 27 after Fireball", async () => {
    const { table, gm, me } = await sitDown();
    const { TokenDocument } = gm.globals;
    const offered = TokenDocument.implementation.getTrackedAttributes("character").bar.map((path) => path.join("."));
    expect(offered).toContain("unslotted.pool");
    await table.addToken(me.uuid, { actorLink: true, bar2: { attribute: "unslotted.pool" } });
    await me.cast("Fireball");
    expect(gm.game.scenes.viewed.tokens.contents[0].getBarAttribute("bar2")).toMatchObject({ value: 22, max: 27 });
  });

  it("a macro that spends 5 of 20 leaves 15, which the roll variable reads", async () => {
    const { player, me } = await sitDown();
    await me.setPoints(20);
    await me.act(player.api.spend(me.actor, 5));
    const roll = await new player.globals.Roll("@unslotted.value", me.actor.getRollData()).evaluate();
    expect([me.pool, roll.total]).toEqual(["15/27", 15]);
  });
});

describe("costs bend", () => {
  /** What each cast takes from the pool. */
  async function charges(me, ...spells) {
    const taken = [];
    for (const name of spells) {
      const before = me.state.points;
      await me.cast(name);
      taken.push(before - me.state.points);
    }
    return taken;
  }

  it("Shield set to 5 costs 5, and another level 1 spell 2", async () => {
    const { gm, me, asGm } = await sitDown();
    await asGm.act(gm.api.configureSpell(asGm.item("Shield"), { price: 5 }));
    expect(await charges(me, "Shield", "Mage Armor")).toEqual([5, 2]);
  });

  it.each([
    ["-1", [1, 5]],
    ["-9", [0, 5]],
  ])("an item with %s on level 1 spells makes Shield and Fireball cost %j", async (value, costs) => {
    const { me } = await sitDown(wizard(5, { items: [worn("Focus", [change("cost.level1", value)])] }));
    expect(await charges(me, "Shield", "Fireball")).toEqual(costs);
  });

  it("doubling makes three level 6 casts cost 9, 18 and 36, and 9 again after a long rest", async () => {
    const { me } = await sitDown(wizard(11), { rules: { options: { repeats: "dearer" } } });
    expect(await charges(me, "Disintegrate", "Disintegrate", "Disintegrate")).toEqual([9, 18, 36]);
    await me.rest("long");
    expect(await charges(me, "Disintegrate")).toEqual([9]);
  });

  it("a cantrip that costs 1 takes 1, and is refused at 0", async () => {
    const { table, me } = await sitDown(wizard(), { rules: { options: { costs: [1, 2, 3, 5, 6, 7, 9, 10, 11, 13] } } });
    await me.setPoints(1);
    expect(await charges(me, "Fire Bolt")).toEqual([1]);
    table.resetCounts();
    await me.cast("Fire Bolt");
    expect(table.counts).toEqual({ writes: 0, messages: 0 });
  });

  it("a table with 14 at level 3 gives wizard 3 14, and a malformed formula is refused by its field", async () => {
    const { gm, me } = await sitDown(wizard(3), {
      rules: { ruleset: "spell-points", options: { maxTable: [1, 2, 14] } },
    });
    await expect(gm.api.configure({ options: { maxFormula: "3 +* (" } })).rejects.toThrow(/maxFormula/);
    expect(me.pool).toBe("14/14");
  });

  it("a specialist who casts outside the school leaves school mana alone, and sees both pools", async () => {
    const rules = { ruleset: "mana", options: { levelUp: "max" } };
    const { me, asGm } = await sitDown(wizard(5, { scores: { int: 10 } }), { rules, dom: true });
    await asGm.configure({ school: "evocation" });
    await me.cast("Mage Armor");
    const fields = (await me.openSheet()).querySelectorAll(".sidebar .unslotted-pool input");
    expect([...fields].map(({ value }) => value)).toEqual(["35", "18"]);
  });
});
