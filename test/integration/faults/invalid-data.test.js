import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { openTable } from "../../table/node.js";
import { controlsOf, setUpCaster } from "../../support/node.js";
import { COST, ourFlags, POOL, spellOfLevel, spells } from "./wizard.js";

/** A world saved by version 1.0.0. Every later version must open it, so it is never made again. */
const FORMAT_1 = JSON.parse(readFileSync(new URL("format-1-world.json", import.meta.url), "utf8"));

async function openSaved(options) {
  const table = await openTable({ saved: FORMAT_1, ...options });
  const gm = controlsOf(await table.join("gm"));
  return { table, gm, uuidOf: (name) => gm.client.game.actors.getName(name).uuid };
}

describe.each([13, 14])("a world saved in format 1, on v%i", (generation) => {
  it("opens with every caster as they were, and no complaint", async () => {
    const { gm, uuidOf } = await openSaved({ generation, dom: true });
    const state = (name) => gm.with(uuidOf(name)).read();
    // 4 + 4 rolls of 5, and half as much school mana. One spell of level 3, of another school.
    expect(state("Mana")).toMatchObject({ points: 19, max: 24, schoolPoints: 12, fatigue: "heavy" });
    // 4 + 6 + 6 + 6 + 8, and 1 a level for Intelligence. One spell of level 2, hurried by 2.
    expect(state("Spell Points")).toMatchObject({ points: 31, max: 35, wait: 2 });
    // A failed check on the hard band.
    expect(state("Mana Checks")).toMatchObject({ open: [1, 2] });
    // A pool of 500 by formula, less 160 single points, less a spell with its own price of 9. One more was undone.
    expect(state("DMG Points")).toMatchObject({ points: 331, max: 500, poolName: "Vis" });
    expect(gm.with(gm.client.game.scenes.active.tokens.contents[0].actor.uuid).points()).toBe(500 - COST[2]);

    expect(await gm.client.notifications()).toEqual([]);
    expect(gm.client.document.querySelectorAll(".unslotted-card .unslotted-outcome p").length).toBeGreaterThan(4);
  });

  it("can be played on", async () => {
    const { gm, uuidOf } = await openSaved({ generation });
    await gm.api.undo(gm.with(uuidOf("Mana")).actor);
    await gm.with(uuidOf("DMG Points")).cast(spellOfLevel(1));
    expect(gm.with(uuidOf("Mana")).read()).toMatchObject({ points: 24, fatigue: "none" });
    expect(gm.with(uuidOf("DMG Points")).points()).toBe(331 - COST[1]);
  });
});

/** Copies of some data, each with one field holding what it cannot. Of many entries alike, the first few stand for all. */
function* damagedCopies(data, path = []) {
  for (const wrong of [[[null]], null, typeof data === "string" ? 7.5 : "?"]) yield { path, damaged: wrong };
  if (typeof data !== "object") return;
  for (const [key, value] of Object.entries(data).slice(0, path.at(-1) === "entries" ? 4 : Infinity))
    for (const copy of damagedCopies(value, [...path, key]))
      yield { ...copy, damaged: Object.assign(structuredClone(data), { [key]: copy.damaged }) };
}

const NAMES_DAMAGE = /damaged at “\w|newer version|cannot be read/;

describe("damaged data", () => {
  it.each(["Mana", "Spell Points", "Mana Checks", "DMG Points"])(
    "in any field of the %s caster refuses the cast with a message, and is left as it is",
    async (name) => {
      const { table, gm, uuidOf } = await openSaved();
      const uuid = uuidOf(name);
      const missed = [];
      for (const { path, damaged } of damagedCopies(ourFlags(table, uuid))) {
        await gm.with(uuid).actor.update({ "flags.==unslotted": damaged });
        const { reason = "not refused" } = await gm.with(uuid).cast(spellOfLevel(1));
        await gm.api.rest(gm.with(uuid).actor, "long");
        await table.settle();
        if (!NAMES_DAMAGE.test(reason)) missed.push(`${path.join(".")}: ${reason}`);
        else expect(ourFlags(table, uuid), path.join(".")).toEqual(damaged);
      }
      expect(missed).toEqual([]);
    },
  );

  it("in any field of the house rules tells the GM, refuses casts, and is left as it is", async () => {
    for (const { path, damaged } of damagedCopies(FORMAT_1.settings["unslotted.rules"])) {
      const { table, gm, uuidOf } = await openSaved({ settings: { "unslotted.rules": damaged } });
      const told = (await gm.client.notifications()).map(({ message }) => message);
      expect(told, path.join(".")).toEqual([expect.stringMatching(NAMES_DAMAGE)]);
      expect(await gm.with(uuidOf("DMG Points")).cast(spellOfLevel(1))).toMatchObject({ refused: true });
      expect(table.log).toEqual([]);
      await table.close();
    }
  });

  it("in any field of a spell's notes refuses that spell and no other", async () => {
    const { gm, uuidOf } = await openSaved();
    const uuid = uuidOf("DMG Points");
    const item = gm.with(uuid).actor.items.getName(spellOfLevel(3));
    for (const { path, damaged } of damagedCopies(item.toObject().flags.unslotted)) {
      await item.update({ "flags.==unslotted": damaged });
      expect((await gm.with(uuid).cast(spellOfLevel(3))).reason, path.join(".")).toMatch(NAMES_DAMAGE);
    }
    expect(await gm.with(uuid).cast(spellOfLevel(1))).toMatchObject({ cost: COST[1] });
  });

  it("in any field of a card breaks no chat log", async () => {
    const { table, gm } = await openSaved({ dom: true });
    const message = gm.client.game.messages.find(({ flags }) => flags.unslotted.card.kind === "cast");
    for (const { damaged } of damagedCopies(message.toObject().flags.unslotted)) {
      await message.update({ "flags.==unslotted": damaged });
      await table.settle();
      expect(gm.client.document.querySelectorAll(".chat-message")).toHaveLength(gm.client.game.messages.size);
    }
  });
});

describe.each(["plain", "ars", "ose", "dnd5e"])("on %s", (system) => {
  it.each([
    ["damaged", { entries: "?" }, "damaged at “ledger.entries”"],
    ["newer", { format: 3, events: [] }, "newer version"],
  ])(
    "a %s ledger stops that actor alone, spends no slot, and only the GM's reset clears it",
    async (_, ledger, cause) => {
      const { table, gm, player, uuid, addCaster } = await setUpCaster({ spells, system, dom: true });
      const { uuid: other } = await addCaster({ spells });
      await gm.actor.update({ "flags.unslotted.ledger": ledger });
      await table.settle();
      const before = table.source(uuid);

      expect((await player.cast(spellOfLevel(1))).reason).toContain(cause);
      expect(await player.with(other).cast(spellOfLevel(1))).toMatchObject({ cost: COST[1] });
      await gm.api.passTime({ hours: 8, activity: "sleeping", actors: [gm.actor] });
      expect(table.source(uuid)).toEqual(before);

      for (const client of [gm, player]) await client.api.open(client.actor);
      await table.settle();
      expect(player.find('[role="alert"]').textContent).toContain(cause);
      expect(player.find('[data-unslotted-action="reset"]')).toBeNull();
      await gm.client.answer(true);
      gm.find('[data-unslotted-action="reset"]').click();
      await table.settle();
      expect(player.points()).toBe(POOL);
    },
  );
});
