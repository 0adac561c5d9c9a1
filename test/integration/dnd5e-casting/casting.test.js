import { describe, expect, it } from "vitest";
import { mage, paladin, sorcerer, wizard } from "../../table/systems/dnd5e/samples.js";
import { character, classItem } from "../../table/systems/dnd5e/samples/casters.js";
import { spell } from "../../table/systems/dnd5e/samples/spells.js";
import { RULESETS } from "../../support/node.js";
import { setUp, usesOf } from "./dnd5e.js";

// Under DMG Points a level 5 wizard has 27 points, and spell levels 1, 2, 3 and 6 cost 2, 3, 5 and 9.

describe("the cost of a cast in round trips", () => {
  it("is one write and one message with slots", async () => {
    const { table, player } = await setUp(paladin, { ruleset: "mana-check" });
    await player.use("Cure Wounds");
    expect(table.counts).toEqual({ writes: 1, messages: 1 });
    expect(player.stats().slots).toBe(5);
  });

  it.each(RULESETS.flatMap((ruleset) => [13, 14].map((generation) => [ruleset, generation])))(
    "is the same under %s on v%i, and no slot is spent",
    async (ruleset, generation) => {
      const { table, player } = await setUp(wizard, {
        ruleset,
        generation,
        options: ruleset === "mana" ? { fatigue: false } : {},
      });
      await player.use("Fireball");
      expect(table.counts).toEqual({ writes: 1, messages: 1 });
      expect(player.stats().slots).toBe(9);
    },
  );
});

describe("a cast with the dialog skipped", () => {
  it("pays for the level used, and scales as a slot of that level would", async () => {
    const { table, player } = await setUp(wizard);
    await player.use("Magic Missile", { spell: { slot: "spell3" } });
    expect(player.points()).toBe(22);
    expect(table.messages.at(-1).system).toMatchObject({ scaling: 2 });
  });

  it("needs no slots left", async () => {
    const { player } = await setUp(wizard);
    await player.update({ "system.spells.spell3.value": 0 });
    await player.use("Fireball");
    expect(player.points()).toBe(22);
  });

  it("cannot overdraw when two start together", async () => {
    const { table, gm, player } = await setUp(wizard);
    await gm.api.act(gm.actor, "set", { amount: 7 });
    await table.settle();
    table.resetCounts();
    const results = await Promise.all([player.use("Fireball"), player.use("Fireball")]);
    expect(results.filter(Boolean)).toHaveLength(1);
    expect(player.points()).toBe(2);
    expect(table.counts).toEqual({ writes: 1, messages: 1 });
  });

  it("does not happen when it cannot be afforded, and the old concentration holds", async () => {
    const { table, gm, player } = await setUp(wizard);
    await player.use("Flaming Sphere");
    await gm.api.act(gm.actor, "set", { amount: 1 });
    await table.settle();
    table.resetCounts();
    expect(await player.use("Haste")).toBeUndefined();
    expect(table.counts).toEqual({ writes: 0, messages: 0 });
    expect([...player.actor.concentration.effects].map(({ name }) => name)).toEqual(["Concentrating: Flaming Sphere"]);
    expect(String(await player.warnings())).toMatch(/5.*1|1.*5/);
  });

  it.each([
    ["below the spell's own", "spell1"],
    ["above the caster's highest", "spell4"],
  ])("is refused at a level %s", async (_, slot) => {
    const { table, player } = await setUp(wizard);
    expect(await player.use("Fireball", { spell: { slot } })).toBeUndefined();
    expect(table.counts).toEqual({ writes: 0, messages: 0 });
  });

  it.each([0, 2.5, 12])("is refused through the API at level %d", async (level) => {
    const { player } = await setUp(wizard);
    expect(await player.cast("Fireball", { level })).toMatchObject({ refused: true });
    expect(player.points()).toBe(27);
  });

  it("does not go off when another module vetoes the write", async () => {
    const { table, player } = await setUp(wizard);
    player.client.Hooks.on("preUpdateActor", () => false);
    expect(await player.use("Fireball")).toBeUndefined();
    expect(table.messages).toEqual([]);
    expect(String(await player.warnings())).not.toBe("");
  });

  it("costs nothing when dnd5e itself refuses the use", async () => {
    const limited = spell("Fireball", { uses: { max: "1", spent: 1 } });
    Object.values(limited.system.activities)[0].consumption = { targets: [{ type: "itemUses", value: "1" }] };
    const { table, player } = await setUp(character({ classes: { wizard: 5 }, spells: [limited] }));
    expect(await player.use("Fireball")).toBeUndefined();
    expect(table.counts).toEqual({ writes: 0, messages: 0 });
  });

  it("charges once when another module's subclass passes on a copy of the config", async () => {
    const script = () =>
      Hooks.once("init", () => {
        const { save } = CONFIG.DND5E.activityTypes;
        save.documentClass = class extends save.documentClass {
          consume(usage, message) {
            return super.consume(foundry.utils.deepClone(usage), message);
          }
        };
      });
    const { player } = await setUp(wizard, { modules: [{ id: "copier", script }] });
    await player.use("Fireball");
    expect([player.points(), player.stats().slots]).toEqual([22, 9]);
  });

  it("charges once with libWrapper active", async () => {
    const { player } = await setUp(wizard, { libWrapper: true });
    await player.use("Fireball");
    expect(player.points()).toBe(22);
  });

  it("charges one unlinked token and not its twin", async () => {
    const { table, uuid, gm } = await setUp(mage, { options: { npcs: true } });
    const [first, second] = [gm.with(await table.addToken(uuid)), gm.with(await table.addToken(uuid))];
    await first.use("Fireball");
    expect([first.points(), second.points(), gm.with(uuid).points()]).toEqual([68, 73, 73]);
  });
});

