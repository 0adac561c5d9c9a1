// What a GM and players really do in an evening, beyond what has been reported.
import { describe, expect, it } from "vitest";
import { npc } from "../../table/systems/dnd5e/samples/casters.js";
import { fontOfMagic, pearlOfPower, arcaneRecovery } from "../../table/systems/dnd5e/samples/features.js";
import { spell } from "../../table/systems/dnd5e/samples/spells.js";
import { textOf } from "../../support/node.js";
import { caster, change, costing, setUp, wizard, worn } from "./dnd5e.js";

describe("several classes", () => {
  it.each([
    [{ wizard: 3, cleric: 2 }, "27/27"],
    [{ paladin: 6, sorcerer: 2 }, "27/27"],
    [{ fighter: 10, wizard: 1 }, "4/4"],
    [{ warlock: 9, sorcerer: 3 }, "14/14"],
  ])("%j share one pool of %s", async (classes, pool) => {
    expect((await setUp(caster(classes))).player.pool()).toBe(pool);
  });

  it("a sorcerer and warlock may cast one spell from either a pact slot or the pool", async () => {
    const { player } = await setUp(caster({ sorcerer: 3, warlock: 3 }), { dom: true });
    const dialog = await player.openUsage("Mage Armor");
    const select = dialog.querySelector('[name="spell.slot"]');
    await player.fill(select, "pact");
    await player.click(dialog.querySelector("[data-action=use]"));
    expect([player.pool(), player.actor.system.spells.pact.value]).toEqual(["14/14", 1]);
    await player.settled(player.item("Mage Armor").use({ spell: { slot: "spell2" } }, { configure: false }));
    expect([player.pool(), player.actor.system.spells.pact.value]).toEqual(["11/14", 1]);
  });

  it("a warlock's spell cast from an ordinary slot takes points", async () => {
    const spells = [spell("Mage Armor", { method: "pact" })];
    const { player } = await setUp(caster({ sorcerer: 3, warlock: 3 }, { spells }));
    await player.settled(player.item("Mage Armor").use({ spell: { slot: "spell1" } }, { configure: false }));
    expect([player.pool(), player.stats().slots]).toEqual(["12/14", 6]);
  });

  it("dropping the last casting class and taking it again forgets nothing", async () => {
    const { player } = await setUp();
    await player.castFromSheet("Fireball");
    const data = player.item("Wizard").toObject();
    await player.settled(player.item("Wizard").delete());
    expect(player.pool()).toBeNull();
    await player.addItem(data);
    expect(player.pool()).toBe("22/27");
  });
});

describe("two tabs", () => {
  it("see each other's casts, and one's open dialog follows", async () => {
    const { join, player } = await setUp(wizard(), { dom: true });
    const other = await join("player");
    const dialog = await player.openUsage("Fireball");
    await other.act("set", { amount: 4 });
    expect(dialog.querySelector("[data-action=use]").disabled).toBe(true);
    expect(textOf(dialog)).not.toContain("22 left");
    await other.act("set", { amount: 5 });
    await player.click(dialog.querySelector("[data-action=use]"));
    expect([player.pool(), other.pool()]).toEqual(["0/27", "0/27"]);
  });

  it("that both press Undo give the points and the pearl’s use back once", async () => {
    const { table, join, player } = await setUp(wizard(5, { items: [pearlOfPower()] }), { dom: true });
    const other = await join("player");
    await player.act("set", { amount: 10 });
    await player.castFromSheet("Pearl of Power");
    await Promise.all(
      [player, other].map((tab) => tab.click(tab.cards().at(-1).querySelector("[data-unslotted-action=undo]"))),
    );
    expect([player.pool(), table.source(player.item("Pearl of Power").uuid).system.uses.spent]).toEqual(["10/27", 0]);
  });

  it("two dialogs open for the last 5 points cast one spell", async () => {
    const { table, player } = await setUp(wizard(), { dom: true });
    await player.act("set", { amount: 5 });
    await player.openUsage("Fireball");
    await player.openUsage("Haste");
    table.resetCounts();
    for (const button of player.client.document.querySelectorAll(".activity-usage [data-action=use]")) button.click();
    await table.settle();
    expect([player.pool(), table.counts.messages]).toEqual(["0/27", 1]);
  });
});

