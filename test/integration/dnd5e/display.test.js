// What people who use spell points run into: sheets, HUDs and chat.
import { describe, expect, it } from "vitest";
import { npc } from "../../table/systems/dnd5e/samples/casters.js";
import { spell } from "../../table/systems/dnd5e/samples/spells.js";
import { cardsOf, caster, seat, sitDown, textOf, wizard } from "../../support/dnd5e-situations.js";

const TIDY = [{ id: "tidy5e-sheet", esmodules: ["/systems/dnd5e/modules/tidy5e-sheet.js"] }];

describe("a sheet", () => {
  it.each([
    ["character", wizard()],
    ["NPC", npc({ level: 5 })],
  ])("of type %s shows 10 of 20 as half filled", async (_type, data) => {
    const { me } = await sitDown(data, { rules: { options: { npcs: true, maxFormula: "20" } }, dom: true });
    const sheet = await me.openSheet();
    await me.type(sheet.querySelector(".sidebar .unslotted-pool input"), "10");
    expect(sheet.querySelector(".sidebar .unslotted-pool").getAttribute("style")).toContain("50%");
  });

  it("of Tidy's has one bar and its skills after rendering again", async () => {
    const { me } = await sitDown(wizard(), { modules: TIDY, dom: true });
    await me.openSheet();
    await me.cast("Fireball");
    const sheet = await me.openSheet();
    expect([...sheet.querySelectorAll(".unslotted-sheet-bar input")].map(({ value }) => value)).toEqual(["22"]);
    expect(sheet.querySelector(".skills")).not.toBeNull();
  });

  it("of Tidy's lets the GM give one actor mana", async () => {
    const { me, asGm } = await sitDown(wizard(), { rules: { ruleset: "slots" }, modules: TIDY, dom: true });
    await asGm.choose((await asGm.openSheet()).querySelector("[data-us=ruleset]"), "Mana");
    expect(me.state.ruleset).toBe("mana");
  });

  it("has prices in place of pips, and keeps the pact pips", async () => {
    const spells = ["Shield", spell("Misty Step", { method: "pact" })];
    const { me } = await sitDown(caster({ wizard: 3, warlock: 3 }, { spells }), { dom: true });
    const sheet = await me.openSheet();
    const pips = (slot) => sheet.querySelector(`.pips[data-prop="system.spells.${slot}.value"]`);
    expect([textOf(pips("spell1")), pips("spell1").querySelectorAll(".pip").length]).toEqual(["2 pts", 0]);
    expect(pips("pact").querySelectorAll(".pip")).toHaveLength(2);
  });

  it("and the API give the figures of the cast dialog", async () => {
    const { player, me } = await sitDown(wizard(), { dom: true });
    await me.setPoints(20);
    const options = [...(await me.openDialog("Shield")).querySelectorAll('[name="spell.slot"] option')].map(textOf);
    const quoted = [1, 2, 3].map((level) => player.api.quote(me.actor, level));
    expect(quoted.map(({ cost, left }) => [cost, left])).toEqual([
      [2, 18],
      [3, 17],
      [5, 15],
    ]);
    expect(options).toEqual(
      quoted.map(({ cost, left }) => expect.stringContaining(`${cost} spell points, ${left} left`)),
    );
  });
});

describe.each([13, 14])("chat on Foundry %i", (generation) => {
  it.each(["dmg-points", "mana", "mana-check"])(
    "shows players nothing of an NPC's private cast under %s",
    async (ruleset) => {
      const { table, gm, player } = await sitDown(caster({}), {
        rules: { ruleset, options: { npcs: true } },
        generation,
        dom: true,
      });
      const mage = seat(gm, await table.addActor(npc({ level: 5, spells: ["Fireball"] })));
      await (generation === 13
        ? gm.game.settings.set("core", "rollMode", "gmroll")
        : gm.game.settings.set("core", "messageMode", "gm"));
      await mage.cast("Fireball");
      expect(cardsOf(gm).at(-1).querySelector(".unslotted-card")).not.toBeNull();
      expect([cardsOf(player), player.actor(mage.uuid).temporaryEffects.length]).toEqual([[], 0]);
    },
  );

  it("names a pool Mana, and keeps its private balance from other players", async () => {
    const rules = { options: { poolName: "Mana", privateBalance: true } };
    const { table, player, me } = await sitDown(wizard(), { rules, generation, dom: true });
    const other = await table.join("player2");
    await me.cast("Fireball");
    const [mine, theirs] = [player, other].map((client) => textOf(cardsOf(client)[0].querySelector(".unslotted-card")));
    expect(mine).toContain("Spent 5 Mana. 22 of 27 Mana left.");
    expect(theirs).toBe("Spent 5 Mana.");
  });

  it("has no notice and no write of ours when one of three clients spends a hit die", async () => {
    const { table, gm, player, me } = await sitDown(wizard(), { generation });
    const other = await table.join("player2");
    await me.act(me.item("Wizard").update({ "system.hd.spent": 1 }));
    await me.act(me.actor.update({ "system.attributes.hp.value": 25 }));
    expect(table.counts).toEqual({ writes: 2, messages: 0 });
    for (const client of [gm, player, other]) expect(await client.notifications()).toEqual([]);
  });
});
