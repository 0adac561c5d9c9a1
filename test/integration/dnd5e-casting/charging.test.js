// What people who use spell points run into: charges that are skipped, doubled or wrong, and refusals.
import { describe, expect, it } from "vitest";
import { openTable } from "../../table/node.js";
import { classItem, npc } from "../../table/systems/dnd5e/samples/casters.js";
import { divineEminence, wandOfFireballs } from "../../table/systems/dnd5e/samples/features.js";
import { spell } from "../../table/systems/dnd5e/samples/spells.js";
import { setUpCaster, textOf } from "../../support/node.js";
import { caster, setUp, wizard } from "./dnd5e.js";

const CHECKS = { rules: { ruleset: "mana-check" } };

describe("a charge is never skipped or doubled", () => {
  it.each([
    [13, "5"],
    [14, "5"],
    [14, "6"],
  ])("on Foundry %i and dnd5e %s, a level 1 spell leaves 25 of 27", async (generation, systemVersion) => {
    const { player } = await setUp(wizard(), { generation, systemVersion });
    await player.castFromSheet("Mage Armor");
    expect([player.pool(), player.stats().slots]).toEqual(["25/27", 9]);
  });

  it("an unreadable level is an error, and never a free cast", async () => {
    const { table, player } = await setUp(wizard(5, { spells: [spell("Mage Armor", { level: 12 })] }));
    await player.castFromSheet("Mage Armor");
    expect(await player.client.notifications()).toEqual([
      { type: "warning", message: expect.stringContaining("cannot be read") },
    ]);
    expect(table.counts).toEqual({ writes: 0, messages: 0 });
  });

  it("with the options never saved, wizard 2 is quoted 2 and goes from 6 to 4", async () => {
    const { player } = await setUp(wizard(2), { ruleset: null, settings: { "unslotted.ruleset": "dmg-points" } });
    expect([player.quote("Mage Armor").cost, player.pool()]).toEqual([2, "6/6"]);
    await player.castFromSheet("Mage Armor");
    expect(player.pool()).toBe("4/6");
  });

  it("with the dialog and without it, a cast takes points and no slot", async () => {
    const { player } = await setUp(wizard(), { dom: true });
    await player.click((await player.openUsage("Fireball")).querySelector("[data-action=use]"));
    expect(player.pool()).toBe("22/27");
    await player.castFromSheet("Fireball");
    expect([player.pool(), player.stats().slots]).toEqual(["17/27", 9]);
  });

  it("an untested version leaves the pool alone", async () => {
    const first = await setUp();
    await first.player.castFromSheet("Fireball");
    const table = await openTable({ system: "dnd5e", generation: 14, saved: first.table.save() });
    table.world.packages.system = { ...table.world.packages.system, version: "9.0.0" };
    const gm = await table.join("gm");
    expect(await gm.notifications()).toMatchObject([{ message: expect.stringContaining("9.0.0") }]);
    expect(table.source(first.uuid)).toEqual(first.table.source(first.uuid));
  });

  it("of two unlinked tokens of one mage, only the one that casts Fireball loses 5", async () => {
    const { table, gm } = await setUp(wizard(), { rules: { options: { npcs: true } } });
    const mage = await table.addActor(npc({ level: 5, spells: ["Fireball"] }));
    const place = async () => gm.with(await table.addToken(mage, { actorLink: false }));
    const [one, other] = [await place(), await place()];
    await one.castFromSheet("Fireball");
    expect([one.pool(), other.pool(), gm.with(mage).pool()]).toEqual(["22/27", "27/27", "27/27"]);
  });

  it("a paladin's feature that spends a level 1 slot takes 2 points and no slot", async () => {
    const { player } = await setUp(caster({ paladin: 5 }, { items: [divineEminence()] }));
    await player.castFromSheet("Divine Eminence");
    expect([player.pool(), player.stats().slots]).toEqual(["12/14", 6]);
  });

  it("a script's cast with no dialog and no level is charged once, at the spell's own level", async () => {
    const { player } = await setUp();
    await player.settled(player.item("Fireball").system.activities.contents[0].use({}, { configure: false }));
    expect([player.pool(), await player.client.notifications()]).toEqual(["22/27", []]);
  });
});

