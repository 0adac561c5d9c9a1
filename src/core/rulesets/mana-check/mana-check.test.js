import { describe, expect, it } from "vitest";
import { setUpCaster } from "../../../../test/unit/support/caster.js";

const casterOf = (caster, options) => setUpCaster("mana-check", caster, options);

describe("bands", () => {
  // One letter for each spell level: easy, standard or hard.
  it.each([
    [1, "h"],
    [2, "s"],
    [3, "sh"],
    [4, "es"],
    [5, "eeh"],
    [6, "ees"],
    [7, "eesh"],
    [8, "eesh"],
    [9, "eeesh"],
    [20, "eeesh"],
  ])("at caster level %i are %s", async (level, letters) => {
    const wizard = await casterOf({ level });
    const single = (11 + 2 + Math.floor((level - 1) / 4)) / 20;
    const chances = { e: 1 - (1 - single) ** 2, s: single, h: single ** 2 };
    for (const [index, letter] of [...letters].entries()) {
      expect(wizard.quote(index + 1).chance).toBeCloseTo(chances[letter]);
    }
  });

  it("pass on meeting the DC, and cast the spell even on a failure", async () => {
    const wizard = await casterOf({ level: 2 });
    const spell = wizard.spell({ level: 1 });
    expect(await wizard.cast(spell, {}, 8)).toMatchObject({ passed: true });
    expect(await wizard.cast(spell, {}, 7)).toMatchObject({ passed: false, goesOff: true });
    expect(wizard.read().open).toEqual([]);
  });

  it("leave cantrips alone", async () => {
    const wizard = await casterOf({ level: 1 });
    await wizard.cast(wizard.spell({ level: 1 }), {}, 1, 1);
    expect(await wizard.cast(wizard.spell({ level: 0 }))).toMatchObject({ refused: false, cost: 0 });
  });
});

describe("the die", () => {
  it.each([
    [1, 1, 4],
    [5, 3, 4],
    [7, 4, 5],
    [9, 5, 5],
    [17, 5, 4],
    [18, 5, 3],
    [20, 1, 3],
  ])("at caster level %i holds spell level %i on %i or more", async (level, spellLevel, needed) => {
    const wizard = await casterOf({ level }, { style: "die" });
    expect(wizard.quote(spellLevel).chance).toBeCloseTo((7 - needed) / 6);
  });

  it("is shifted after the cap by the tide, a mastered spell and an opposed school", async () => {
    const wizard = await casterOf({ level: 10 }, { style: "die", tide: -2 });
    await wizard.profile({ opposedSchools: "Illusion, Necromancy" });
    const needs = async (spell) => 7 - Math.round(6 * wizard.quote(wizard.spell({ level: 1, ...spell })).chance);
    expect(await needs({ name: "Plain" })).toBe(5);
    expect(await needs({ name: "Mastered", mastered: true })).toBe(4);
    expect(await needs({ name: "Opposed", school: "Illusion/Phantasm" })).toBe(6);
  });

  it("always fails on a 1", async () => {
    const wizard = await casterOf({ level: 10 }, { style: "die", tide: 5 });
    const spell = wizard.spell({ level: 1 });
    expect(wizard.quote(spell).chance).toBeCloseTo(5 / 6);
    expect(await wizard.cast(spell, {}, 1)).toMatchObject({ passed: false });
  });
});

describe("straight checks", () => {
  it("add the casting ability, and proficiency with the feat, against the base DC and the level", async () => {
    const priest = await casterOf({ class: "priest", level: 5, wis: 17 }, { style: "straight", baseDc: 12 });
    const spell = priest.spell({ level: 2 });
    expect(priest.quote(spell).chance).toBeCloseTo((21 - (14 - 3)) / 20);
    await priest.profile({ options: { checkProficiency: true } });
    expect(priest.quote(spell).chance).toBeCloseTo((21 - (14 - 3 - 3)) / 20);
  });
});