describe("what is left alone", () => {
  const untouched = async (data, act) => {
    const { player } = await setUp(data);
    const before = player.points();
    expect(await act(player)).toBeDefined();
    expect(player.points()).toBe(before);
    expect(player.api.history(player.actor)).toEqual([]);
    return player;
  };

  it("a cantrip", () => untouched(wizard, (player) => player.use("Fire Bolt")));

  it("a spell's follow-up activity", () => untouched(wizard, (player) => player.use("Flaming Sphere", {}, 1)));

  it("a cast that a macro makes without a slot", () =>
    untouched(wizard, (player) => player.use("Detect Magic", { consume: { spellSlot: false } })));

  it.each(["atwill", "innate", "ritual"])("a spell cast by the %s method", (method) =>
    untouched(character({ classes: { wizard: 5 }, spells: [spell("Fireball", { method })] }), (player) =>
      player.use("Fireball"),
    ),
  );

  it("a spell from a wand, which takes a charge", async () => {
    const fromWand = ({ actor }) =>
      actor.items.find(({ flags }) => flags.dnd5e?.cachedFor).use({}, { configure: false });
    const player = await untouched(sorcerer, fromWand);
    expect(usesOf(player, "Wand of Fireballs")).toBe(6);
  });

  it("an NPC", async () => {
    const { gm } = await setUp(mage);
    await gm.use("Fireball");
    expect(gm.stats().slots).toBe(15);
  });
});

describe("Pact Magic", () => {
  const spells = [spell("Burning Hands", { method: "pact" }), spell("Shield")];
  const both = character({ classes: { wizard: 5, warlock: 3 }, spells });

  it("keeps its slots beside a pool, whichever spell they pay for", async () => {
    const { player } = await setUp(both);
    await player.use("Burning Hands");
    await player.use("Shield", { spell: { slot: "pact" } });
    expect([player.actor.system.spells.pact.value, player.points()]).toEqual([0, 27]);
  });

  it("pays points for a pact spell that is cast without a pact slot", async () => {
    const { player } = await setUp(both);
    await player.use("Burning Hands", { spell: { slot: "spell1" } });
    expect([player.actor.system.spells.pact.value, player.points()]).toEqual([2, 25]);
  });

  it("pays points at the spell's own level once opted in", async () => {
    const { player } = await setUp(character({ classes: { warlock: 3 }, spells }), { options: { pact: true } });
    await player.use("Burning Hands");
    expect([player.actor.system.spells.pact.value, player.points()]).toEqual([2, 12]);
  });
});