describe("the right thing is charged", () => {
  it.each(["dmg-points", "mana", "mana-check"])("under %s a wand spends a charge and nothing else", async (ruleset) => {
    const { player } = await setUp(wizard(5, { items: wandOfFireballs() }), { rules: { ruleset } });
    const before = player.read();
    await player.client.dice(1, 1);
    await player.castFromSheet("Wand of Fireballs");
    expect(player.item("Wand of Fireballs").system.uses.value).toBe(6);
    expect([player.read(), player.stats().slots, await player.client.diceLeft()]).toEqual([before, 9, 2]);
  });

  it("with slots above level 5, Fireball takes 5 points and a level 6 spell only a slot", async () => {
    const { player } = await setUp(wizard(11), { rules: { options: { slotsFrom: 6 } } });
    await player.castFromSheet("Fireball");
    expect([player.pool(), player.stats().slots]).toEqual(["68/73", 16]);
    await player.castFromSheet("Disintegrate");
    expect([player.pool(), player.stats().slots]).toEqual(["68/73", 15]);
  });

  it("with sorcerers opted in, the sorcerer pays points and the cleric a slot", async () => {
    const rules = { ruleset: "slots", classes: { sorcerer: "dmg-points" } };
    const { player, addCaster } = await setUp(caster({ sorcerer: 5 }), { rules });
    const cleric = (await addCaster({ data: caster({ cleric: 5 }) })).player;
    await player.castFromSheet("Fireball");
    await cleric.castFromSheet("Fireball");
    expect([player.pool(), player.stats().slots, cleric.pool(), cleric.stats().slots]).toEqual(["22/27", 9, null, 8]);
  });
});

describe("nothing is still tied to slots", () => {
  it("a class with a casting method of its own, opted in, pays 5 at level 3", async () => {
    const script = () =>
      Hooks.once("init", () => {
        CONFIG.DND5E.spellcasting.psionic = {
          label: "Psionics",
          type: "multi",
          progression: { psion: { divisor: 1 } },
        };
      });
    const psion = classItem("wizard", 5);
    Object.assign(psion.system, { identifier: "psion", spellcasting: { progression: "psion", ability: "int" } });
    const data = caster({}, { items: [psion], spells: [spell("Fireball", { method: "psionic" })] });
    const rules = { ruleset: "slots", classes: { psion: "dmg-points" } };
    const { player } = await setUp(data, { rules, modules: [{ id: "psionics", script }] });
    await player.castFromSheet("Fireball");
    expect(player.pool()).toBe("22/27");
  });

  it("five casts of mana leave the system's slot data as it was", async () => {
    const { table, player } = await setUp(wizard(), {
      rules: { ruleset: "mana", options: { fatigue: false, levelUp: "max" } },
    });
    const { spells } = table.source(player.uuid).system;
    for (let cast = 0; cast < 5; cast++) await player.castFromSheet("Mage Armor");
    // 4, and 8 for each of four levels, and 2 a level for Intelligence 16.
    expect([player.pool(), table.source(player.uuid).system.spells]).toEqual(["41/46", spells]);
  });

  it("a mage of level 5 who pays 4 more for two caster levels gets a card with level 7 and the full price", async () => {
    const spells = [{ name: "Fire Ball", level: 3, notes: { time: "3" } }];
    const { gm } = await setUpCaster({
      system: "ose",
      dom: true,
      ruleset: "spell-points",
      caster: { int: 16 },
      spells,
    });
    await gm.cast("Fire Ball", { boost: 2 });
    expect(textOf(gm.cards().at(-1))).toMatch(/Spent 7 spell points.*level 7/);
  });

  it("a point caster with empty slots gets no slot warning in the dialog", async () => {
    const data = wizard();
    for (const slot of Object.values(data.system.spells)) slot.value = 0;
    const { player } = await setUp(data, { dom: true });
    const dialog = await player.openUsage("Fireball");
    expect(textOf(dialog)).not.toMatch(/no slots/i);
    await player.click(dialog.querySelector("[data-action=use]"));
    expect(player.pool()).toBe("22/27");
  });
});

