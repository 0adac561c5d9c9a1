import { describe, expect, it } from "vitest";
import { setUpCaster } from "../../support/node.js";

const BAR = { bar2: { attribute: "unslotted.pool" } };

const drawnBar = ({ client }) => client.globals.canvas.tokens.placeables[0].drawnBars.bar2;

describe.each([13, 14])("on Foundry %i, a pool's bar", (generation) => {
  /** A level 5 wizard has 36 mana, and regains 8 in an hour's sleep. */
  async function wizard(token) {
    const set = await setUpCaster({ generation, ruleset: "mana", options: { fatigue: false }, spells: [2] });
    const uuid = await set.table.addToken(set.uuid, { ...BAR, ...token });
    return { ...set, gm: set.gm.with(uuid), player: set.player.with(uuid) };
  }

  it.each([true, false])("follows a cast (linked: %s), and is there after a reload", async (actorLink) => {
    const { player, join } = await wizard({ actorLink });
    await player.cast("Spell 2");
    expect(drawnBar(player)).toEqual({ value: 33, max: 36 });
    expect(drawnBar(await join("player"))).toEqual({ value: 33, max: 36 });
  });

  it("follows the clock, and is not redrawn by a tick that changes nothing", async () => {
    const { gm, player } = await wizard();
    await gm.act("set", { amount: 0 });
    await gm.act("activity", { target: "sleeping" });
    await gm.advance(3600);
    expect(drawnBar(player)).toEqual({ value: 8, max: 36 });

    let redraws = 0;
    player.client.Hooks.on("refreshToken", () => redraws++);
    await gm.advance(1);
    expect(redraws).toBe(0);
  });

  it("follows the rules, and goes when there is no pool", async () => {
    const { gm, player } = await wizard();
    await gm.configure({ ruleset: "dmg-points" });
    expect(drawnBar(player)).toEqual({ value: 27, max: 27 });
    await gm.configure({ ruleset: "slots" });
    expect(drawnBar(player)).toBeNull();
  });
});
