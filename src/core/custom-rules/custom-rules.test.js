import { describe, expect, it } from "vitest";
import { setUpCaster } from "../../../test/unit/support/caster.js";

/** A level 5 wizard with Intelligence 16 and 20 hit points. Under DMG Points the pool is 27. */
async function wizardWith(ruleset, rules, { options, caster, ...world } = {}) {
  const customRules = [rules].flat().map((rule) => ({ name: "Rule", ...rule }));
  const wizard = await setUpCaster(ruleset, { int: 16, ...caster }, options, { customRules, ...world });
  for (const level of [0, 1, 2, 3, 4, 5]) wizard.spell({ level });
  wizard.spell({ level: 3, name: "St. Fire" });
  return wizard;
}

const fifth = (caster, options) => ({ edition: "5e", caster: { exhaustion: 0, hitDice: 5, ...caster }, options });
const chosen = (count = 1) => ({ chosen: { Rule: count } });

describe("a roll", () => {
  const rollToCast = {
    roll: { formula: "1d20 + @castingMod", target: "10 + @spellLevel", fumble: "1" },
    then: [
      { if: "fail", lose: true },
      { if: "fail", close: "spell" },
      { if: "fumble", table: "Mishaps" },
    ],
  };
  const tables = { Mishaps: ["Smoke", "Frogs"] };

  it("shows its odds and what hangs on it", async () => {
    const { checks } = (await wizardWith("free", rollToCast, { tables })).quote("Spell 3");
    expect(checks).toMatchObject([{ name: "Rule", formula: "1d20 + 3", target: 13, chance: expect.closeTo(0.55) }]);
    expect(checks[0].stakes).toEqual([
      "On a failure: The spell is lost. The spell closes until a long rest.",
      "On a fumble: Roll on Mishaps.",
    ]);
  });

  it("passes on meeting the target, and on a failure loses and closes that spell alone", async () => {
    const wizard = await wizardWith("free", rollToCast, { tables });
    expect(await wizard.cast("St. Fire", {}, 10)).toMatchObject({ goesOff: true, card: { verdict: "passed" } });
    const lost = await wizard.cast("St. Fire", {}, 9);
    expect(lost).toMatchObject({ goesOff: false, card: { verdict: "lost", dice: [{ target: 13, success: false }] } });
    expect(lost.lines).toEqual(["Rule: St. Fire is lost. Closed until a long rest: St. Fire."]);
    await wizard.rest("short");
    expect([wizard.quote("St. Fire").code, wizard.quote("Spell 3").refused]).toEqual(["closed", false]);
    expect(wizard.quote("St. Fire", { free: true }).code).toBe("closed");
    await wizard.rest("long");
    expect(wizard.quote("St. Fire").refused).toBe(false);
  });

  it("fumbles whatever the total, draws from the table, and cannot be undone by the player", async () => {
    const wizard = await wizardWith("free", rollToCast, { tables, caster: { int: 50 } });
    expect(wizard.quote("Spell 1").checks[0].chance).toBeCloseTo(0.95);
    const cast = await wizard.cast("Spell 1", {}, 1, 2);
    expect(cast).toMatchObject({ goesOff: false, card: { draws: [{ table: "Mishaps", text: "Frogs" }] } });
    expect(await wizard.undo()).toMatchObject({ code: "rolled" });
    await wizard.gm.undo();
    expect(wizard.quote("Spell 1").refused).toBe(false);
  });

  it("gives its total and its die to the steps, whose dice come after it and before the ruleset's", async () => {
    const rules = [
      { roll: { formula: "2d6" }, then: [{ damage: "@total - @natural" }, { damage: "1d4" }] },
      { name: "Second", then: [{ damage: "1d8" }] },
    ];
    const wizard = await wizardWith("mana-check", rules);
    const { card, passed } = await wizard.cast("Spell 3", {}, 6, 2, 3, 5, 20, 19);
    expect(card.dice.map(({ formula }) => formula)).toEqual(["2d6", "1d4", "1d8", "2d20kl + 3"]);
    expect([wizard.hp(), passed]).toEqual([20 - 2 - 3 - 5, true]);
  });

  it("that is a save is, in AD&D, a d20 and the ability's modifier", async () => {
    const rule = { roll: { save: "spellcasting", target: "13" }, then: [{ if: { failBy: 5 }, lose: true }] };
    const wizard = await wizardWith("free", rule);
    expect(wizard.quote("Spell 1").checks).toMatchObject([{ formula: "1d20 + 3", chance: expect.closeTo(0.55) }]);
    expect((await wizard.cast("Spell 1", {}, 6)).goesOff).toBe(true);
    expect((await wizard.cast("Spell 1", {}, 5)).goesOff).toBe(false);
  });

  it("that is a save is, on fifth edition, the system's, against the rule's target", async () => {
    const rule = { roll: { save: "con", target: "8 + @spellLevel" }, then: [{ if: "pass", waive: true }] };
    const wizard = await wizardWith("dmg-points", rule, fifth());
    await wizard.cast("Spell 3", {}, 11);
    expect(wizard.read().points).toBe(27);
    await wizard.cast("Spell 3", {}, 10);
    expect(wizard.read().points).toBe(22);
  });
});

