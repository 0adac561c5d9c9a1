import { describe, expect, it } from "vitest";
import { english, rollsOf, setUpCaster } from "../../../../test/unit/support/caster.js";

const wizardOf = (level, caster, options) =>
  setUpCaster("mana", { level, int: 19, rolls: rollsOf(8, 2, 10), ...caster }, { maxFormula: "500", ...options });

const tired = async (amount, ...rest) => {
  const wizard = await wizardOf(5, ...rest);
  await wizard.gm.act("setFatigue", { amount });
  return wizard;
};

const CATEGORIES = { l: "light", m: "moderate", h: "heavy", s: "severe", X: "mortal" };

describe("the category of a cast", () => {
  // One letter for each spell level from a cantrip up, as far as the caster can reach.
  it.each([
    [1, "mhsX"],
    [4, "lmhsX"],
    [5, "lmmhsX"],
    [8, "llmmhsX"],
    [11, "lllmmhsX"],
    [13, "llllmmhsX"],
    [15, "lllllmmhsX"],
    [17, "llllllmmhs"],
    [19, "llllllmmhh"],
    [20, "llllllmmmh"],
    [25, "lllllllmmh"],
    [26, "lllllllmmm"],
  ])("at caster level %i is %s", async (level, letters) => {
    const wizard = await wizardOf(level);
    const found = [];
    for (let spellLevel = 0; spellLevel < letters.length; spellLevel++) {
      found.push(wizard.quote(wizard.spell({ level: spellLevel })).fatigue);
    }
    expect(found).toEqual([...letters].map((letter) => CATEGORIES[letter]));
  });

  it.each([
    [1, "light"],
    [2, "moderate"],
    [3, "heavy"],
    [4, "severe"],
  ])("for a light spell, cast at fatigue %i, is %s", async (amount, fatigue) => {
    const wizard = await tired(amount);
    expect(wizard.quote(wizard.spell({ level: 0 })).fatigue).toBe(fatigue);
  });

  it.each([
    [1, "moderate"],
    [2, "heavy"],
    [3, "severe"],
    [4, "mortal"],
  ])("for a moderate spell, cast at fatigue %i, is %s", async (amount, fatigue) => {
    const wizard = await tired(amount);
    expect(wizard.quote(wizard.spell({ level: 1 })).fatigue).toBe(fatigue);
  });

  it.each([
    [11, "moderate"],
    [10, "heavy"],
    [6, "heavy"],
    [5, "severe"],
  ])("at %i of 20 hit points is %s", async (hp, fatigue) => {
    const wizard = await wizardOf(5, { hp });
    expect(wizard.quote(wizard.spell({ level: 1 })).fatigue).toBe(fatigue);
  });

  it("ignores boosts", async () => {
    const wizard = await wizardOf(5);
    expect(wizard.quote(wizard.spell({ level: 1 }), { boost: 4 }).fatigue).toBe("moderate");
  });
});

describe("a mortal cast", () => {
  const onTheBrink = async (options) => {
    const wizard = await tired(4, {}, options);
    return { wizard, spell: wizard.spell({ level: 1 }) };
  };

  it("asks first, naming the odds, and costs nothing when declined", async () => {
    const { wizard, spell } = await onTheBrink();
    const before = wizard.tally();
    wizard.table.answers.push(false);
    expect(await wizard.cast(spell)).toMatchObject({ refused: true });
    expect(english(wizard.table.questions)).toContain("65% chance that you die");
    expect(wizard.tally()).toEqual(before);
  });

  it("kills on a failed save, and the GM can undo all of it", async () => {
    const { wizard, spell } = await onTheBrink();
    const { key } = await wizard.cast(spell, {}, 13);
    expect([wizard.read().dead, wizard.hp(), wizard.actor.statuses.dead]).toEqual([true, 0, true]);
    expect(await wizard.cast(spell)).toMatchObject({ code: "dead" });
    expect(await wizard.undo(key)).toMatchObject({ code: "rolled" });
    await wizard.gm.undo(key);
    expect([wizard.read().dead, wizard.hp(), wizard.actor.statuses.dead]).toEqual([false, 20, false]);
    expect(await wizard.gm.undo(key)).toMatchObject({ code: "alreadyUndone" });
  });

  it("takes the hit points and not the life under `collapse`", async () => {
    const { wizard, spell } = await onTheBrink({ mortal: "collapse" });
    await wizard.cast(spell, {}, 1);
    expect([wizard.read().dead, wizard.hp()]).toEqual([false, 0]);
  });

  it("leaves a survivor unconscious for 1d6 rounds, counted by the tracker or the clock", async () => {
    const { wizard, spell } = await onTheBrink();
    await wizard.cast(spell, {}, 14, 3);
    expect(wizard.read()).toMatchObject({ unconscious: 3, fatigue: "severe" });
    expect(await wizard.cast(spell)).toMatchObject({ code: "unconscious" });
    await (await wizard.fight()).nextRound();
    expect([wizard.read().unconscious, wizard.actor.statuses.unconscious]).toEqual([2, true]);
    await wizard.advance(120);
    expect([wizard.read().unconscious, wizard.actor.statuses.unconscious]).toEqual([0, false]);
  });
});