describe("the caster level", () => {
  it.each([
    [{ paladin: 5 }, "modern", 14],
    [{ paladin: 1 }, "modern", 4],
    [{ paladin: 5, fighter: 1 }, "legacy", 14],
    [{ paladin: 5, wizard: 2 }, "modern", 27],
    [{ paladin: 5, wizard: 2 }, "legacy", 17],
    [{ cleric: 3, wizard: 3 }, "modern", 32],
  ])("of %o under %s rules gives %i points", async (classes, rules, max) => {
    const { player } = await setUp(character({ classes }), { settings: { "dnd5e.rulesVersion": rules } });
    expect(player.read().max).toBe(max);
  });

  it("follows a subclass that casts", async () => {
    const spellcasting = { progression: "third", ability: "int" };
    const knight = { name: "Knight", type: "subclass", system: { classIdentifier: "fighter", spellcasting } };
    const { player } = await setUp(character({ classes: { fighter: 7 }, items: [knight] }));
    expect(player.read().max).toBe(14);
  });

  it("appears when a classless actor gains a class", async () => {
    const { player } = await setUp(character({ classes: {} }));
    await player.actor.createEmbeddedDocuments("Item", [classItem("wizard", 1)]);
    expect(player.read()).toMatchObject({ points: 4, max: 4 });
  });
});

describe("under Mana", () => {
  it.each([
    ["wizard", 10],
    ["bard", 5],
  ])("an unprepared Fireball costs a %s %i", async (identifier, cost) => {
    const data = character({ classes: { wizard: 5 }, spells: [spell("Fireball", { prepared: 0 })] });
    // A class with no formula for prepared spells knows its spells outright.
    Object.assign(data.items[0].system, { identifier }).spellcasting.preparation.formula = "";
    const { gm, player } = await setUp(data, { ruleset: "mana" });
    await gm.api.configureActor(gm.actor, { ruleset: "mana" });
    expect(await gm.cast("Fireball")).toMatchObject({ cost });
    expect(player.stats().slots).toBe(9);
  });
});

it("animates our dice for those who see the card, and attaches none for dnd5e to take as its own", async () => {
  const { table, player } = await setUp(wizard, { ruleset: "mana-check" });
  const shown = [];
  player.client.game.dice3d = { showForRoll: async (roll, _user, _sync, whisper) => shown.push([roll.total, whisper]) };
  await player.client.dice(12, 12, 15, 15);
  await player.use("Fireball");
  const quiet = { create: false, subsequentActions: false };
  await player.settled(player.activity("Fireball").use(quiet, { configure: false }, { rollMode: "gmroll" }));
  const [open, secret] = table.messages;
  expect([open.rolls, secret.rolls, secret.whisper.length > 0]).toEqual([[], [], true]);
  expect(shown).toEqual([
    [15, null],
    [18, secret.whisper],
  ]);
});

it("spends a slot for the levels that the GM leaves on slots", async () => {
  const { gm } = await setUp(mage, { options: { npcs: true, slotsFrom: 6 } });
  await gm.use("Disintegrate");
  await gm.use("Fireball");
  expect([gm.actor.system.spells.spell6.value, gm.stats().slots, gm.points()]).toEqual([0, 15, 68]);
});

it("refuses a levelled cast while the ledger is damaged, and spends no slot", async () => {
  const { table, player } = await setUp(wizard);
  await player.use("Fireball");
  const [{ keyPath }] = table.messages.at(-1).system.deltas.actor;
  await player.update({ [keyPath]: "broken" });
  expect(await player.use("Fireball")).toBeUndefined();
  expect(player.stats().slots).toBe(9);
  expect(await player.use("Fire Bolt")).toBeDefined();
});

it("a cast at no cost reaches no higher than the caster does, and a free cantrip takes no boost", async () => {
  const { player } = await setUp(wizard, { ruleset: "mana" });
  expect(await player.cast("Fireball", { level: 9, free: true })).toMatchObject({ code: "aboveHighest" });
  expect(await player.cast("Fire Bolt", { boost: 1 })).toMatchObject({ refused: true });
  expect(await player.cast("Fire Bolt")).toMatchObject({ refused: false, cost: 0 });
});