describe("where a rule applies", () => {
  const hurts = { then: [{ damage: 1 }] };

  it.each([
    [{}, [0, 1, 1, 1]],
    [{ levels: [0, 1] }, [1, 1, 0, 0]],
    [{ levels: [2, 2] }, [0, 0, 1, 0]],
    [{ classes: ["Wizard"] }, [0, 1, 1, 1]],
    [{ classes: ["priest"] }, [0, 0, 0, 0]],
    [{ place: true }, [0, 0, 0, 0]],
  ])("with %j", async (scope, expected) => {
    const wizard = await wizardWith("dmg-points", { ...hurts, ...scope });
    expect([0, 1, 2, 3].map((level) => wizard.quote(`Spell ${level}`).harm?.hp ?? 0)).toEqual(expected);
  });

  it("in a place, once it is switched on there", async () => {
    const wizard = await wizardWith("dmg-points", { ...hurts, place: true });
    wizard.actor.places = ["Rule"];
    await wizard.cast("Spell 1");
    expect(wizard.hp()).toBe(19);
  });

  it("to the spells of a second class that keeps its slots, which that class's slot pays for", async () => {
    const classOf = (id, level, ability) => ({ id, name: id, level, calling: id, progression: "full", ability });
    const caster = { classes: [classOf("wizard", 5, "int"), classOf("priest", 7, "wis")] };
    const wizard = await wizardWith("mana", { classes: ["priest"], then: [{ damage: "@casterLevel" }] }, { caster });
    const before = wizard.read();
    expect(await wizard.cast(wizard.spell({ level: 4, calling: "priest" }))).toMatchObject({ spendsSlot: true });
    expect([wizard.hp(), wizard.read()]).toEqual([20 - 7, before]);
    expect(wizard.quote(wizard.spell({ level: 1, calling: "wizard" })).harm).toBeUndefined();
  });

  it("on fifth edition, to the spells of the class that it names", async () => {
    const classOf = (id) => ({ id, name: id, level: 3, calling: "other", progression: "full", ability: "cha" });
    const world = fifth({ classes: [classOf("bard"), classOf("sorcerer")] });
    const caster = await wizardWith("dmg-points", { ...hurts, classes: ["sorcerer"] }, world);
    const harmTo = (classId) => caster.quote(caster.spell({ level: 1, classId })).harm?.hp;
    expect(["bard", "sorcerer", undefined].map(harmTo)).toEqual([undefined, 1, 1]);
  });

  it("not to a ritual, a cast at no cost, or a feature", async () => {
    const wizard = await wizardWith("dmg-points", hurts);
    await wizard.cast(wizard.spell({ level: 1, ritual: true }), { ritual: true });
    await wizard.cast("Spell 2", { free: true });
    await wizard.cast(1);
    expect([wizard.hp(), wizard.read().points]).toEqual([20, 25]);
  });
});