describe("recovery saves", () => {
  it.each([
    [1, 60, "none"],
    [2, 60, "light"],
    [3, 600, "moderate"],
    [4, 3600, "heavy"],
  ])("come for category %i after %i seconds of rest", async (amount, seconds, fatigue) => {
    const wizard = await tired(amount);
    await wizard.act("activity", { target: "resting" });
    wizard.table.dice(14);
    await wizard.advance(seconds - 1);
    expect(wizard.table.faces.length).toBe(1);
    await wizard.advance(1);
    expect(wizard.read().fatigue).toBe(fatigue);
  });

  it("do not come while walking", async () => {
    const wizard = await tired(1);
    await wizard.advance(10 * 3600);
    expect(wizard.read().fatigue).toBe("light");
  });

  it("of a whole night go on one card", async () => {
    const wizard = await tired(4);
    const before = wizard.tally();
    await wizard.rest("long", 1, 20, 1, 1, 20, 20, 1, 20);
    expect([wizard.read().fatigue, wizard.tally().cards - before.cards, wizard.table.faces.length]).toEqual([
      "none",
      1,
      0,
    ]);
  });

  it("stop when the rest does", async () => {
    const wizard = await tired(3);
    await wizard.rest("short", 1, 1, 1, 1, 1, 1, 20);
    expect([wizard.read().fatigue, wizard.table.faces.length]).toEqual(["heavy", 1]);
  });

  it("end even when none can succeed", async () => {
    const wizard = await tired(1, { save: 21 });
    await wizard.pass(24 * 365, "sleeping");
    expect(wizard.read().fatigue).toBe("light");
  });

  it("can be had by catching one's breath, which rests for the period", async () => {
    const wizard = await tired(4, {}, { maxFormula: "40" });
    await wizard.act("spend", { amount: 10 });
    await wizard.act("catchBreath", {}, 14);
    expect(wizard.read()).toMatchObject({ fatigue: "heavy", points: 34 });
  });

  it("come once a round in combat, and only where a round is enough", async () => {
    const wizard = await tired(2);
    const combat = await wizard.fight();
    await wizard.act("catchBreath", {}, 1);
    expect(await wizard.act("catchBreath")).toMatchObject({ code: "breathTaken" });
    await combat.nextRound();
    await wizard.act("catchBreath", {}, 20);
    expect(wizard.read().fatigue).toBe("light");
    await wizard.gm.act("setFatigue", { amount: 3 });
    expect(await wizard.act("catchBreath")).toMatchObject({ code: "fighting" });
  });
});

it("undoing recovery saves brings the fatigue back, and rolls none again", async () => {
  const wizard = await tired(3);
  await wizard.act("activity", { target: "resting" });
  wizard.table.dice(20, 20, 20);
  await wizard.advance(3600);
  wizard.table.dice(20);
  await wizard.gm.undo();
  expect([wizard.read().fatigue, wizard.table.faces.length]).toEqual(["heavy", 1]);
});

it("a caster who has collapsed cannot cast until healed, and an undo heals no further than full", async () => {
  const wizard = await tired(4, {}, { mortal: "collapse" });
  const spell = wizard.spell({ level: 1 });
  const { key } = await wizard.cast(spell, {}, 1);
  expect(wizard.quote(spell).code).toBe("collapsed");
  await wizard.set({ hp: 15 });
  expect(wizard.quote(spell).refused).toBe(false);
  await wizard.gm.undo(key);
  expect(wizard.hp()).toBe(20);
});
