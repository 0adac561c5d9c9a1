import { describe, expect, it } from "vitest";
import { cleric, wizard } from "../../table/systems/dnd5e/samples.js";
import { character } from "../../table/systems/dnd5e/samples/casters.js";
import { feature } from "../../table/systems/dnd5e/samples/features.js";
import { buttonOf, onBothVersions, setUp, undoLatest } from "./dnd5e.js";

const POINTS = { ruleset: "spell-points", dom: true };
const choosing = (choices, usage) => ({ unslotted: { choices }, ...usage });

/** Presses the roll dialog's button, and gives the formula that was rolled. */
async function roll({ client, click }) {
  await click('dialog [data-action="normal"]');
  return client.game.messages.contents.findLast(({ rolls }) => rolls.length).rolls[0].formula;
}

function dcOnCard(user) {
  const { system, content } = user.client.game.messages.contents.findLast(({ type }) => type === "usage");
  return Number(system.buttons?.[0].dataset.dc ?? /data-dc="(\d+)"/.exec(content)[1]);
}

async function damageFromCard(hands) {
  await hands.click(buttonOf(hands, "rollDamage") ?? buttonOf(hands, "rollHealing"));
  return roll(hands);
}

onBothVersions("a boost", (version) => {
  const POINTS = { ruleset: "spell-points", dom: true, ...version };

  it("raises the DC on the card, upcast or not, and not on the next cast", async () => {
    const { player } = await setUp(character({ classes: { wizard: 7 }, spells: ["Fireball"] }), POINTS);
    const dcs = [];
    for (const usage of [
      choosing({ extra: ["save"] }),
      choosing({ extra: ["save"] }, { spell: { slot: "spell4" } }),
      {},
    ]) {
      await player.use("Fireball", usage);
      dcs.push(dcOnCard(player));
    }
    expect(dcs).toEqual([16, 16, 14]);
  });

  it("adds scaling and damage per die to a roll made later from the card, on any client", async () => {
    const { gm, player } = await setUp(wizard, POINTS);
    await player.use("Fireball", choosing({ boost: 2, extra: ["damage"] }));
    expect(await damageFromCard(gm)).toBe("10d6 + 10");
    await player.use("Fireball");
    expect(await damageFromCard(player)).toBe("8d6");
  });

  it("cannot be undone by the player once its damage has been seen", async () => {
    const { player } = await setUp(wizard, POINTS);
    await player.use("Fireball", choosing({ extra: ["damage"] }));
    await damageFromCard(player);
    expect(await undoLatest(player)).toMatchObject({ code: "rolled" });
  });

  it("reaches the roll that follows the cast by itself", async () => {
    const { player } = await setUp(wizard, POINTS);
    await player.use("Magic Missile", choosing({ extra: ["damage"] }, { subsequentActions: true }));
    expect(await roll(player)).toBe("1d4 + 1 + 1");
  });

  it("scales healing", async () => {
    const { player } = await setUp(cleric, POINTS);
    await player.use("Cure Wounds", choosing({ boost: 1 }, { subsequentActions: true }));
    expect(await roll(player)).toBe("4d8 + 3");
  });

  it("reaches the DC and the damage of a follow-up, until the spell is cast plainly", async () => {
    const { player } = await setUp(wizard, POINTS);
    const followUp = async () => {
      await player.use("Flaming Sphere", {}, 1);
      return [dcOnCard(player), await damageFromCard(player)];
    };
    await player.use("Flaming Sphere", choosing({ extra: ["save", "damage"] }));
    expect(await followUp()).toEqual([17, "2d6 + 2"]);
    await player.use("Flaming Sphere");
    expect(await followUp()).toEqual([15, "2d6"]);
  });
});

describe("defence", () => {
  const FIELD = 'dialog [name="unslottedDefence"]';

  async function openSave({ table, player }, method = "rollSavingThrow") {
    void player.actor[method]({ ability: "dex" });
    await table.settle();
  }

  it("adds the points to the save and charges them, up to the caster's level", async () => {
    const users = await setUp(wizard, POINTS);
    const { player } = users;
    await openSave(users);
    await player.fill(FIELD, player.find(FIELD).max);
    expect(player.client.document.querySelectorAll(FIELD)).toHaveLength(1);
    await player.client.dice(10);
    await roll(player);
    const save = player.client.game.messages.find(({ rolls }) => rolls.length);
    expect([save.rolls[0].total, player.read().max - player.points()]).toEqual([10 + 2 + 5, 5]);
  });

  it("cannot be undone by the player once the save has been seen", async () => {
    const users = await setUp(wizard, POINTS);
    await openSave(users);
    await users.player.fill(FIELD, 4);
    await roll(users.player);
    expect(await undoLatest(users.player)).toMatchObject({ refused: true });
    expect(users.player.read().max - users.player.points()).toBe(4);
  });

  it("is as private as its save", async () => {
    const { table, player } = await setUp(wizard, POINTS);
    await player.settled(void player.actor.rollSavingThrow({ ability: "dex" }, {}, { rollMode: "gm" }));
    await player.fill(FIELD, 2);
    await roll(player);
    expect(table.messages.map(({ whisper }) => whisper.length > 0)).toEqual([true, true]);
  });

  it("costs nothing when the dialog is closed", async () => {
    const users = await setUp(wizard, POINTS);
    await openSave(users);
    await users.player.fill(FIELD, 3);
    await users.player.click('dialog [data-action="close"]');
    expect(users.table.counts).toEqual({ writes: 0, messages: 0 });
  });

  it.each([
    ["on a concentration save", POINTS, "rollConcentration"],
    ["under another ruleset", { dom: true }, undefined],
  ])("is not offered %s", async (_, world, method) => {
    const users = await setUp(wizard, world);
    await openSave(users, method);
    expect([Boolean(users.player.find("dialog")), users.player.find(FIELD)]).toEqual([true, null]);
  });
});

it("an attack does not count towards the wait after a hurried spell", async () => {
  const { table, gm, player } = await setUp(
    character({ classes: { wizard: 5 }, spells: ["Find Familiar", "Fire Bolt"] }),
    POINTS,
  );
  await player.cast("Find Familiar", { speed: 1 });
  await player.activity("Fire Bolt").rollAttack({}, { configure: false });
  await table.settle();
  await gm.client.game.time.advance(6);
  await table.settle();
  expect(player.read().wait).toBe(1);
});

it("weapon mastery reaches a weapon's attack and damage", async () => {
  const dice = { number: 1, denomination: 8, types: ["slashing"] };
  const sword = feature("Longsword", "", [{ type: "attack", damage: { parts: [dice] } }], "weapon");
  const mastery = { format: 1, weapons: [{ name: "Long sword", slots: 3, origin: "current" }] };
  const data = { ...character({ classes: { fighter: 5 }, items: [sword] }), flags: { unslotted: { mastery } } };
  const totals = [];
  for (const weaponMastery of [false, true]) {
    const { player } = await setUp(data, { options: { weaponMastery } });
    await player.client.dice(10, 4);
    const [hit] = await player.activity("Longsword").rollAttack({}, { configure: false });
    const [damage] = await player.activity("Longsword").rollDamage({}, { configure: false });
    totals.push([hit.total, damage.total]);
  }
  // Three slots make a fighter a Master.
  expect([totals[1][0] - totals[0][0], totals[1][1] - totals[0][1]]).toEqual([2, 3]);
});
