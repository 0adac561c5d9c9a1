// What people who use spell points run into: maximums, recovery, costs, and reaching the pool from items and macros.
import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { classItem, npc } from "../../table/systems/dnd5e/samples/casters.js";
import { arcaneRecovery } from "../../table/systems/dnd5e/samples/features.js";
import { textOf } from "../../support/node.js";
import { caster, change, costing, setUp, wizard, worn } from "./dnd5e.js";

const packed = (name) => JSON.parse(readFileSync(new URL(`../../../packs/dnd5e-items/${name}.json`, import.meta.url)));

describe("the maximum", () => {
  it("goes from 32 to 14 when a full caster of level 6 takes a half caster's subclass", async () => {
    const { player } = await setUp(wizard(6));
    expect(player.pool()).toBe("32/32");
    const system = { classIdentifier: "wizard", spellcasting: { progression: "half", ability: "int" } };
    await player.addItem({ name: "Spellblade", type: "subclass", system });
    expect(player.pool()).toBe("14/14");
  });

  it("is 11 for warlock 11 under a rule of one point a class level", async () => {
    const options = { pact: true, maxFormula: "@details.level" };
    expect((await setUp(caster({ warlock: 11 }), { rules: { options } })).player.pool()).toBe("11/11");
  });

  it("goes from 27 to 57 on an NPC's sheet when its caster level goes from 5 to 9", async () => {
    const { table, gm } = await setUp(wizard(), { rules: { options: { npcs: true } }, dom: true });
    const mage = gm.with(await table.addActor(npc({ level: 5 })));
    const sheet = await mage.openSheet();
    expect(textOf(sheet.querySelector(".sidebar .unslotted-pool"))).toContain("/ 27");
    await mage.settled(mage.actor.update({ "system.attributes.spell.level": 9 }));
    expect(textOf(sheet.querySelector(".sidebar .unslotted-pool"))).toContain("/ 57");
  });

  it("stays 32 with a +5 ring through three casts, and is 27 once that is removed", async () => {
    const { player } = await setUp(wizard(5, { items: [worn("Ring", [change("max", "5")])] }));
    for (let cast = 0; cast < 3; cast++) await player.castFromSheet("Mage Armor");
    expect(player.pool()).toBe("26/32");
    await player.settled(player.item("Ring").delete());
    expect(player.pool()).toBe("21/27");
  });

  it("is 4 when a classless actor is opted in and then becomes a wizard", async () => {
    const { player, gm } = await setUp(caster({}, { scores: { int: 10 } }), { rules: { ruleset: "slots" } });
    await gm.configureActor({ ruleset: "mana" });
    await player.addItem(classItem("wizard", 1));
    expect([player.pool(), await player.client.notifications()]).toEqual(["4/4", []]);
  });
});

describe("recovery", () => {
  it.each([
    [0, "13/27"],
    [20, "27/27"],
  ])("of half, rounded down, takes %i to %s", async (from, to) => {
    const { player } = await setUp(wizard(), { rules: { options: { longRest: "floor(@max / 2)" } } });
    await player.act("set", { amount: from });
    await player.restFromSheet("long");
    expect(player.pool()).toBe(to);
  });

  it("of three level 1 slots takes wizard 6 from 10 to 16, and spends the feature and no slot", async () => {
    const { player } = await setUp(wizard(6, { items: [arcaneRecovery()] }), { dom: true });
    await player.act("set", { amount: 10 });
    const dialog = await player.openUsage("Arcane Recovery");
    await player.fill(dialog.querySelector("select"), "1st Level + 1st Level + 1st Level");
    await player.click(dialog.querySelector("[data-action=use]"));
    expect([player.pool(), player.item("Arcane Recovery").system.uses.value, player.stats().slots]).toEqual([
      "16/32",
      0,
      10,
    ]);
  });

  it("on a short rest refills only the caster who is set to it", async () => {
    const { player, gm, addCaster } = await setUp();
    const other = (await addCaster({ data: wizard() })).player;
    await gm.configureActor({ options: { shortRest: "@max" } });
    for (const each of [player, other]) {
      await each.act("set", { amount: 3 });
      await each.restFromSheet("short");
    }
    expect([player.pool(), other.pool()]).toEqual(["27/27", "3/27"]);
  });

  it("on a long rest reopens both of two closed bands", async () => {
    const { player } = await setUp(wizard(), { rules: { ruleset: "mana-check" } });
    await player.client.dice(1, 1, 1, 1);
    await player.castFromSheet("Shield");
    await player.castFromSheet("Fireball");
    expect(player.read().open).toEqual([]);
    await player.restFromSheet("long");
    expect(player.read().open).toEqual([1, 2, 3]);
  });
});

