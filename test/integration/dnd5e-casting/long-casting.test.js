import { expect, it } from "vitest";
import { onBothVersions, setUp, wizard } from "./dnd5e.js";

const MANA = { ruleset: "mana", options: { fatigue: false } };
const PROLONGED = { limits: ["prolonged"] };

const spellCards = ({ messages }) => messages.filter(({ type }) => type === "usage");

onBothVersions("a long casting", (version) => {
  it("is paid for at once in combat, and has its card and concentration only when it is released", async () => {
    const { table, gm, player } = await setUp(wizard(9), { ...MANA, ...version });
    const combat = await gm.startCombat();
    // A level 2 spell cast at level 3 costs 5, a boost adds half, and prolonging it takes off a quarter.
    const { cost } = await player.cast("Flaming Sphere", { level: 3, boost: 1, ...PROLONGED });
    const paid = player.points();
    expect([cost, spellCards(table), player.actor.concentration.effects.size]).toEqual([7, [], 0]);

    for (let round = 0; round < 3; round++) await combat.nextRound();
    expect(await player.act("release")).toMatchObject({ refused: false });
    expect(spellCards(table)).toMatchObject([{ system: { scaling: 2 } }]);
    expect([player.points(), player.actor.concentration.effects.size, player.stats().slots]).toEqual([paid, 1, 14]);
  });

  it("keeps what was chosen in dnd5e's part of the dialog", async () => {
    const { gm, player } = await setUp(wizard(), { ...MANA, ...version });
    const combat = await gm.startCombat();
    await player.use("Mage Armor", { summons: { profile: "second" }, unslotted: { choices: PROLONGED } });
    for (let round = 0; round < 2; round++) await combat.nextRound();
    const used = [];
    player.client.Hooks.on(
      "dnd5e.postUseActivity",
      (_activity, { summons, create }) => void used.push({ summons, create }),
    );
    await player.act("release");
    expect(used).toEqual([{ summons: { profile: "second" }, create: false }]);
  });

  it("waits for nothing out of combat", async () => {
    const { table, player } = await setUp(wizard(), { ...MANA, ...version });
    await player.cast("Fireball", PROLONGED);
    expect(spellCards(table)).toHaveLength(1);
  });
});
