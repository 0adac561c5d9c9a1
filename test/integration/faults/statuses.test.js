import { describe, expect, it } from "vitest";
import { setUpCaster } from "../../support/node.js";
import { openTable } from "../../table/node.js";

const FATIGUE = "unslotted-fatigue";

describe.each([13, 14])("on dnd5e under v%i", (generation) => {
  const setUp = (options) => setUpCaster({ system: "dnd5e", generation, ruleset: "mana", spells: [1, 3], options });

  it("fatigue has no hold on a caster once the module is off", async () => {
    const { table, uuid, player } = await setUp();
    const armour = ({ system }) => system.attributes.ac.value;
    const fresh = armour(player.actor);
    await player.cast("Spell 3");
    expect([armour(player.actor), player.actor.statuses.has(FATIGUE)]).toEqual([fresh - 1, true]);

    const without = await openTable({ system: "dnd5e", generation, saved: table.save(), module: false });
    const actor = (await without.join("player")).actor(uuid);
    expect([armour(actor), actor.statuses.has(FATIGUE)]).toEqual([fresh, false]);
  });

  it("the GM's click in the token HUD gives fatigue and lifts it, and a player's does nothing", async () => {
    const { gm, player } = await setUp();
    const seen = [];
    for (const user of [gm, player, gm]) {
      await user.settled(user.actor.toggleStatusEffect(FATIGUE));
      seen.push([gm.read().fatigue, gm.actor.effects.map(({ type }) => type)]);
    }
    expect(seen).toEqual([
      ["light", ["base"]],
      ["light", ["base"]],
      ["none", []],
    ]);
  });
});

describe("Remove Statuses", () => {
  async function removeStatuses(gm) {
    await gm.client.answer(true);
    await gm.openMenu("uninstall");
    await gm.table.settle();
  }

  it("keeps them off through a change of the rules and a reload, until the caster casts again", async () => {
    const { gm, player, join } = await setUpCaster({ ruleset: "mana", spells: [1], dom: true });
    await player.cast("Spell 1");
    await removeStatuses(gm);
    await gm.configure({ options: { poolName: "Vis" } });
    await gm.client.disconnect();
    await (await join("gm")).advance(600);
    expect(player.actor.effects.size).toBe(0);
    await player.cast("Spell 1");
    expect(player.actor.statuses.has(FATIGUE)).toBe(true);
  });

  it("leaves the dead dead, as a change to slots does, until the GM takes Dead off", async () => {
    const { gm, player } = await setUpCaster({ ruleset: "mana", spells: [3], dom: true });
    await player.cast("Spell 3");
    await player.cast("Spell 3", {}, 1);
    await removeStatuses(gm);
    await gm.configure({ ruleset: "slots" });
    expect([...player.actor.statuses]).toEqual(["dead"]);

    await gm.settled(gm.actor.toggleStatusEffect("dead"));
    await gm.configure({ ruleset: "mana" });
    expect([player.read().dead, player.actor.statuses.has("dead")]).toEqual([false, false]);
  });
});

it("a part that fails at start-up leaves the others running, and the GM is told which", async () => {
  const script = `() => Hooks.once("i18nInit", () => void Object.freeze(CONFIG.statusEffects))`;
  const { table, gm, player } = await setUpCaster({ modules: [{ id: "freezer", script }], spells: [3] });
  await table.takeProblems();
  expect(await gm.warnings()).toEqual([expect.stringContaining("registerStatus")]);
  expect(await player.warnings()).toEqual([]);
  await player.cast("Spell 3");
  expect(player.actor.getRollData().unslotted.value).toBe(22);
});

it("the level dice of a whole party make one card", async () => {
  const { table, gm, addCaster } = await setUpCaster();
  await addCaster();
  await addCaster();
  await gm.configure({ ruleset: "mana" });
  expect(table.messages.map(({ flags }) => flags.unslotted.cards.map(({ kind }) => kind))).toEqual([
    Array(3).fill("levelUp"),
  ]);
});
