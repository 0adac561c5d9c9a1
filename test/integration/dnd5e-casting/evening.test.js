// What a GM and players really do in an evening, beyond what has been reported.
import { describe, expect, it } from "vitest";
import { npc } from "../../table/systems/dnd5e/samples/casters.js";
import { fontOfMagic, pearlOfPower, arcaneRecovery } from "../../table/systems/dnd5e/samples/features.js";
import { spell } from "../../table/systems/dnd5e/samples/spells.js";
import {
  cardsOf,
  caster,
  change,
  costing,
  seat,
  sitDown,
  textOf,
  wizard,
  worn,
} from "../../support/dnd5e-situations.js";

describe("several classes", () => {
  it.each([
    [{ wizard: 3, cleric: 2 }, "27/27"],
    [{ paladin: 6, sorcerer: 2 }, "27/27"],
    [{ fighter: 10, wizard: 1 }, "4/4"],
    [{ warlock: 9, sorcerer: 3 }, "14/14"],
  ])("%j share one pool of %s", async (classes, pool) => {
    expect((await sitDown(caster(classes))).me.pool).toBe(pool);
  });

  it("a sorcerer and warlock may cast one spell from either a pact slot or the pool", async () => {
    const { me } = await sitDown(caster({ sorcerer: 3, warlock: 3 }), { dom: true });
    const dialog = await me.openDialog("Mage Armor");
    const select = dialog.querySelector('[name="spell.slot"]');
    await me.choose(select, textOf(select.querySelector("[value=pact]")));
    await me.click(dialog, "[data-action=use]");
    expect([me.pool, me.actor.system.spells.pact.value]).toEqual(["14/14", 1]);
    await me.act(me.item("Mage Armor").use({ spell: { slot: "spell2" } }, { configure: false }));
    expect([me.pool, me.actor.system.spells.pact.value]).toEqual(["11/14", 1]);
  });

  it("a warlock's spell cast from an ordinary slot takes points", async () => {
    const spells = [spell("Mage Armor", { method: "pact" })];
    const { me } = await sitDown(caster({ sorcerer: 3, warlock: 3 }, { spells }));
    await me.act(me.item("Mage Armor").use({ spell: { slot: "spell1" } }, { configure: false }));
    expect([me.pool, me.slots]).toEqual(["12/14", 6]);
  });

  it("dropping the last casting class and taking it again forgets nothing", async () => {
    const { me } = await sitDown();
    await me.cast("Fireball");
    const data = me.item("Wizard").toObject();
    await me.act(me.item("Wizard").delete());
    expect(me.pool).toBeNull();
    await me.give(data);
    expect(me.pool).toBe("22/27");
  });
});

describe("two tabs", () => {
  it("see each other's casts, and one's open dialog follows", async () => {
    const { table, me } = await sitDown(wizard(), { dom: true });
    const other = seat(await table.join("player"), me.uuid);
    const dialog = await me.openDialog("Fireball");
    await other.setPoints(4);
    expect(dialog.querySelector("[data-action=use]").disabled).toBe(true);
    expect(textOf(dialog)).not.toContain("22 left");
    await other.setPoints(5);
    await me.click(dialog, "[data-action=use]");
    expect([me.pool, other.pool]).toEqual(["0/27", "0/27"]);
  });

  it("that both press Undo give the points and the pearl’s use back once", async () => {
    const { table, player, me } = await sitDown(wizard(5, { items: [pearlOfPower()] }), { dom: true });
    const other = await table.join("player");
    await me.setPoints(10);
    await me.cast("Pearl of Power");
    await Promise.all([player, other].map((client) => me.click(cardsOf(client).at(-1), "[data-us=undo]")));
    expect([me.pool, table.source(me.item("Pearl of Power").uuid).system.uses.spent]).toEqual(["10/27", 0]);
  });

  it("two dialogs open for the last 5 points cast one spell", async () => {
    const { table, player, me } = await sitDown(wizard(), { dom: true });
    await me.setPoints(5);
    await me.openDialog("Fireball");
    await me.openDialog("Haste");
    table.resetCounts();
    for (const button of player.document.querySelectorAll(".activity-usage [data-action=use]")) button.click();
    await table.settle();
    expect([me.pool, table.counts.messages]).toEqual(["0/27", 1]);
  });
});

describe("typing into the pool, at 20 of 27", () => {
  async function typed(text) {
    const { player, me } = await sitDown(wizard(), { dom: true });
    await me.setPoints(20);
    const sheet = await me.openSheet();
    await me.type(sheet.querySelector(".unslotted-pool input"), text);
    const shown = Number(sheet.querySelector(".unslotted-pool input").value);
    return [me.state.points, shown, (await player.notifications()).length];
  }

  it.each([
    ["12", 12],
    [" 12 ", 12],
    ["012", 12],
    ["+5", 25],
    ["+ 5", 25],
    ["-5", 15],
    ["−5", 15],
    ["１２", 12],
    ["0", 0],
    ["99", 27],
    ["+99", 27],
    ["-99", 0],
    ["-0", 20],
  ])("%j gives %i", async (text, points) => expect(await typed(text)).toEqual([points, points, 0]));

  it.each(["", "abc", "1.5", "1e3", "12/27", "--5", "<b>"])("%j changes nothing, and says why", async (text) => {
    expect(await typed(text)).toEqual([20, 20, 1]);
  });
});