describe("effects, items and macros reach the pool", () => {
  it("an amulet with the documented key gives 32 while attuned, and 27 otherwise", async () => {
    const { player } = await setUp(wizard(5, { items: [worn("Amulet", [change("max", "+5")], false)] }));
    expect(player.pool()).toBe("27/27");
    await player.settled(player.item("Amulet").update({ "system.attuned": true }));
    expect(player.pool()).toBe("32/32");
  });

  it("one feature that costs 3, given to two casters, takes from each one's own pool", async () => {
    const { player, addCaster } = await setUp();
    const cleric = (await addCaster({ data: caster({ cleric: 3 }) })).player;
    for (const each of [player, cleric]) {
      await each.addItem(costing("Surge", "3"));
      await each.castFromSheet("Surge");
    }
    expect([player.pool(), cleric.pool()]).toEqual(["24/27", "11/14"]);
  });

  it("the sample potion takes a renamed pool from 24 to 27, and is used up", async () => {
    const { player } = await setUp(wizard(), { rules: { options: { poolName: "Aether" } } });
    const potion = packed("potion-of-mana");
    await player.addItem(potion);
    await player.act("set", { amount: 24 });
    await player.castFromSheet(potion.name);
    expect([player.pool(), player.item(potion.name)]).toEqual(["27/27", undefined]);
  });

  it("a token bar set to the pool reads 22 of 27 after Fireball", async () => {
    const { table, gm, player } = await setUp();
    const { TokenDocument } = gm.client.globals;
    const offered = TokenDocument.implementation.getTrackedAttributes("character").bar.map((path) => path.join("."));
    expect(offered).toContain("unslotted.pool");
    await table.addToken(player.uuid, { actorLink: true, bar2: { attribute: "unslotted.pool" } });
    await player.castFromSheet("Fireball");
    expect(gm.client.game.scenes.viewed.tokens.contents[0].getBarAttribute("bar2")).toMatchObject({
      value: 22,
      max: 27,
    });
  });

  it("a macro that spends 5 of 20 leaves 15, which the roll variable reads", async () => {
    const { player } = await setUp();
    await player.act("set", { amount: 20 });
    await player.settled(player.api.spend(player.actor, 5));
    const roll = await new player.client.globals.Roll("@unslotted.value", player.actor.getRollData()).evaluate();
    expect([player.pool(), roll.total]).toEqual(["15/27", 15]);
  });
});

describe("costs bend", () => {
  /** What each cast takes from the pool. */
  async function charges(player, ...spells) {
    const taken = [];
    for (const name of spells) {
      const before = player.read().points;
      await player.castFromSheet(name);
      taken.push(before - player.read().points);
    }
    return taken;
  }

  it("Shield set to 5 costs 5, and another level 1 spell 2", async () => {
    const { gm, player } = await setUp();
    await gm.settled(gm.api.configureSpell(gm.item("Shield"), { price: 5 }));
    expect(await charges(player, "Shield", "Mage Armor")).toEqual([5, 2]);
  });

  it.each([
    ["-1", [1, 5]],
    ["-9", [0, 5]],
  ])("an item with %s on level 1 spells makes Shield and Fireball cost %j", async (value, costs) => {
    const { player } = await setUp(wizard(5, { items: [worn("Focus", [change("cost.level1", value)])] }));
    expect(await charges(player, "Shield", "Fireball")).toEqual(costs);
  });

  it("doubling makes three level 6 casts cost 9, 18 and 36, and 9 again after a long rest", async () => {
    const { player } = await setUp(wizard(11), { rules: { options: { repeats: "dearer" } } });
    expect(await charges(player, "Disintegrate", "Disintegrate", "Disintegrate")).toEqual([9, 18, 36]);
    await player.restFromSheet("long");
    expect(await charges(player, "Disintegrate")).toEqual([9]);
  });

  it("a cantrip that costs 1 takes 1, and is refused at 0", async () => {
    const { table, player } = await setUp(wizard(), {
      rules: { options: { costs: [1, 2, 3, 5, 6, 7, 9, 10, 11, 13] } },
    });
    await player.act("set", { amount: 1 });
    expect(await charges(player, "Fire Bolt")).toEqual([1]);
    table.resetCounts();
    await player.castFromSheet("Fire Bolt");
    expect(table.counts).toEqual({ writes: 0, messages: 0 });
  });

  it("a table with 14 at level 3 gives wizard 3 14, and a malformed formula is refused by its field", async () => {
    const { gm, player } = await setUp(wizard(3), {
      rules: { ruleset: "spell-points", options: { maxTable: [1, 2, 14] } },
    });
    await expect(gm.api.configure({ options: { maxFormula: "3 +* (" } })).rejects.toThrow(/maxFormula/);
    expect(player.pool()).toBe("14/14");
  });

  it("a specialist who casts outside the school leaves school mana alone, and sees both pools", async () => {
    const rules = { ruleset: "mana", options: { levelUp: "max" } };
    const { player, gm } = await setUp(wizard(5, { scores: { int: 10 } }), { rules, dom: true });
    await gm.configureActor({ school: "evocation" });
    await player.castFromSheet("Mage Armor");
    const fields = (await player.openSheet()).querySelectorAll(".sidebar .unslotted-pool input");
    expect([...fields].map(({ value }) => value)).toEqual(["35", "18"]);
  });
});
