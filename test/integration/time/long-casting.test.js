import { describe, expect, it } from "vitest";
import { setUpCaster } from "../../support/node.js";

const icons = ({ actor }) => actor.temporaryEffects.map(({ img }) => img.split("/").at(-1));
const cards = ({ table }) => table.messages.map(({ flags }) => flags.unslotted?.card?.kind);

describe.each(["plain", "ose", "ars", "dnd5e"])("a long casting on %s", (system) => {
  /** Mana's prolonged limitation makes a level 2 spell of 2 segments, or of one action, take 2 rounds. */
  async function casting() {
    const spells = [{ level: 2, ...(system === "dnd5e" ? { time: "1 action" } : { notes: { time: "2" } }) }];
    const set = await setUpCaster({ system, generation: 14, ruleset: "mana", options: { fatigue: false }, spells });
    const combat = await set.gm.startCombat();
    expect(await set.player.cast("Spell 2", { limits: ["prolonged"] })).toMatchObject({ held: true });
    return { ...set, combat };
  }

  it("counts down on the token, prompts its owner and the GM, and is released at no further cost", async () => {
    const { table, gm, player, combat } = await casting();
    const paid = player.points();
    const seen = [icons(gm)];
    for (let round = 0; round < 2; round++) {
      await combat.nextRound();
      seen.push(icons(gm));
    }
    expect(seen).toEqual([["casting-2.svg"], ["casting-1.svg"], ["casting-0.svg"]]);
    expect(table.messages.at(-1).whisper).toEqual(expect.arrayContaining([gm.client.userId, player.client.userId]));

    expect(await player.act("release")).toMatchObject({ refused: false });
    expect([cards(gm), icons(gm), player.points()]).toEqual([["cast", "castingReady", "release"], [], paid]);
  });

  it("asks the GM after damage, who rules it lost by taking the status off", async () => {
    const { gm, player } = await casting();
    await gm.set({ hp: gm.stats().hp - 3 });
    await gm.settled(gm.actor.temporaryEffects[0].delete());
    expect([cards(gm), icons(gm), player.read().casting]).toEqual([
      ["cast", "castingHurt", "loseCasting"],
      [],
      undefined,
    ]);
  });
});
