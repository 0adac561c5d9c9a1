import { describe, expect, it } from "vitest";
import { openTable } from "../node.js";

const HERO = { name: "Hero", type: "character", items: [{ name: "Sleep", type: "spell" }] };

async function seat(options) {
  const table = await openTable({ module: false, ...options });
  const uuid = await table.addActor(HERO, { owner: "player" });
  return { table, uuid, gm: await table.join("gm"), player: await table.join("player") };
}

describe("writes", () => {
  it("merges concurrent writes to different keys, and lets the last write to one key win", async () => {
    const { table, uuid, gm, player } = await seat();
    await Promise.all([
      gm.actor(uuid).update({ "flags.world": { a: 1, shared: "gm" } }),
      player.actor(uuid).update({ "flags.world": { b: 2, shared: "player" } }),
    ]);
    await table.settle();
    for (const client of [gm, player]) expect(client.actor(uuid).flags.world).toEqual({ a: 1, b: 2, shared: "player" });
    expect(table.counts).toEqual({ writes: 2, messages: 0 });
  });

  it("sends nothing for an update that changes nothing or is vetoed, and never awaits a hook", async () => {
    const { table, uuid, gm } = await seat();
    expect(await gm.actor(uuid).update({ name: "Hero" })).toBeUndefined();
    gm.Hooks.once("preUpdateActor", () => false);
    expect(await gm.actor(uuid).update({ name: "Vetoed" })).toBeUndefined();
    expect(table.counts.writes).toBe(0);
    gm.Hooks.once("preUpdateActor", async () => false);
    expect((await gm.actor(uuid).update({ name: "Too late" })).name).toBe("Too late");
  });

  it("refuses a user who does not own the actor", async () => {
    const { table, uuid } = await seat();
    const stranger = await table.join("player2");
    await expect(stranger.actor(uuid).items.contents[0].update({ name: "Mine" })).rejects.toThrow("lacks permission");
    await expect(stranger.game.time.advance(60)).rejects.toThrow("lacks permission");
  });

  it("holds one client's traffic while others go on", async () => {
    const { table, uuid, gm, player } = await seat();
    table.network.hold(player);
    await gm.run((uuid) => void fromUuidSync(uuid).update({ name: "Renamed" }), uuid);
    expect([gm.actor(uuid).name, player.actor(uuid).name]).toEqual(["Renamed", "Hero"]);
    table.network.release();
    await table.settle();
    expect(player.actor(uuid).name).toBe("Renamed");
  });

  it("refuses a second effect with the same fixed id", async () => {
    const { uuid, gm, player } = await seat();
    const create = (client) =>
      client
        .actor(uuid)
        .createEmbeddedDocuments("ActiveEffect", [{ _id: "fixed00000000000", name: "Tired" }], { keepId: true });
    const results = await Promise.allSettled([create(gm), create(player)]);
    expect(results.map(({ status }) => status)).toEqual(["fulfilled", "rejected"]);
  });
});

describe("an unlinked token", () => {
  it("inherits live what it has not overridden", async () => {
    const { table, uuid, gm, player } = await seat();
    const token = await table.addToken(uuid, { actorLink: false });
    await gm.actor(token).update({ "system.hp.value": 3, "flags.world.own": true });
    await gm.actor(uuid).update({ "system.hp": { value: 9, max: 30 }, "flags.world.base": true });
    await table.settle();
    expect(player.actor(token).system.hp).toEqual({ value: 3, max: 30 });
    expect(player.actor(token).flags.world).toEqual({ base: true, own: true });
    expect(player.actor(uuid).flags.world).toEqual({ base: true });
  });

  it("changes and deletes an inherited item without touching the base actor's", async () => {
    const { table, uuid, gm } = await seat();
    const token = await table.addToken(uuid, { actorLink: false });
    const spell = await gm.actor(token).items.getName("Sleep").update({ "system.level": 4 });
    expect(spell.system.level).toBe(4);
    await spell.delete();
    expect(gm.actor(token).items.size).toBe(0);
    expect(gm.actor(uuid).items.getName("Sleep").system.level).toBe(1);
  });
});

describe("v13 and v14", () => {
  const deleteKeys = async (uuid) => {
    const actor = fromUuidSync(uuid);
    await actor.update({ "flags.world": { a: 1, b: 2, c: 3 } });
    await actor.update({ "flags.world.-=a": null });
    if (globalThis._del) await actor.update({ "flags.world.b": globalThis._del });
    return actor.flags.world;
  };

  it("deletes keys each in its own way, and v14 objects to the old way", async () => {
    const v13 = await seat();
    expect(await v13.gm.run(deleteKeys, v13.uuid)).toEqual({ b: 2, c: 3 });
    const v14 = await seat({ generation: 14 });
    expect(await v14.gm.run(deleteKeys, v14.uuid)).toEqual({ c: 3 });
    expect(await v14.table.takeProblems()).toMatchObject([{ kind: "deprecation" }]);
  });

  it.each([
    [13, { changes: [{ key: "system.ac", mode: 2, value: "3" }] }],
    [14, { system: { changes: [{ key: "system.ac", type: "add", value: 3 }] } }],
  ])("applies an item's effect to prepared data only, on v%i", async (generation, changes) => {
    const { uuid, gm } = await seat({ generation });
    const actor = gm.actor(uuid);
    await actor.items.getName("Sleep").createEmbeddedDocuments("ActiveEffect", [{ name: "Slow", ...changes }]);
    expect([actor.system.ac, actor._source.system.ac]).toEqual([13, 10]);
  });

  it("lets code probe for v14's names, but not for invented ones", async () => {
    const { table, gm } = await seat();
    expect(gm.globals.foundry.data.operators).toBeUndefined();
    expect(() => gm.globals.foundry.utils.invented).toThrow("not part of the stand-in");
    expect(await table.takeProblems()).toHaveLength(1);
  });
});

describe("chat and combat", () => {
  it("shows a blind roll's author that it was made, but not its content", async () => {
    const { gm, player } = await seat({ dom: true });
    await player.dice(17);
    await player.run(() => new Roll("1d20").toMessage({}, { rollMode: "blindroll" }));
    const totals = [gm, player].map((client) => client.document.querySelector(".dice-total").textContent);
    expect(totals).toEqual(["17", "?"]);
  });

  it("moves the clock when a player ends the round", async () => {
    const { table, uuid, gm, player } = await seat();
    await gm.run(async (uuid) => {
      const combat = await Combat.create({ active: true, combatants: [{ actorId: fromUuidSync(uuid).id }] });
      await combat.startCombat();
    }, uuid);
    const rounds = [];
    gm.Hooks.on("combatTurnChange", (combat, prior, current) => rounds.push([prior.round, current.round]));
    await player.game.combat.nextTurn();
    await table.settle();
    expect([gm.game.time.worldTime, rounds]).toEqual([60, [[1, 2]]]);
  });
});
