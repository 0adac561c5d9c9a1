// The API in the hands of someone writing their first macro.
import { describe, expect, it } from "vitest";
import { character } from "../../table/systems/dnd5e/samples/casters.js";
import { setUpCaster } from "../../support/node.js";

const NOT_AMOUNTS = [undefined, null, "5", "", -1, 1.5, NaN, Infinity, 1e21, true, [5], {}];
const NOT_ACTORS = [undefined, null, "Caster", 7, {}, [], { actor: null }];
const NOT_SPELLS = [undefined, null, "", "Wish", {}, [], true];
const NOT_OBJECTS = [null, "boost", 3, [1]];

const each = (values, call) => values.map((value) => [value, call]);

/** Each is a bad value, and a call that takes it. */
const MISTAKES = {
  "an actor": [
    "read",
    "quote",
    "cast",
    "spend",
    "restore",
    "act",
    "rest",
    "undo",
    "history",
    "setPrepared",
    "open",
  ].flatMap((name) => each(NOT_ACTORS, (api, _actor, value) => api[name](value, 1))),
  "an amount to spend": each(NOT_AMOUNTS, (api, actor, value) => api.spend(actor, value)),
  "an amount to restore": each(NOT_AMOUNTS, (api, actor, value) => api.restore(actor, value)),
  "a spell to cast": each([...NOT_SPELLS, 3], (api, actor, value) => api.cast(actor, value)),
  "a spell to quote": each([...NOT_SPELLS, -1, 10, 1.5, NaN], (api, actor, value) => api.quote(actor, value)),
  "a level to cast at": each([0, 2, 10, 3.5, -3, NaN, "3", "4", "", true, [3], {}], (api, actor, level) =>
    api.cast(actor, "Fireball", { level }),
  ),
  "a level to quote at": each([0, 2, 10, 3.5, "3", "x", {}], (api, actor, level) =>
    api.quote(actor, "Fireball", { level }),
  ),
  "the choices": each(
    [
      ...NOT_OBJECTS,
      { bost: 1 },
      { boost: "1" },
      { boost: -1 },
      { free: "false" },
      { free: 1 },
      { limits: "condition" },
      { extra: [null] },
    ],
    (api, actor, value) => api.cast(actor, "Mage Armor", value),
  ),
  "an action": each([undefined, null, "", "toString", "__proto__", 3, {}], (api, actor, value) =>
    api.act(actor, value),
  ),
  "an action's input": [
    ...each(NOT_OBJECTS, (api, actor, value) => api.act(actor, "spend", value)),
    ...each([undefined, null, 3, "1", [0], ["1"], [10], []], (api, actor, levels) =>
      api.act(actor, "restoreSlots", { levels }),
    ),
    ...each([null, 3, "abc", [3]], (api, actor, targets) => api.act(actor, "study", { targets })),
    ...each(["shcool", 3, {}], (api, actor, target) => api.act(actor, "spend", { amount: 1, target })),
    ...each([undefined, "running", 3], (api, actor, target) => api.act(actor, "activity", { target })),
    ...each([undefined, null, [], { 2: -1 }, { x: 1 }, { 2: "3" }], (api, actor, rolls) =>
      api.act(actor, "setRolls", { rolls }),
    ),
    ...each([undefined, 5, -1, "1", null], (api, actor, amount) => api.act(actor, "setFatigue", { amount })),
  ],
  "a rest": each([undefined, "Long", "nap", 8], (api, actor, value) => api.rest(actor, value)),
  "a key to undo": each(["", "nothing", 3, {}], (api, actor, value) => api.undo(actor, value)),
  "whether a spell is prepared": each([undefined, "false", 0, null], (api, actor, value) =>
    api.setPrepared(actor, "Mage Armor", value),
  ),
  "a span of time": each(
    [
      undefined,
      8,
      {},
      { hours: "8" },
      { hours: -1 },
      { hours: NaN },
      { hours: 1e12 },
      { hours: 1, activity: "nap" },
      { hours: 1, actors: "all" },
      { hours: 1, actors: [3] },
      { hours: 1, actors: null },
    ],
    (api, _actor, value) => api.passTime(value),
  ),
  "the world's rules": each(
    [
      ...NOT_OBJECTS,
      { ruleset: "Mana" },
      { ruleset: null },
      { rulset: "mana" },
      { classes: { wizard: "x" } },
      { classes: null },
      { options: { npc: true } },
      { options: { npcs: "true" } },
      { options: { costs: [1] } },
      { options: { maxFormula: "1d6" } },
      { options: null },
    ],
    (api, _actor, value) => api.configure(value),
  ),
  "an actor's rules": each(
    [
      ...NOT_OBJECTS,
      { ruleset: "x" },
      { school: 3 },
      { scool: "x" },
      { castingSlots: -1 },
      { options: { longRest: "(" } },
    ],
    (api, actor, value) => api.configureActor(actor, value),
  ),
  "a spell's notes": [
    ...each(
      [...NOT_OBJECTS, { price: "3 +* (" }, { price: -1 }, { price: NaN }, { price: true }, { level: 12 }, { cost: 3 }],
      (api, actor, value) => api.configureSpell(actor.items.getName("Fireball"), value),
    ),
    ...each(NOT_SPELLS, (api, _actor, value) => api.configureSpell(value, { price: 1 })),
  ],
};

