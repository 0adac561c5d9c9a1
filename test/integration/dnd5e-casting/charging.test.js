// What people who use spell points run into: charges that are skipped, doubled or wrong, and refusals.
import { describe, expect, it } from "vitest";
import { openTable } from "../../table/node.js";
import { classItem, npc } from "../../table/systems/dnd5e/samples/casters.js";
import { divineEminence, wandOfFireballs } from "../../table/systems/dnd5e/samples/features.js";
import { spell } from "../../table/systems/dnd5e/samples/spells.js";
import { caster, cardsOf, seat, sitDown, textOf, wizard } from "../../support/dnd5e-situations.js";

const CHECKS = { rules: { ruleset: "mana-check" } };

describe("a charge is never skipped or doubled", () => {
  it.each([
    [13, "5.3.3"],
    [14, "5.3.3"],
    [14, "6.0.6"],
  ])("on Foundry %i and dnd5e %s, a level 1 spell leaves 25 of 27", async (generation, version) => {
    const { me } = await sitDown(wizard(), { generation, version });
    await me.cast("Mage Armor");
    expect([me.pool, me.slots]).toEqual(["25/27", 9]);
  });

  it("an unreadable level is an error, and never a free cast", async () => {
    const { table, player, me } = await sitDown(wizard(5, { spells: [spell("Mage Armor", { level: 12 })] }));
    await me.cast("Mage Armor");
    expect(await player.notifications()).toEqual([
      { type: "warning", message: expect.stringContaining("cannot be read") },
    ]);
    expect(table.counts).toEqual({ writes: 0, messages: 0 });
  });

  it("with the options never saved, wizard 2 is quoted 2 and goes from 6 to 4", async () => {
    const { me } = await sitDown(wizard(2), { rules: null, settings: { "unslotted.ruleset": "dmg-points" } });
    expect([me.cost("Mage Armor"), me.pool]).toEqual([2, "6/6"]);
    await me.cast("Mage Armor");
    expect(me.pool).toBe("4/6");
  });

  it("with the dialog and without it, a cast takes points and no slot", async () => {
    const { me } = await sitDown(wizard(), { dom: true });
    await me.click(await me.openDialog("Fireball"), "[data-action=use]");
    expect(me.pool).toBe("22/27");
    await me.cast("Fireball");
    expect([me.pool, me.slots]).toEqual(["17/27", 9]);
  });

  it("an untested version gives the GM a notice, and leaves the pool alone", async () => {
    const first = await sitDown();
    await first.me.cast("Fireball");
    const stored = first.table.source(first.me.uuid);
    const { table, gm } = await sitDown(wizard(), { saved: first.table.save(), version: "9.0.0" });
    expect(await gm.notifications()).toEqual([{ type: "error", message: expect.stringContaining("9.0.0") }]);
    expect(table.source(first.me.uuid)).toEqual(stored);
  });

  it("of two unlinked tokens of one mage, only the one that casts Fireball loses 5", async () => {
    const { table, gm } = await sitDown(wizard(), { rules: { options: { npcs: true } } });
    const mage = await table.addActor(npc({ level: 5, spells: ["Fireball"] }));
    const place = async () => seat(gm, await table.addToken(mage, { actorLink: false }));
    const [one, other] = [await place(), await place()];
    await one.cast("Fireball");
    expect([one.pool, other.pool, seat(gm, mage).pool]).toEqual(["22/27", "27/27", "27/27"]);
  });

  it("a paladin's feature that spends a level 1 slot takes 2 points and no slot", async () => {
    const { me } = await sitDown(caster({ paladin: 5 }, { items: [divineEminence()] }));
    await me.cast("Divine Eminence");
    expect([me.pool, me.slots]).toEqual(["12/14", 6]);
  });

  it("a script's cast with no dialog and no level is charged once, at the spell's own level", async () => {
    const { player, me } = await sitDown();
    await me.act(me.item("Fireball").system.activities.contents[0].use({}, { configure: false }));
    expect([me.pool, await player.notifications()]).toEqual(["22/27", []]);
  });
});