describe("reopening", () => {
  const closed = async (options, level = 9) => {
    const wizard = await casterOf({ level }, options);
    await wizard.cast(wizard.spell({ level: 1 }), {}, 1, 1);
    return wizard;
  };

  it("by burnout costs, in AD&D, fatigue that only a long rest lifts, and is refused at severe", async () => {
    const wizard = await closed({ burnout: true });
    for (let burnout = 0; burnout < 4; burnout++) await wizard.cast("Spell 1", { burnout: true }, 1, 1);
    expect(await wizard.cast("Spell 1", { burnout: true })).toMatchObject({ code: "tooTired" });
    await wizard.rest("short");
    expect(wizard.read().fatigue).toBe("severe");
    await wizard.rest("long");
    expect(wizard.read().fatigue).toBe("none");
  });

  it("by burnout is off by default, and costs nothing while the band is open", async () => {
    expect(await (await closed()).cast("Spell 1", { burnout: true })).toMatchObject({ code: "closed" });
    const wizard = await casterOf({ level: 9 }, { burnout: true });
    await wizard.cast(wizard.spell({ level: 1 }), { burnout: true }, 20, 20);
    expect(wizard.read().fatigue).toBe("none");
  });

  it("with Hit Dice takes a short rest, and one die for each level of the band's highest", async () => {
    const wizard = await closed({ hitDice: true });
    const reopen = async () => (await wizard.act("hitDice", { target: "easy" })).code;
    expect(await reopen()).toBe("cannotReopen");
    const codes = [];
    for (let attempt = 0; attempt < 4; attempt++) {
      await wizard.rest("short");
      codes.push(await reopen());
      await wizard.cast("Spell 1", {}, 1, 1);
    }
    expect(codes).toEqual([undefined, undefined, undefined, "hitDice"]);
  });

  it("by a restored slot is one cast with no check", async () => {
    const wizard = await closed();
    await wizard.act("restoreSlots", { levels: [1] });
    expect([(await wizard.cast("Spell 1")).refused, (await wizard.cast("Spell 1")).refused]).toEqual([false, true]);
  });
});

describe("academic casting", () => {
  const scholar = async (level = 7) => {
    const wizard = await casterOf({ level }, { academic: true });
    return { wizard, spell: wizard.spell({ level: Math.ceil(level / 2) }) };
  };

  it("takes two standard checks, a round apart", async () => {
    const { wizard, spell } = await scholar();
    const combat = await wizard.fight();
    expect(await wizard.cast(spell, { academic: true }, 7)).toMatchObject({ passed: true, goesOff: false });
    expect(await wizard.cast(spell)).toMatchObject({ code: "notYetBuilt" });
    await combat.nextRound();
    expect(await wizard.cast(spell, {}, 6)).toMatchObject({ passed: false, goesOff: true });
    expect(wizard.read().open).toEqual([1, 2, 4]);
  });

  it("loses the spell on a first failure, and then has no standard band to use", async () => {
    const { wizard, spell } = await scholar();
    expect(await wizard.cast(spell, { academic: true }, 6)).toMatchObject({ passed: false, goesOff: false });
    expect(wizard.quote(spell, { academic: true }).code).toBe("noStandardBand");
  });

  const scholarUnder = async (...steps) => {
    const customRules = [{ name: "Blood price", then: steps }];
    const wizard = await setUpCaster("mana-check", { level: 7, hp: 20 }, { academic: true }, { customRules });
    return { wizard, spell: wizard.spell({ level: 4 }) };
  };

  it("runs custom rules once, on the turn when the spell goes off", async () => {
    const { wizard, spell } = await scholarUnder({ damage: 3 });
    const combat = await wizard.fight();
    expect(wizard.quote(spell, { academic: true }).stakes).toEqual([]);
    expect(await wizard.cast(spell, { academic: true }, 20)).toMatchObject({ passed: true, goesOff: false });
    expect(wizard.hp()).toBe(20);
    await combat.nextRound();
    expect(await wizard.cast(spell, { academic: true }, 20)).toMatchObject({ passed: true, goesOff: true });
    expect(wizard.hp()).toBe(17);
  });

  it("runs no custom rule for a spell lost on the first turn", async () => {
    const { wizard, spell } = await scholarUnder({ damage: 3 });
    expect(await wizard.cast(spell, { academic: true }, 1)).toMatchObject({ passed: false, goesOff: false });
    expect(wizard.hp()).toBe(20);
  });

  it("takes one turn, and the rule's price, where a rule always waives the check", async () => {
    const { wizard, spell } = await scholarUnder({ waive: true }, { damage: 3 });
    expect(await wizard.cast(spell, { academic: true })).toMatchObject({ goesOff: true });
    expect(wizard.hp()).toBe(17);
  });

  it("needs a standard band to exist", async () => {
    const { wizard, spell } = await scholar(5);
    expect(wizard.quote(spell, { academic: true }).code).toBe("noStandardBand");
  });
});