describe("a chosen rule", () => {
  const blood = { when: "chosen", then: [{ waive: true }, { damage: "2 * @spellLevel + 2" }] };

  it.each(["mana", "spell-points", "dmg-points"])("pays in place of an empty pool under %s", async (ruleset) => {
    const wizard = await wizardWith(ruleset, blood);
    await wizard.act("set", { amount: 0 });
    expect(wizard.quote("Spell 2").code).toBe("short");
    expect(wizard.quote("Spell 2", chosen())).toMatchObject({
      cost: 0,
      stakes: expect.arrayContaining(["Rule: Take 6 damage."]),
    });
    await wizard.cast("Spell 2", chosen());
    expect([wizard.hp(), wizard.read().points]).toEqual([14, 0]);
    await wizard.undo();
    expect(wizard.hp()).toBe(20);
  });

  it("pays in place of a mana check, even in a closed band", async () => {
    const wizard = await wizardWith("mana-check", blood);
    await wizard.cast("Spell 3", {}, 1, 1);
    expect(await wizard.cast("Spell 3", chosen())).toMatchObject({ refused: false, card: { dice: [] } });
    expect(wizard.read().open).toEqual([1, 2]);
  });

  it("lifts no limit", async () => {
    const wizard = await wizardWith("dmg-points", blood, { options: { repeatsFrom: 3 } });
    await wizard.cast("Spell 3", chosen());
    expect([wizard.quote("Spell 3", chosen()).code, wizard.quote("Spell 4", chosen()).code]).toEqual([
      "onceADay",
      "aboveHighest",
    ]);
  });

  it("asks before it can take the last hit point, and Undo gives back only what it took", async () => {
    const wizard = await wizardWith("dmg-points", blood, { caster: { hp: 5 } });
    expect([wizard.quote("Spell 1", chosen()).risks.length, wizard.quote("Spell 2", chosen()).risks.length]).toEqual([
      0, 1,
    ]);
    expect((await wizard.cast("Spell 2", chosen())).card.verdict).toBe("collapsed");
    expect([wizard.hp(), wizard.quote("Spell 1").code]).toEqual([0, "collapsed"]);
    await wizard.gm.undo();
    expect(wizard.hp()).toBe(5);
  });

  it("with a count adds to the price, the casting level and the DC", async () => {
    const then = [{ cost: "1.5 * @count" }, { boost: "@count" }, { saveDc: "2" }];
    const wizard = await wizardWith("dmg-points", { when: "chosen", most: "@proficiency", then }, fifth());
    const expected = { cost: 2 + 5, casterLevel: 8, extraScaling: 3, savePenalty: 2 };
    expect(wizard.quote("Spell 1", chosen(3))).toMatchObject(expected);
    expect(await wizard.cast("Spell 1", chosen(3))).toMatchObject(expected);
    expect(wizard.quote("Spell 1", chosen(0))).toMatchObject({ cost: 2, savePenalty: 0 });
    expect(wizard.quote("Spell 1", chosen(4)).code).toBe("tooMuch");
    expect(wizard.quote("Spell 1", { chosen: { Other: 1 } }).code).toBe("noSuchChoice");
  });

  it.each([
    ["the actor's", fifth()],
    ["counted, in AD&D,", {}],
  ])("takes Hit Dice that are %s and is refused without them", async (_name, world) => {
    const wizard = await wizardWith("free", { when: "chosen", then: [{ hitDice: "@spellLevel" }] }, world);
    await wizard.cast("Spell 3", chosen());
    expect([wizard.quote("Spell 3", chosen()).code, wizard.quote("Spell 2", chosen()).refused]).toEqual([
      "hitDice",
      false,
    ]);
  });
});

describe("a rule for running short", () => {
  const overcast = {
    when: "short",
    above: 1,
    roll: { formula: "1d20", target: "10 + @spellLevel" },
    then: [
      { if: "pass", exhaustion: "@spellLevel / 2" },
      { if: "fail", exhaustion: "@spellLevel" },
    ],
  };

  it("runs only when the pool cannot pay, asks first, and leaves the pool alone", async () => {
    const wizard = await wizardWith("dmg-points", overcast, fifth({}, { maxFormula: "6" }));
    expect(await wizard.cast("Spell 3")).toMatchObject({ cost: 5, card: { dice: [] } });
    expect(wizard.table.questions).toEqual([]);
    await wizard.cast("Spell 3", {}, 13);
    expect([wizard.table.questions.length, wizard.read().points, wizard.actor.creature.exhaustion]).toEqual([1, 1, 2]);
  });

  it.each(["dmg-points", "mana-check", "free", "slots"])("reaches one level higher under %s", async (ruleset) => {
    const wizard = await wizardWith(ruleset, overcast, fifth({ slotsLeft: [4, 3, 2] }));
    expect([wizard.quote("Spell 4").refused, wizard.quote("Spell 5").code]).toEqual([false, "aboveHighest"]);
  });

  it("stands in for a closed band, which stays closed", async () => {
    const wizard = await wizardWith("mana-check", overcast, fifth());
    await wizard.cast("Spell 3", {}, 1, 1);
    expect((await wizard.cast("Spell 3", {}, 20)).card.dice).toHaveLength(1);
    expect(wizard.read().open).toEqual([1, 2]);
  });

  it("stands in for a slot", async () => {
    const wizard = await wizardWith("slots", overcast, fifth({ slotsLeft: [1, 0, 0] }));
    expect((await wizard.cast("Spell 1")).spendsSlot).toBe(true);
    expect((await wizard.cast("Spell 2", {}, 20)).spendsSlot).toBeUndefined();
  });

  it("warns of death by the worst branch alone", async () => {
    const risksAt = async (exhaustion) =>
      (await wizardWith("dmg-points", overcast, fifth({ exhaustion }, { maxFormula: "0" }))).quote("Spell 3").risks;
    expect([await risksAt(2), await risksAt(3)].map((risks) => risks.join().includes("kills"))).toEqual([false, true]);
  });

  it("kills at the sixth level of exhaustion, and the GM can undo that", async () => {
    const wizard = await wizardWith("dmg-points", overcast, fifth({ exhaustion: 4 }, { maxFormula: "0" }));
    const state = () => [wizard.read().dead, wizard.actor.creature.exhaustion];
    await wizard.cast("Spell 3", {}, 1);
    expect(state()).toEqual([true, 6]);
    await wizard.gm.undo();
    expect(state()).toEqual([false, 4]);
  });

  it("brings, in AD&D, fatigue that lasts the day, and is refused at severe", async () => {
    const wizard = await wizardWith("dmg-points", overcast, { options: { maxFormula: "0" } });
    await wizard.cast("Spell 3", {}, 1);
    await wizard.rest("short");
    expect(wizard.read().fatigue).toBe("heavy");
    await wizard.cast("Spell 3", {}, 1);
    expect(wizard.quote("Spell 1").code).toBe("tooTired");
    await wizard.rest("long");
    expect(wizard.read().fatigue).toBe("none");
  });
});