describe("the right thing is charged", () => {
  it.each(["dmg-points", "mana", "mana-check"])("under %s a wand spends a charge and nothing else", async (ruleset) => {
    const { player, me } = await sitDown(wizard(5, { items: wandOfFireballs() }), { rules: { ruleset } });
    const before = me.state;
    await player.dice(1, 1);
    await me.cast("Wand of Fireballs");
    expect(me.item("Wand of Fireballs").system.uses.value).toBe(6);
    expect([me.state, me.slots, await player.diceLeft()]).toEqual([before, 9, 2]);
  });

  it("with slots above level 5, Fireball takes 5 points and a level 6 spell only a slot", async () => {
    const { me } = await sitDown(wizard(11), { rules: { options: { slotsFrom: 6 } } });
    await me.cast("Fireball");
    expect([me.pool, me.slots]).toEqual(["68/73", 16]);
    await me.cast("Disintegrate");
    expect([me.pool, me.slots]).toEqual(["68/73", 15]);
  });

  it("with sorcerers opted in, the sorcerer pays points and the cleric a slot", async () => {
    const rules = { ruleset: "slots", classes: { sorcerer: "dmg-points" } };
    const { me, add } = await sitDown(caster({ sorcerer: 5 }), { rules });
    const cleric = await add(caster({ cleric: 5 }));
    await me.cast("Fireball");
    await cleric.cast("Fireball");
    expect([me.pool, me.slots, cleric.pool, cleric.slots]).toEqual(["22/27", 9, null, 8]);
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
    const { me } = await sitDown(data, { rules, modules: [{ id: "psionics", script }] });
    await me.cast("Fireball");
    expect(me.pool).toBe("22/27");
  });

  it("five casts of mana leave the system's slot data as it was", async () => {
    const { table, me } = await sitDown(wizard(), {
      rules: { ruleset: "mana", options: { fatigue: false, levelUp: "max" } },
    });
    const { spells } = table.source(me.uuid).system;
    for (let cast = 0; cast < 5; cast++) await me.cast("Mage Armor");
    // 4, and 8 for each of four levels, and 2 a level for Intelligence 16.
    expect([me.pool, table.source(me.uuid).system.spells]).toEqual(["41/46", spells]);
  });

  it("a mage of level 5 who pays 4 more for two caster levels gets a card with level 7 and the full price", async () => {
    const table = await openTable({ system: "ose", dom: true, settings: { "unslotted.ruleset": "spell-points" } });
    const gm = await table.join("gm");
    const me = seat(gm, await gm.addCaster({ level: 5, int: 16 }));
    await me.act(gm.driver.addSpell(me.actor, { name: "Fire Ball", level: 3, prepared: true }));
    await gm.api.configureSpell(me.item("Fire Ball"), { time: "3" });
    await me.act(gm.api.cast(me.actor, "Fire Ball", { boost: 2 }));
    expect(textOf(cardsOf(gm).at(-1))).toMatch(/Spent 7 spell points.*level 7/);
  });

  it("a point caster with empty slots gets no slot warning in the dialog", async () => {
    const data = wizard();
    for (const slot of Object.values(data.system.spells)) slot.value = 0;
    const { me } = await sitDown(data, { dom: true });
    const dialog = await me.openDialog("Fireball");
    expect(textOf(dialog)).not.toMatch(/no slots/i);
    await me.click(dialog, "[data-action=use]");
    expect(me.pool).toBe("22/27");
  });
});

