import { expect, it } from "vitest";
import { setUpCaster, textOf } from "../../support/node.js";

const buttonsOn = (card) => [...card.querySelectorAll(".unslotted-card button")].map(textOf);
const bannerOn = (card) => textOf(card.querySelector(".unslotted-banner"));

async function startLongCasting() {
  const spells = [{ level: 1, time: "2 rounds", notes: { formula: "1d4 + 100" } }];
  const setUp = await setUpCaster({ dom: true, ruleset: "mana", options: { fatigue: false }, spells });
  const combat = await setUp.gm.startCombat();
  await setUp.player.cast("Spell 1");
  return { ...setUp, combat };
}

it("offers a breath and an undo while it is the newest, and is struck through for everyone", async () => {
  const { gm, player } = await setUpCaster({ dom: true, ruleset: "mana", spells: [1] });
  await player.cast("Spell 1");
  expect(buttonsOn(player.cards()[0])).toEqual(["Catch my breath (1 round)", "Undo"]);
  await player.client.dice(20);
  await player.click("[data-name=catchBreath]");
  expect([player, gm].map((user) => buttonsOn(user.cards()[0]))).toEqual([[], ["Undo"]]);
  await gm.click("[data-unslotted-action=undo]");
  expect([player.cards()[0].matches(".unslotted-undone"), player.pool()]).toEqual([true, "36/36"]);
});

it("holds a long casting back, counts it down, and releases it", async () => {
  const { player, combat } = await startLongCasting();
  const first = () => player.cards()[0];
  expect(bannerOn(first())).toBe("Casting… 2 rounds to go");
  expect(first().querySelector(".dice-roll")).toBeNull();
  await combat.nextRound();
  expect(bannerOn(first())).toBe("Casting… 1 round to go");
  await combat.nextRound();
  expect(bannerOn(player.cards().at(-1))).toBe("Ready to release");
  await player.click(player.cards().at(-1).querySelector("[data-name=release]"));
  expect([bannerOn(first()), player.find("[data-name=release]")]).toEqual(["Released", null]);
  expect(player.cards().at(-1).querySelector(".dice-roll")).not.toBeNull();
});

it("lets only the GM rule a casting lost, after damage", async () => {
  const { gm, player } = await startLongCasting();
  expect(gm.find("[data-name=loseCasting]")).toBeNull();
  await gm.set({ hp: gm.stats().hp - 1 });
  expect(player.find("[data-name=loseCasting]")).toBeNull();
  await gm.click("[data-name=loseCasting]");
  expect(bannerOn(player.cards()[0])).toBe("Spell lost");
});

it("shows a table's result as text", async () => {
  const { gm, player } = await setUpCaster({ dom: true, spells: [1] });
  const results = [{ range: [1, 1], description: "Frogs &lt;b&gt;rain&lt;/b&gt;." }];
  const data = { name: "Mishaps", formula: "1d1", results };
  const table = await gm.run(async (_actor, data) => (await globalThis.RollTable.create(data)).uuid, data);
  await gm.configure({ customRules: [{ name: "Surge", then: [{ table }] }] });
  await player.cast("Spell 1");
  expect(textOf(player.find(".unslotted-table-draw"))).toMatch(/^Mishaps ?Frogs <b>rain<\/b>\.$/);
});