/** A wizard of level 7 who has cast once, in the GM's hands. */
async function wizardOn(system, ruleset) {
  const spells = [
    { name: "Mage Armor", level: 1, time: "1" },
    { name: "Fireball", level: 3, time: "3" },
  ];
  const set = await setUpCaster({ system, ruleset, caster: { level: 7, int: 16 }, spells });
  expect(await set.gm.cast("Mage Armor")).toMatchObject({ refused: false });
  return set;
}

const wizard = (classes = { wizard: 5 }) => character({ classes, spells: ["Fireball"] });
const onDnd5e = (more) => setUpCaster({ system: "dnd5e", data: wizard(), ...more });

describe.each([
  ["dnd5e", "mana"],
  ["dnd5e", "mana-check"],
  ["ose", "spell-points"],
])("on %s under %s", (system, ruleset) => {
  it("a bad argument is refused or named in an error, and changes nothing", async () => {
    const { table, gm } = await wizardOn(system, ruleset);
    const faults = [];
    for (const [what, calls] of Object.entries(MISTAKES)) {
      for (const [value, call] of calls) {
        table.resetCounts();
        const answer = await (async () => call(gm.api, gm.actor, value))().catch((error) => error);
        await table.settle();
        const isClear = answer?.refused
          ? !/undefined|\[object|NaN/.test(answer.reason)
          : /^Unslotted: /.test(answer?.message);
        if (!isClear || table.log.length > 0) faults.push([what, value, answer?.message ?? answer, table.log.length]);
      }
    }
    expect(faults.map((fault) => JSON.stringify(fault))).toEqual([]);
  });

  it("a player can neither see nor change another's caster, nor the rules", async () => {
    const { table, join } = await wizardOn(system, ruleset);
    const { api, actor } = await join("player2");
    const before = table.save();
    expect([api.read(actor), api.quote(actor, 1), api.history(actor)]).toEqual([undefined, undefined, []]);
    const answers = await Promise.all([
      api.cast(actor, "Fireball"),
      api.spend(actor, 1),
      api.restore(actor, 1),
      api.act(actor, "activity", { target: "resting" }),
      api.rest(actor, "long"),
      api.undo(actor),
      api.setPrepared(actor, "Fireball", false),
      api.setPrepared(actor, "A spell that it may or may not have", false),
    ]);
    expect(answers.map(({ code }) => code)).toEqual(answers.map(() => "notOwner"));
    for (const call of [
      () => api.configure({ ruleset: "slots" }),
      () => api.configureActor(actor, { ruleset: "slots" }),
      () => api.configureSpell(actor.items.getName("Fireball"), { price: 0 }),
      () => api.passTime({ hours: 8 }),
    ]) {
      await expect(call()).rejects.toThrow("only a GM");
    }
    await table.settle();
    expect(table.save()).toEqual(before);
  });
});

it("a cast that the system calls off is not reported as made", async () => {
  const { player } = await onDnd5e({ dom: true });
  const answer = player.api.cast(player.actor, "Fireball", {}, { dialog: true });
  await player.table.settle();
  await player.click(".activity-usage [data-action=close]");
  expect(await answer).toMatchObject({ refused: true, code: "calledOff" });
});

it("a cast with no slot left is not reported as made", async () => {
  const data = wizard({ cleric: 5 });
  data.system.spells.spell3.value = 0;
  const { player } = await onDnd5e({ data, ruleset: "mana" });
  expect(await player.api.cast(player.actor, "Fireball")).toMatchObject({ refused: true });
});

it("a rest that the GM does not allow is not reported as taken", async () => {
  const { player } = await onDnd5e({ settings: { "dnd5e.allowRests": false } });
  expect(await player.api.rest(player.actor, "long")).toMatchObject({ refused: true });
});

it("a token stands for its actor, and what is handed out cannot change the caster", async () => {
  const { table, player } = await onDnd5e();
  await table.addToken(player.uuid, { actorLink: true });
  const [token] = player.client.game.scenes.viewed.tokens.contents;
  await player.settled(player.api.spend(token, 2));
  await player.settled(player.api.spend(token.object, 2));
  player.read().points = 99;
  expect(player.pool()).toBe("23/27");
});

it("an owner cannot take the actions that are a GM’s", async () => {
  const { player } = await onDnd5e({ ruleset: "mana-check" });
  for (const name of ["reopen", "setFatigue", "pass", "endTimer", "revive", "restartClock", "recover"]) {
    expect(await player.api.act(player.actor, name, { amount: 0 })).toMatchObject({ code: "gmOnly" });
  }
});

it("a hook is heard for every entry, a rest of the system's own among them", async () => {
  const { player } = await onDnd5e();
  const kinds = [];
  player.client.Hooks.on("unslotted.record", (_actor, { kind }) => kinds.push(kind));
  await player.castFromSheet("Fireball");
  await player.restFromSheet("long");
  expect(kinds).toEqual(["cast", "rest"]);
});

it("naming one class's ruleset keeps the others'", async () => {
  const { gm, player } = await onDnd5e({ rules: { classes: { wizard: "mana" } } });
  await gm.configure({ classes: { Cleric: "slots" } });
  expect(player.read().ruleset).toBe("mana");
});