describe("closing for some rounds", () => {
  const recharge = { then: [{ close: "level", rounds: "1d6 + 1" }] };

  it.each(["free", "dmg-points", "mana-check"])("counts down with the clock under %s", async (ruleset) => {
    const wizard = await wizardWith(ruleset, recharge);
    await wizard.cast("Spell 3", {}, 1, 20, 20);
    expect([wizard.read().open, wizard.quote("St. Fire").reason]).toEqual([
      [1, 2],
      "Closed for 2 more rounds: level 3 spells.",
    ]);
    await wizard.advance(120);
    expect(wizard.read().open).toEqual([1, 2, 3]);
  });

  it("starts, in combat, with the round after the cast", async () => {
    const wizard = await wizardWith("free", { then: [{ close: "spell", rounds: 1 }] });
    const combat = await wizard.fight();
    await wizard.cast("St. Fire");
    await combat.nextRound();
    expect(wizard.quote("St. Fire").code).toBe("closedFor");
    await combat.nextRound();
    expect(wizard.quote("St. Fire").refused).toBe(false);
  });

  it.each([recharge, { then: [{ close: "level" }] }])("can be ended by the GM alone", async (rule) => {
    const wizard = await wizardWith("free", rule);
    await wizard.cast("Spell 3");
    const [{ id: target }] = wizard.summary().checkGroups;
    expect((await wizard.act("reopen", { target })).code).toBe("gmOnly");
    await wizard.gm.act("reopen", { target });
    expect(wizard.read().open).toEqual([1, 2, 3]);
  });
});

describe("a counter", () => {
  it("stays within its bounds, is read as it stood before the cast, and is reset by a long rest", async () => {
    const rule = { counter: { start: 8, min: 4 }, then: [{ counter: -3 }, { damage: "@counter" }] };
    const wizard = await wizardWith("slots", rule);
    await wizard.cast("Spell 1");
    await wizard.cast("Spell 1");
    await wizard.rest("short");
    expect([wizard.read().counters, wizard.hp()]).toEqual([{ Rule: 4 }, 20 - 8 - 5]);
    await wizard.rest("long");
    expect(wizard.read().counters).toEqual({ Rule: 8 });
  });

  it("can be kept for each spell, and reset by a short rest", async () => {
    const rule = { counter: { each: "spell", reset: "short" }, then: [{ cost: "@counter" }, { counter: 1 }] };
    const wizard = await wizardWith("dmg-points", rule);
    const costs = [];
    for (const spell of ["St. Fire", "St. Fire", "Spell 3"]) costs.push((await wizard.cast(spell)).cost);
    expect([costs, wizard.read().counters]).toEqual([[5, 6, 5], { "St. Fire": 2, "Spell 3": 1 }]);
    await wizard.rest("short");
    expect(wizard.quote("St. Fire").cost).toBe(5);
  });

  it("is given back by Undo, and set by the GM within its bounds", async () => {
    const wizard = await wizardWith("free", { counter: { start: "@casterLevel", max: 9 }, then: [{ counter: 2 }] });
    await wizard.cast("Spell 1");
    await wizard.undo();
    expect(wizard.read().counters).toEqual({ Rule: 5 });
    const [{ input }] = wizard.summary().counters;
    expect((await wizard.gm.act("setCounter", { ...input, amount: 10 })).code).toBe("counterBounds");
    await wizard.gm.act("setCounter", { ...input, amount: -2 });
    expect(wizard.read().counters).toEqual({ Rule: -2 });
  });
});