describe("second thoughts", () => {
  it("declining to pay in hit points casts nothing", async () => {
    const { table, player, me } = await sitDown(wizard(), { rules: { options: { hpPerPoint: 2 } } });
    await me.setPoints(0);
    for (const answer of [false, null]) {
      table.resetCounts();
      await player.answer(answer);
      await me.cast("Haste");
      expect(table.counts).toEqual({ writes: 0, messages: 0 });
    }
  });

  it("closing the rest dialog restores nothing", async () => {
    const { table, player, me } = await sitDown(wizard(), { dom: true });
    await me.setPoints(3);
    void me.actor.longRest();
    await table.settle();
    await me.click(player.document, "dialog [data-action=close]");
    expect(me.pool).toBe("3/27");
  });

  it("undoing a cast after a long rest does not overfill, and costs the next day nothing", async () => {
    const { gm, me, asGm } = await sitDown();
    const { key } = await asGm.act(gm.api.cast(asGm.actor, "Fireball"));
    await me.rest("long");
    await me.cast("Shield");
    await asGm.act(gm.api.undo(asGm.actor, key));
    expect(me.pool).toBe("25/27");
  });

  it.each([
    ["Arcane Recovery", 0, wizard(5, { items: [arcaneRecovery()] }), 0],
    ["Font of Magic", 1, caster({ sorcerer: 5 }, { items: [fontOfMagic()] }), 5],
  ])("undoing %s after its card is deleted returns both points and uses", async (name, which, data, spent) => {
    const { gm, player, me } = await sitDown(data);
    await me.setPoints(10);
    await me.act(me.item(name).update({ "system.uses.spent": spent }));
    await me.act(me.item(name).system.activities.contents[which].use({}, { configure: false }));
    expect(me.pool).not.toBe("10/27");
    await me.act(gm.game.messages.contents.at(-1).delete());
    await me.act(player.api.undo(me.actor));
    expect([me.pool, me.item(name).system.uses.spent]).toEqual(["10/27", spent]);
  });

  it("a return to slots while the dialog is open spends a slot", async () => {
    const { gm, player, me } = await sitDown(wizard(), { dom: true });
    const dialog = await me.openDialog("Fireball");
    await me.act(gm.api.configure({ ruleset: "slots" }));
    await me.click(dialog, "[data-action=use]");
    expect([me.slots, cardsOf(player).length]).toEqual([8, 1]);
  });

  it("a spell deleted while its dialog is open raises no error", async () => {
    const { table, me, asGm } = await sitDown(wizard(), { dom: true });
    const dialog = await me.openDialog("Fireball");
    await asGm.act(asGm.item("Fireball").delete());
    await me.click(dialog, "[data-action=use]");
    expect(await table.takeProblems()).toEqual([]);
  });
});

describe("a GM's tinkering", () => {
  it("taking off a ring and putting it on again gives no points", async () => {
    const { me } = await sitDown(wizard(5, { items: [worn("Ring", [change("max", "5")])] }));
    await me.setPoints(0);
    for (const attuned of [false, true]) await me.act(me.item("Ring").update({ "system.attuned": attuned }));
    expect(me.pool).toBe("0/32");
  });

  it.each([
    ["max", "@abilities.int.mod", 2, "30/30"],
    ["max", "1.5", 1, "40/40"],
    ["max", "-99", 2, "0/0"],
    ["max", "five", 2, "27/27"],
    ["max", "", 2, "27/27"],
    ["max ", "5", 2, "32/32"],
    ["profile", "5", 5, "27/27"],
    ["ledger", "5", 5, "27/27"],
  ])("an effect on %j of %j in mode %i gives %s", async (key, value, mode, pool) => {
    expect((await sitDown(wizard(5, { items: [worn("Ring", [change(key, value, mode)])] }))).me.pool).toBe(pool);
  });

  it("effects on all costs and on a school's add up", async () => {
    const { me } = await sitDown(
      wizard(5, { items: [worn("Rod", [change("cost.all", "1"), change("cost.evocation", "-2")])] }),
    );
    expect([me.cost("Fireball"), me.cost("Haste")]).toEqual([4, 6]);
  });

  it.each([
    ["1d4", "24/27"],
    ["@prof", "24/27"],
    ["@unslotted.value", "0/27"],
    ["floor(@unslotted.max / 2)", "14/27"],
    ["@unslotted.max / 2", "13/27"],
    ["28", "27/27"],
  ])("a feature that costs %s leaves %s", async (cost, pool) => {
    const { player, me } = await sitDown(wizard(5, { items: [costing("Surge", cost)] }));
    await player.dice(3);
    await me.cast("Surge");
    expect(me.pool).toBe(pool);
  });

  it("a feature that restores half of 27 restores 13", async () => {
    const { me } = await sitDown(wizard(5, { items: [costing("Nap", "-@unslotted.max / 2")] }));
    await me.setPoints(0);
    await me.cast("Nap");
    expect(me.pool).toBe("13/27");
  });

  it("a feature that costs points is not free for a fighter", async () => {
    const { table, me } = await sitDown(caster({ fighter: 5 }, { items: [costing("Surge", "3")] }));
    await me.cast("Surge");
    expect(table.counts.messages).toBe(0);
  });

  it("a class named with a capital is still that class", async () => {
    const { me } = await sitDown(wizard(), { rules: { classes: { Wizard: "slots" } } });
    expect(me.pool).toBeNull();
  });

  it("an NPC with slots typed in and no caster level keeps them", async () => {
    const { table, gm } = await sitDown(wizard(), { rules: { options: { npcs: true } } });
    const data = npc({ level: 0, spells: ["Shield"] });
    data.system.spells.spell1 = { value: 2, override: 2 };
    const mage = seat(gm, await table.addActor(data));
    await mage.cast("Shield");
    expect([mage.pool, mage.slots]).toEqual([null, 1]);
  });
});
