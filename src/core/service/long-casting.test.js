import { expect, it } from "vitest";
import { codeOf, wizardUnder } from "../../../test/unit/service/caster.js";
import { spellOf } from "../../../test/unit/service/memory-table.js";
import { castingOf, heldStatus, isOurCast } from "./queries";

async function casting(ruleset = "dmg-points", creature) {
  const caster = wizardUnder(ruleset, {}, creature);
  await caster.fight();
  const { card } = await caster.cast(3, {}, { time: "2 rounds" });
  return { ...caster, card, status: () => heldStatus(caster.player.read(caster.wizard), card) };
}

it("is paid for at once, counts down, and is released on the caster's turn after a prompt", async () => {
  const { table, wizard, player, card, status, points, nextRound } = await casting();
  expect([card.held, points(), wizard.statuses.casting]).toEqual([true, 22, 2]);
  await nextRound();
  expect([status(), wizard.statuses.casting, codeOf(await player.act(wizard, "release"))]).toEqual([
    "held",
    1,
    "stillCasting",
  ]);

  await nextRound();
  await nextRound();
  expect([status(), wizard.statuses.casting]).toEqual(["ready", 0]);
  expect(table.cards.slice(1)).toMatchObject([{ kind: "castingReady", name: "Spell 3", castKey: card.key }]);

  const released = await player.act(wizard, "release");
  expect(released).toMatchObject({ spellId: "Spell 3", card: { name: "Spell 3", boosts: { level: 3 } } });
  expect([status(), wizard.statuses.casting, points()]).toEqual(["released", undefined, 22]);
  expect(codeOf(await player.act(wizard, "release"))).toBe("notCasting");
  expect(codeOf(await player.undo(wizard, released.key))).toBe("rolled");
});

it("waits for the caster's turn in the last round", async () => {
  const { table, wizard, gm, status } = await casting();
  table.now += 120;
  await gm.runUpkeep(wizard);
  expect([status(), table.cards.length]).toEqual(["held", 1]);
});

it("is ready as soon as the combat ends", async () => {
  const { table, fight, status } = await casting();
  await fight(false);
  expect([status(), table.cards.at(-1).kind]).toEqual(["ready", "castingReady"]);
});

it("asks the GM after damage, who can rule it lost, and the player cannot undo their way out", async () => {
  const { table, wizard, gm, player, card, status, points } = await casting();
  wizard.creature.hp.value -= 6;
  await gm.runUpkeep(wizard);
  await gm.runUpkeep(wizard);
  expect(table.cards.slice(1)).toMatchObject([{ kind: "castingHurt", lines: [{ values: { count: 6 } }] }]);
  expect(castingOf(gm.read(wizard))).toMatchObject({ damaged: true });
  expect(codeOf(await player.act(wizard, "loseCasting"))).toBe("gmOnly");
  await gm.act(wizard, "loseCasting");
  expect([status(), codeOf(await player.undo(wizard, card.key)), points()]).toEqual(["lost", "undoTooLate", 22]);
});

it("is abandoned by another cast, after asking, and comes back if that is undone", async () => {
  const { table, wizard, player, cast, status, points } = await casting();
  table.answers.push(false);
  expect([codeOf(await cast(1)), status(), table.questions]).toEqual(["calledOff", "held", [{ code: "risk.abandon" }]]);
  const { key } = await cast(1);
  expect([status(), points(), wizard.statuses.casting]).toEqual(["abandoned", 20, undefined]);
  await player.undo(wizard, key);
  expect(status()).toBe("held");
});

it("makes even a free cantrip ours, so that it asks too", async () => {
  const { wizard, gm, player } = await casting("dmg-points", { edition: "5e" });
  expect(isOurCast(player.read(wizard), spellOf(0))).toBe(true);
  await gm.act(wizard, "release");
  expect(isOurCast(player.read(wizard), spellOf(0))).toBe(false);
});

it("holds nothing out of combat", async () => {
  const { table, wizard, cast } = wizardUnder("dmg-points");
  const { card } = await cast(3, {}, { time: "2 turns" });
  await cast(1);
  expect([card.held, wizard.statuses.casting, table.questions]).toEqual([undefined, undefined, []]);
});