describe("typing into the pool, at 20 of 27", () => {
  async function typed(text) {
    const { player } = await setUp(wizard(), { dom: true });
    await player.act("set", { amount: 20 });
    const sheet = await player.openSheet();
    await player.fill(sheet.querySelector(".unslotted-pool input"), text);
    const shown = Number(sheet.querySelector(".unslotted-pool input").value);
    return [player.read().points, shown, (await player.client.notifications()).length];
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
    const { table, player } = await setUp(wizard(), { rules: { options: { hpPerPoint: 2 } } });
    await player.act("set", { amount: 0 });
    for (const answer of [false, null]) {
      table.resetCounts();
      await player.client.answer(answer);
      await player.castFromSheet("Haste");
      expect(table.counts).toEqual({ writes: 0, messages: 0 });
    }
  });

  it("closing the rest dialog restores nothing", async () => {
    const { table, player } = await setUp(wizard(), { dom: true });
    await player.act("set", { amount: 3 });
    void player.actor.longRest();
    await table.settle();
    await player.click(player.client.document.querySelector("dialog [data-action=close]"));
    expect(player.pool()).toBe("3/27");
  });

  it("undoing a cast after a long rest does not overfill, and costs the next day nothing", async () => {
    const { gm, player } = await setUp();
    const { key } = await gm.settled(gm.api.cast(gm.actor, "Fireball"));
    await player.restFromSheet("long");
    await player.castFromSheet("Shield");
    await gm.settled(gm.api.undo(gm.actor, key));
    expect(player.pool()).toBe("25/27");
  });

  it.each([
    ["Arcane Recovery", 0, wizard(5, { items: [arcaneRecovery()] }), 0],
    ["Font of Magic", 1, caster({ sorcerer: 5 }, { items: [fontOfMagic()] }), 5],
  ])("undoing %s after its card is deleted returns both points and uses", async (name, which, data, spent) => {
    const { gm, player } = await setUp(data);
    await player.act("set", { amount: 10 });
    await player.settled(player.item(name).update({ "system.uses.spent": spent }));
    await player.settled(player.item(name).system.activities.contents[which].use({}, { configure: false }));
    expect(player.pool()).not.toBe("10/27");
    await player.settled(gm.client.game.messages.contents.at(-1).delete());
    await player.settled(player.api.undo(player.actor));
    expect([player.pool(), player.item(name).system.uses.spent]).toEqual(["10/27", spent]);
  });

  it("a return to slots while the dialog is open spends a slot", async () => {
    const { gm, player } = await setUp(wizard(), { dom: true });
    const dialog = await player.openUsage("Fireball");
    await player.settled(gm.api.configure({ ruleset: "slots" }));
    await player.click(dialog.querySelector("[data-action=use]"));
    expect([player.stats().slots, player.cards().length]).toEqual([8, 1]);
  });

  it("a spell deleted while its dialog is open raises no error", async () => {
    const { table, player, gm } = await setUp(wizard(), { dom: true });
    const dialog = await player.openUsage("Fireball");
    await gm.settled(gm.item("Fireball").delete());
    await player.click(dialog.querySelector("[data-action=use]"));
    expect(await table.takeProblems()).toEqual([]);
  });
});

describe("a GM's tinkering", () => {
  it("taking off a ring and putting it on again gives no points", async () => {
    const { player } = await setUp(wizard(5, { items: [worn("Ring", [change("max", "5")])] }));
    await player.act("set", { amount: 0 });
    for (const attuned of [false, true])
      await player.settled(player.item("Ring").update({ "system.attuned": attuned }));
    expect(player.pool()).toBe("0/32");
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
    expect((await setUp(wizard(5, { items: [worn("Ring", [change(key, value, mode)])] }))).player.pool()).toBe(pool);
  });

  it("effects on all costs and on a school's add up", async () => {
    const { player } = await setUp(
      wizard(5, { items: [worn("Rod", [change("cost.all", "1"), change("cost.evocation", "-2")])] }),
    );
    expect([player.quote("Fireball").cost, player.quote("Haste").cost]).toEqual([4, 6]);
  });

  it.each([
    ["1d4", "24/27"],
    ["@prof", "24/27"],
    ["@unslotted.value", "0/27"],
    ["floor(@unslotted.max / 2)", "14/27"],
    ["@unslotted.max / 2", "13/27"],
    ["28", "27/27"],
  ])("a feature that costs %s leaves %s", async (cost, pool) => {
    const { player } = await setUp(wizard(5, { items: [costing("Surge", cost)] }));
    await player.client.dice(3);
    await player.castFromSheet("Surge");
    expect(player.pool()).toBe(pool);
  });

  it("a feature that restores half of 27 restores 13", async () => {
    const { player } = await setUp(wizard(5, { items: [costing("Nap", "-@unslotted.max / 2")] }));
    await player.act("set", { amount: 0 });
    await player.castFromSheet("Nap");
    expect(player.pool()).toBe("13/27");
  });

  it("a feature that costs points is not free for a fighter", async () => {
    const { table, player } = await setUp(caster({ fighter: 5 }, { items: [costing("Surge", "3")] }));
    await player.castFromSheet("Surge");
    expect(table.counts.messages).toBe(0);
  });

  it("a class named with a capital is still that class", async () => {
    const { player } = await setUp(wizard(), { rules: { classes: { Wizard: "slots" } } });
    expect(player.pool()).toBeNull();
  });

  it("an NPC with slots typed in and no caster level keeps them", async () => {
    const { table, gm } = await setUp(wizard(), { rules: { options: { npcs: true } } });
    const data = npc({ level: 0, spells: ["Shield"] });
    data.system.spells.spell1 = { value: 2, override: 2 };
    const mage = gm.with(await table.addActor(data));
    await mage.castFromSheet("Shield");
    expect([mage.pool(), mage.stats().slots]).toEqual([null, 1]);
  });
});