describe("the share of the pool that is left", () => {
  const vitalizing = {
    then: [
      { if: { poolAtMost: 0.5 }, fatigue: "moderate" },
      { if: { poolAtMost: 0.25 }, fatigue: 3 },
    ],
  };

  it("is taken after paying", async () => {
    const wizard = await wizardWith("dmg-points", vitalizing, { options: { maxFormula: "20" } });
    const seen = [];
    for (let cast = 0; cast < 3; cast++) {
      const { fatigue = "none" } = wizard.quote("Spell 3");
      await wizard.cast("Spell 3");
      seen.push([fatigue, wizard.read().fatigue]);
    }
    expect(seen).toEqual(["none", "moderate", "heavy"].map((each) => [each, each]));
  });

  it.each([
    [4, "none"],
    [5, "moderate"],
  ])("waits for a rolled price: a %i leaves fatigue %s", async (face, fatigue) => {
    const wizard = await wizardWith("dmg-points", vitalizing, { options: { maxFormula: "10" } });
    await wizard.cast(wizard.spell({ level: 1, price: "1d6" }), {}, face);
    expect(wizard.read().fatigue).toBe(fatigue);
  });

  it("never holds where there is no pool", async () => {
    const wizard = await wizardWith("free", vitalizing);
    await wizard.cast("Spell 3");
    expect(wizard.read().fatigue).toBe("none");
  });
});

it("mortal fatigue is confirmed first, and rolls its save", async () => {
  const wizard = await wizardWith("free", { then: [{ fatigue: "mortal" }] });
  expect(wizard.quote("Spell 1").risks).toEqual([expect.stringContaining("chance that you die")]);
  await wizard.cast("Spell 1", {}, 1);
  expect(wizard.read().dead).toBe(true);
});

it("a price can be put on a cantrip, and never falls below nothing", async () => {
  const wizard = await wizardWith("dmg-points", { levels: [0, 9], then: [{ cost: "1 - 2 * @spellLevel" }] }, fifth());
  expect([0, 1, 2].map((level) => wizard.quote(`Spell ${level}`).cost)).toEqual([1, 1, 0]);
});

it("a lost spell is still paid for, and its card claims no boost", async () => {
  const wizard = await wizardWith("dmg-points", { then: [{ boost: 1 }, { lose: true }, { say: "<b>Boom</b>" }] });
  expect((await wizard.cast("Spell 1")).lines).toEqual(["Rule: Spell 1 is lost. <b>Boom</b>", "Spent 2 spell points."]);
});

it.each([
  [{ then: [{ waive: true }, { damage: "@nothing" }] }, "badRule"],
  [{ roll: { formula: "1d(@value - 27)", target: 1 }, then: [{ if: "pass", waive: true }] }, "badRule"],
  [{ roll: { formula: "1d6", target: 2 }, then: [{ if: "fail", damage: "1 / (@total - 1)" }] }, "badRule"],
  [{ then: [{ table: "Gone" }] }, "noTable"],
])("%j cannot be worked out, so it refuses the cast and names itself", async (rule, code) => {
  const wizard = await wizardWith("dmg-points", rule);
  const before = wizard.tally();
  expect(await wizard.cast("Spell 1")).toMatchObject({ code, reason: expect.stringContaining("“Rule”") });
  expect(wizard.tally()).toEqual(before);
});

it("a cast under many rules is one write and one card", async () => {
  const rules = [
    { counter: {}, then: [{ counter: 1 }, { damage: "1d4" }, { close: "level", rounds: 2 }] },
    { name: "Second", roll: { formula: "1d20", target: 30 }, then: [{ if: "fail", exhaustion: 1 }] },
  ];
  const wizard = await wizardWith("mana", rules);
  const { writes, cards } = wizard.tally();
  await wizard.cast("Spell 1");
  expect(wizard.tally()).toEqual({ writes: writes + 1, cards: cards + 1 });
});

it("a card gives the fatigue that exhaustion and a tiring spell leave between them", async () => {
  const wizard = await wizardWith("mana", { then: [{ exhaustion: 1 }] });
  const { lines } = await wizard.cast("Spell 3");
  expect([lines.at(-1), wizard.read().fatigue]).toEqual(["Fatigue is now heavy.", "heavy"]);
});
