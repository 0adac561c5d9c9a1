import { describe, expect, it } from "vitest";
import { setUpCaster } from "../../support/node.js";

describe.each([
  ["plain", 13],
  ["dnd5e", 14],
])("on %s under v%i", (system, generation) => {
  const rolls = { 2: 8, 3: 8, 4: 8, 5: 8 };
  const setUp = (more) => setUpCaster({ system, generation, ruleset: "mana", spells: [3], ...more });

  it("five unlinked tokens start full, with their actor's level dice and no card", async () => {
    const { table, uuid, gm } = await setUp({ rolls });
    await gm.cast("Spell 3");
    const messages = table.messages.length;
    const states = [];
    for (let count = 0; count < 5; count++) {
      const token = gm.with(await table.addToken(uuid, { actorLink: false }));
      states.push([token.pool(), token.actor.effects.size]);
    }
    expect([states, table.messages.length]).toEqual([Array(5).fill(["36/36", 0]), messages]);
  });

  it("an unlinked token is untouched when its actor dies casting", async () => {
    const { table, uuid, gm } = await setUp({ options: { mortal: "death" } });
    const token = gm.with(await table.addToken(uuid, { actorLink: false }));
    const { hp } = token.stats();
    await gm.cast("Spell 3");
    await gm.cast("Spell 3", {}, 1);
    expect([gm.read().dead, gm.stats().hp]).toEqual([true, 0]);
    expect([token.read().dead, token.stats().hp, [...token.actor.statuses]]).toEqual([false, hp, []]);
  });

  it("unlinking and linking a token neither refills nor charges", async () => {
    const { table, uuid, gm } = await setUp({ rolls, options: { fatigue: false } });
    await gm.act("set", { amount: 10 });
    await table.addToken(uuid, { actorLink: true });
    const [token] = gm.client.game.scenes.viewed.tokens.contents;
    const link = async (actorLink) => {
      await gm.settled(token.update({ actorLink }));
      return gm.with(token.actor.uuid);
    };

    const unlinked = await link(false);
    expect(unlinked.pool()).toBe("10/36");
    await unlinked.cast("Spell 3");
    expect([unlinked.pool(), gm.pool()]).toEqual(["5/36", "10/36"]);
    const pools = [];
    for (const actorLink of [true, false, true]) pools.push((await link(actorLink)).pool());
    expect(pools).toEqual(["5/36", "5/36", "5/36"]);
  });

  it("two clients that set a pool at once leave it at that", async () => {
    const { table, gm, player } = await setUp({ ruleset: "dmg-points" });
    await Promise.all([gm, player].map(({ api, actor }) => api.act(actor, "set", { amount: 10 })));
    await table.settle();
    expect([gm.pool(), player.pool()]).toEqual(["10/27", "10/27"]);
  });
});

it("every client hears of a write straight to a token's delta", async () => {
  const { table, uuid, gm, player } = await setUpCaster({ system: "dnd5e", generation: 14, spells: [3] });
  const token = await table.addToken(uuid, { actorLink: false });
  const heard = [];
  player.client.Hooks.on("unslotted.change", (actor) => heard.push(actor?.uuid));
  await gm.with(token).castFromSheet("Spell 3");
  expect(heard).toContain(token);
});

it("points typed into a pool that is in debt show", async () => {
  const { gm, player } = await setUpCaster();
  await gm.act("set", { amount: 2 });
  await gm.configure({ options: { maxFormula: "15" } });
  await player.settled(player.actor.modifyTokenAttribute("unslotted.pool", 5, true));
  expect(player.pool()).toBe("5/15");
});