describe("a refusal holds", () => {
  it("at 1 point Haste gives no card and no roll, and the old concentration stays", async () => {
    const { table, player, me } = await sitDown();
    await me.cast("Flaming Sphere");
    await me.setPoints(1);
    const effects = table.source(me.uuid).effects;
    table.resetCounts();
    await me.cast("Haste");
    expect(effects).toHaveLength(1);
    expect([table.counts, table.source(me.uuid).effects]).toEqual([{ writes: 0, messages: 0 }, effects]);
    expect((await player.notifications()).at(-1).message).toBe("Haste costs 5 spell points, and you have 1.");
  });

  it("after a failed hard check, a hard spell needs burnout's exhaustion", async () => {
    const { player, me } = await sitDown(wizard(), { rules: { ruleset: "mana-check", options: { burnout: true } } });
    await player.dice(3, 3, 20, 20);
    await me.cast("Fireball");
    expect(await me.act(player.api.cast(me.actor, "Haste"))).toMatchObject({ refused: true, code: "closed" });
    expect(await me.act(player.api.cast(me.actor, "Haste", { burnout: true }))).toMatchObject({ passed: true });
    expect(me.actor.system.attributes.exhaustion).toBe(1);
  });

  it.each([
    [
      "the sheet",
      async (me) => {
        await me.click(await me.openSheet(), `[data-item-id=${me.item("Fireball").id}] [data-action=use]`);
        await me.click(me.dialog, "[data-action=use]");
      },
    ],
    ["the hotbar", async (me) => me.click(await me.openDialog("Fireball"), "[data-action=use]")],
    ["a macro", (me, { api }) => me.act(api.cast(me.actor, "Fireball"))],
  ])("a 3 against DC 10 from %s closes the band", async (_from, cast) => {
    const { player, me } = await sitDown(wizard(), { ...CHECKS, dom: true });
    await player.dice(3, 3);
    await cast(me, player);
    expect(me.state.open).toEqual([1, 2]);
  });

  it("an ongoing spell's follow-up has no check, even when its band is closed", async () => {
    const { table, player, me } = await sitDown(wizard(), CHECKS);
    await player.dice(1, 1, 1, 1);
    await me.cast("Flaming Sphere");
    table.resetCounts();
    await me.act(me.item("Flaming Sphere").system.activities.getName("Ram").use({}, { configure: false }));
    expect([me.state.open, await player.diceLeft(), table.counts]).toEqual([[3], 2, { writes: 0, messages: 1 }]);
  });
});

describe("undo and cancel", () => {
  it("a cast at no cost, then paid, refunded and paid again, leaves 22, 27 and 22", async () => {
    const { player, me } = await sitDown(wizard(), { dom: true });
    const dialog = await me.openDialog("Fireball");
    await me.click(dialog, "[data-name=free]");
    await me.click(dialog, "[data-action=use]");
    const pools = [me.pool];
    for (const action of ["consumeResource", "refundResource", "consumeResource"]) {
      await me.click(cardsOf(player).at(-1), `[data-action=${action}]`);
      pools.push(me.pool);
    }
    expect([pools, me.slots]).toEqual([["27/27", "22/27", "27/27", "22/27"], 9]);
  });

  it.each(["dmg-points", "mana", "spell-points", "mana-check"])(
    "closing the dialog under %s changes nothing",
    async (ruleset) => {
      const { table, me } = await sitDown(wizard(), { rules: { ruleset }, dom: true });
      // A new caster's level dice are not the dialog's doing.
      await me.act(me.actor.update({ name: "Renamed" }));
      table.resetCounts();
      await me.click(await me.openDialog("Fireball"), "[data-action=close]");
      expect([me.dialog, table.counts]).toEqual([null, { writes: 0, messages: 0 }]);
    },
  );

  it("cancelling a spell priced 1d4+3 spends nothing, and keeps the formula", async () => {
    const { gm, player, me, asGm } = await sitDown(wizard(), { dom: true });
    await asGm.act(gm.api.configureSpell(asGm.item("Shield"), { price: "1d4+3" }));
    await player.dice(2);
    await me.click(await me.openDialog("Shield"), "[data-action=close]");
    expect(me.pool).toBe("27/27");
    await me.cast("Shield");
    expect(me.pool).toBe("22/27");
  });
});