describe("a refusal holds", () => {
  it("at 1 point Haste gives no card and no roll, and the old concentration stays", async () => {
    const { table, player } = await setUp();
    await player.castFromSheet("Flaming Sphere");
    await player.act("set", { amount: 1 });
    const effects = table.source(player.uuid).effects;
    table.resetCounts();
    await player.castFromSheet("Haste");
    expect(effects).toHaveLength(1);
    expect([table.counts, table.source(player.uuid).effects]).toEqual([{ writes: 0, messages: 0 }, effects]);
    expect((await player.client.notifications()).at(-1).message).toBe("Haste costs 5 spell points, and you have 1.");
  });

  it("after a failed hard check, a hard spell needs burnout's exhaustion", async () => {
    const { player } = await setUp(wizard(), { rules: { ruleset: "mana-check", options: { burnout: true } } });
    await player.client.dice(3, 3, 20, 20);
    await player.castFromSheet("Fireball");
    expect(await player.settled(player.api.cast(player.actor, "Haste"))).toMatchObject({
      refused: true,
      code: "closed",
    });
    expect(await player.settled(player.api.cast(player.actor, "Haste", { burnout: true }))).toMatchObject({
      passed: true,
    });
    expect(player.actor.system.attributes.exhaustion).toBe(1);
  });

  it.each([
    [
      "the sheet",
      async (player) => {
        await player.click(
          (await player.openSheet()).querySelector(`[data-item-id=${player.item("Fireball").id}] [data-action=use]`),
        );
        await player.click(player.find(".activity-usage").querySelector("[data-action=use]"));
      },
    ],
    [
      "the hotbar",
      async (player) => player.click((await player.openUsage("Fireball")).querySelector("[data-action=use]")),
    ],
    ["a macro", (player, { api }) => player.settled(api.cast(player.actor, "Fireball"))],
  ])("a 3 against DC 10 from %s closes the band", async (_from, cast) => {
    const { player } = await setUp(wizard(), { ...CHECKS, dom: true });
    await player.client.dice(3, 3);
    await cast(player, player);
    expect(player.read().open).toEqual([1, 2]);
  });

  it("an ongoing spell's follow-up has no check, even when its band is closed", async () => {
    const { table, player } = await setUp(wizard(), CHECKS);
    await player.client.dice(1, 1, 1, 1);
    await player.castFromSheet("Flaming Sphere");
    table.resetCounts();
    await player.settled(player.item("Flaming Sphere").system.activities.getName("Ram").use({}, { configure: false }));
    expect([player.read().open, await player.client.diceLeft(), table.counts]).toEqual([
      [3],
      2,
      { writes: 0, messages: 1 },
    ]);
  });
});

describe("undo and cancel", () => {
  it("a cast at no cost, then paid, undone and paid again, leaves 22, 27 and 22", async () => {
    const { player } = await setUp(wizard(), { dom: true });
    const dialog = await player.openUsage("Fireball");
    await player.click(dialog.querySelector("[data-name=free]"));
    await player.click(dialog.querySelector("[data-action=use]"));
    const pools = [player.pool()];
    for (const action of ["consumeResource", "undo", "consumeResource"]) {
      await player.click(
        player.cards().at(-1).querySelector(`[data-action=${action}], [data-unslotted-action=${action}]`),
      );
      pools.push(player.pool());
    }
    expect([pools, player.stats().slots]).toEqual([["27/27", "22/27", "27/27", "22/27"], 9]);
  });

  it.each(["dmg-points", "mana", "spell-points", "mana-check"])(
    "closing the dialog under %s changes nothing",
    async (ruleset) => {
      const { table, player } = await setUp(wizard(), { rules: { ruleset }, dom: true });
      // A new caster's level dice are not the dialog's doing.
      await player.settled(player.actor.update({ name: "Renamed" }));
      table.resetCounts();
      await player.click((await player.openUsage("Fireball")).querySelector("[data-action=close]"));
      expect([player.find(".activity-usage"), table.counts]).toEqual([null, { writes: 0, messages: 0 }]);
    },
  );

  it("cancelling a spell priced 1d4+3 spends nothing, and keeps the formula", async () => {
    const { gm, player } = await setUp(wizard(), { dom: true });
    await gm.settled(gm.api.configureSpell(gm.item("Shield"), { price: "1d4+3" }));
    await player.client.dice(2);
    await player.click((await player.openUsage("Shield")).querySelector("[data-action=close]"));
    expect(player.pool()).toBe("27/27");
    await player.castFromSheet("Shield");
    expect(player.pool()).toBe("22/27");
  });
});
