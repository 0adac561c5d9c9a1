import { mean } from "es-toolkit";
import * as v from "valibot";
import { describe, expect, it } from "vitest";
import { experiment, oneFight } from "../../../../test/support/lab.js";
import { boolean, number } from "../../../core/model/option";
import { refuse } from "../../../core/model/phrase";
import { stepsOf } from "./day";
import { levelDetails, onSlots, wholeDay } from "./figures";
import { levelNotes, overallNotes, runsOf } from "./notes";
import { sampleDays } from "./play-day";
import { relevantOptions } from "./relevant-options";
import { setUpAt } from "./set-up";

const near = (value) => expect.closeTo(value, 9);
const dayOf = async (given, level = 5) => (await wholeDay(experiment(given), level)).mean;
const detailsOf = (given, level = 5) => levelDetails(experiment(given), level);
const castsOf = async (given, level) => (await detailsOf(given, level)).spellLevels.map(({ day }) => day.mean.casts);

/** The mean number of casts in so many rounds, when each has this chance of allowing another. */
const untilFailure = (chance, rounds) => (1 - chance ** rounds) / (1 - chance);

it("spreads the rests and the travel between the fights", () => {
  const steps = stepsOf({ fights: 3, rounds: 1, shortRests: 1, travelHours: 3 });
  const fight = ["fightStarts", "round", "fightEnds"];
  expect(steps.map(({ kind }) => kind)).toEqual([...fight, "shortRest", "travel", ...fight, "travel", ...fight]);
  expect(steps.filter(({ kind }) => kind === "travel").map(({ seconds }) => seconds)).toEqual([5400, 5400]);
});

describe("slots", () => {
  const slotDay = async (given, level) =>
    (await wholeDay(onSlots(experiment({ ruleset: "mana", ...given })), level)).mean;

  it("give each slot once, and no more casts than there are rounds", async () => {
    expect(await slotDay({}, 5)).toMatchObject({ spellLevels: 4 + 2 * 3 + 3 * 2, casts: 9, ranDry: 1 });
    expect(await slotDay({ day: oneFight(3) }, 5)).toMatchObject({ spellLevels: 3 + 3 + 2, ranDry: 0 });
  });

  it("come back to a warlock at each short rest", async () => {
    expect(await slotDay({ classId: "warlock" }, 5)).toMatchObject({ casts: 3 * 2, spellLevels: 3 * 2 * 3 });
  });

  it("are a priest's own in AD&D", async () => {
    const { spellLevels } = await detailsOf({ ruleset: "spell-points", edition: "adnd", classId: "priest" }, 11);
    expect(spellLevels.map(({ slots }) => slots)).toEqual([5, 4, 4, 3, 2, 1]);
  });
});

describe("the figures that the readers of Mana Checks published", () => {
  it("passes an easy check at +3 91% of the time, and gives 8 or more casts on 51.7% of days", async () => {
    const [easy] = (await detailsOf({ ruleset: "mana-check", day: oneFight(8) })).spellLevels;
    expect(easy.chance).toBeCloseTo(0.91, 9);
    expect(1 - easy.day.mean.ranDry).toBeCloseTo(0.517, 3);
    expect(easy.day.error).toBeUndefined();
  });

  it.each([
    [6, 1.2],
    [5, 1.5],
    [4, 2],
    [3, 3],
    [2, 6],
  ])("gives a d6 that holds on %i+ %f casts", async (needed, casts) => {
    // A level 1 caster's modifier is 0, so the tide alone moves the 4 that the die must show.
    const given = experiment({ ruleset: "mana-check", options: { style: "die" }, day: { ...oneFight(), fights: 8 } });
    given.rules.options.common = { tide: 4 - needed };
    expect((await wholeDay(given, 1)).mean.casts).toBeCloseTo(casts, 9);
  });
});

describe("checks", () => {
  it("count the cast that fails", async () => {
    const casts = await castsOf({ ruleset: "mana-check", day: oneFight() }, 7);
    expect(casts).toEqual([0.91, 0.91, 0.7, 0.49].map((chance) => near(untilFailure(chance, 20))));
  });

  it("give one certain cast of each level from 6", async () => {
    expect((await castsOf({ ruleset: "mana-check" }, 20)).slice(5)).toEqual([1, 1, 1, 1]);
  });

  it("that cannot fail fill every round", async () => {
    const day = await dayOf({ ruleset: "mana-check", options: { bandDc: 1 } }, 3);
    expect(day).toMatchObject({ casts: near(16), spellLevels: near(32), ranDry: 0 });
  });
});

describe("pools", () => {
  const mana = { ruleset: "mana", edition: "adnd", options: { fatigue: false }, day: oneFight() };

  it("take the level dice at their average", async () => {
    const { pool, spellLevels } = await detailsOf({ ...mana, score: 17 });
    expect(pool).toBe(4 + 20 + 15);
    expect(spellLevels[2]).toMatchObject({ cost: 5, slots: 1, day: { mean: { casts: 7 } } });
    // Seven fireballs leave 4 mana, for a level 2 spell and a level 1.
    expect((await dayOf({ ...mana, score: 17 })).spellLevels).toBe(7 * 3 + 2 + 1);
  });

  it("recover on the road", async () => {
    const castsAfter = async (travelHours) =>
      (await dayOf({ ...mana, score: 10, day: { ...oneFight(), fights: 2, travelHours } }, 1)).casts;
    // A pool of 4, a point a cast, and 2 points an hour of walking.
    expect([await castsAfter(0), await castsAfter(1), await castsAfter(9)]).toEqual([4, 6, 8]);
  });

  it("stop a careful caster before the cast that would be mortal", async () => {
    // At level 9: levels 1 and 2 stay light, 3 and 4 go moderate, heavy, severe, and 5 is heavy and then mortal.
    expect(await castsOf({ ...mana, options: {}, day: oneFight(10) }, 9)).toEqual([10, 10, 3, 3, 1]);
  });

  it("follow once-a-day levels, dearer repeats and levels that keep their slots", async () => {
    const sixth = async (options) => (await castsOf({ ruleset: "dmg-points", options, day: oneFight() }, 19))[5];
    expect(await sixth()).toBe(1);
    expect(await sixth({ repeats: "same" })).toBe(Math.floor(123 / 9));
    // 9 + 18 + 36 is within 123, and 72 more is not.
    expect(await sixth({ repeats: "dearer" })).toBe(3);
    expect(await sixth({ slotsFrom: 6 })).toBe(2);
    expect((await dayOf({ ruleset: "dmg-points", options: { slotsFrom: 3 } })).spellLevels).toBe(2 * 3 + 9 * 2);
  });

  it("count a short-rest pool once for each rest", async () => {
    // Each 9 points buy a level 3 spell and a level 2, for 5 and 3.
    const levels = async (shortRests) =>
      (await dayOf({ preset: "short-rest-points", classId: "sorcerer", day: { shortRests } })).spellLevels;
    expect([await levels(0), await levels(2)]).toEqual([5, 15]);
  });

  it("weigh every roll of a price", async () => {
    // From 4 points, casting while 2 are left: only two 1s in a row allow a third cast.
    const day = await dayOf({ ruleset: "dmg-points", options: { costs: [null, "1d2"] }, day: oneFight() }, 1);
    expect(day.casts).toBeCloseTo(2.25, 9);
  });

  it("weigh the dice of a rest", async () => {
    // 1d4 points buy 0, 1, 1 or 2 casts at 2 each.
    const day = { ...oneFight(), fights: 2, shortRests: 1 };
    expect((await dayOf({ ruleset: "dmg-points", options: { shortRest: "1d4" }, day }, 1)).casts).toBeCloseTo(2 + 1, 9);
  });

  it("are sampled, with an error, where the dice fall in too many ways", async () => {
    const options = { maxFormula: "500", costs: [null, "1d100"] };
    const { mean, error } = await wholeDay(experiment({ ruleset: "dmg-points", options, day: oneFight() }), 1);
    // Casting stops once over 400 is spent. By Wald's identity that takes (401 + 33) / 50.5 casts, 33 being the mean overshoot.
    expect(Math.abs(mean.casts - 434 / 50.5)).toBeLessThan(1.5 * error.casts);
    expect(error.casts).toBeLessThan(0.5);
  });

  it("name a formula that cannot be worked out", async () => {
    const { problem } = await detailsOf({ ruleset: "dmg-points", options: { maxFormula: "1 / (@casterLevel - 5)" } });
    expect(problem.code).toBe("refusal.badFormula");
  });
});

describe("custom rules", () => {
  it("lose spells as often as their roll fails", async () => {
    // 1d20 + 3 against 11 passes 13 times in 20, and a failure closes the only spell.
    const day = await dayOf({ preset: "roll-to-cast", spellsPerLevel: 1, day: oneFight(3) }, 1);
    expect(day).toMatchObject({ casts: near(0.65 * untilFailure(0.65, 3)), lost: near(1 - 0.65 ** 3) });
  });

  it("take hit points as the caster dares", async () => {
    const damage = async (daring) => dayOf({ preset: "blood-for-slots", daring }, 1);
    // 8 hit points, two slots, and 4 hit points a cast.
    expect(await damage("never")).toMatchObject({ casts: 2, damage: 0, down: 0 });
    expect(await damage("lastResort")).toMatchObject({ casts: 3, damage: 4, down: 0 });
    expect(await damage("always")).toMatchObject({ casts: 2, damage: 8, down: 1 });
  });

  it("bring exhaustion once the slots are gone", async () => {
    // The third cast overreaches to level 2. Constitution +2 makes DC 12 11 times in 20, for 1 level in place of 2.
    const day = await dayOf({ preset: "overcasting", day: oneFight(3) }, 1);
    expect(day).toMatchObject({ exhaustion: near(0.55 + 2 * 0.45), lost: near(0.25) });
  });

  it("close a level for the rounds that they say", async () => {
    const customRules = [{ name: "Wait", then: [{ close: "level", rounds: "2" }] }];
    expect((await dayOf({ ruleset: "free", customRules, day: oneFight(7) }, 1)).casts).toBe(3);
  });

  it("give the same day whether it is counted or sampled", async () => {
    const given = experiment({ preset: "roll-to-cast", spellsPerLevel: 1, day: oneFight(4) });
    const counted = await wholeDay(given, 3);
    const setUp = await setUpAt(given, 3);
    const sampled = await sampleDays(setUp, setUp.book, 400);
    expect(counted.error).toBeUndefined();
    // A day's spell levels vary by under 3, so the standard error of 400 days is under 0.15.
    expect(Math.abs(mean(sampled.map(({ spellLevels }) => spellLevels)) - counted.mean.spellLevels)).toBeLessThan(0.45);
  });
});

describe("a ruleset that the lab has never heard of", () => {
  /** Each cast tosses a coin. Heads raises the strain, and at `limit` casting stops. */
  const strain = {
    id: "strain",
    options: { limit: number(2, 1, 9), colour: boolean(false) },
    stateFields: { strain: v.optional(v.number(), 0) },
    actions: {},
    covers: () => true,
    pays: () => true,
    apply: (state, { by = 0 }) => ({ strain: state.strain + by }),
    summary: () => ({}),
    quote: ({ state, options }) =>
      state.strain >= options.limit
        ? refuse("tooTired")
        : { resolve: async (dice) => ({ change: { by: (await dice.roll("1d2")).total - 1 } }) },
  };
  const given = { ruleset: "strain", rulesets: [strain], day: { fights: 12, rounds: 20 } };

  it("is counted", async () => {
    expect((await dayOf(given, 1)).casts).toBeCloseTo(4, 9);
  });

  it("gets a control for an option that matters, and none for one that does not", async () => {
    expect(await relevantOptions(experiment({ ...given, day: oneFight() }))).toEqual(["limit"]);
  });
});

it("offers each style of check its own options", async () => {
  const optionsOf = (style) =>
    relevantOptions(experiment({ ruleset: "mana-check", options: { style }, day: oneFight(2) }));
  expect(await optionsOf("bands")).toEqual(expect.arrayContaining(["style", "dailyFrom", "bandDc"]));
  expect(await optionsOf("bands")).not.toContain("baseDc");
  expect(await optionsOf("straight")).toEqual(expect.arrayContaining(["baseDc", "checkProficiency"]));
});

describe("the notes", () => {
  const byName = (notes) => Object.fromEntries(notes.map(({ code, values }) => [code.split(".").at(-1), values]));
  const notesOn = async (given, level) =>
    byName(levelNotes(await wholeDay(experiment(given), level), await detailsOf(given, level)));

  async function overall(given, levels) {
    const compare = async (casterLevel) => ({
      casterLevel,
      rules: await wholeDay(experiment(given), casterLevel),
      slots: await wholeDay(onSlots(experiment(given)), casterLevel),
    });
    return byName(overallNotes(await Promise.all(levels.map(compare))));
  }

  it("call a short-rest pool fair on a day with rests, and lean on one without", async () => {
    const given = { preset: "short-rest-points", classId: "sorcerer" };
    expect(await overall(given, [3, 5, 9])).toHaveProperty("close");
    expect(await overall({ ...given, day: { shortRests: 0 } }, [3, 5, 9])).toHaveProperty("leanAlways");
  });

  it("find free upcasting in the easy band, and in no other style or edition", async () => {
    const given = { ruleset: "mana-check", day: oneFight(2) };
    expect((await notesOn(given, 9)).freeUpcast).toEqual({ from: 1, to: 3 });
    for (const other of [{ options: { style: "die" } }, { options: { style: "straight" } }, { edition: "adnd" }])
      expect(await notesOn({ ...given, ...other }, 9)).not.toHaveProperty("freeUpcast");
  });

  it("warn of fatigue, and of a night that is not enough", async () => {
    // With Intelligence 16 the average pool is 62 at level 9 and 69 at level 10, and a night gives 64.
    const given = { ruleset: "mana", edition: "adnd", day: oneFight(2) };
    expect(await notesOn(given, 10)).toMatchObject({ tired: { percent: 100 }, slowRest: { percent: 93 } });
    expect(await notesOn(given, 9)).not.toHaveProperty("slowRest");
  });

  it("name a spell that cannot be paid for, a caster who is left on slots, and a name that is missing", async () => {
    const dear = { ruleset: "dmg-points", options: { costs: [null, null, 15] } };
    expect((await notesOn(dear, 3)).outOfReach).toEqual({ level: 2 });
    expect(await notesOn({ preset: "warlock-points" }, 3)).toHaveProperty("notCovered");
    const odd = { ruleset: "dmg-points", options: { maxFormula: "@abilities.int.mod + @skills.arc.total" } };
    expect((await notesOn(odd, 1)).unknownNames).toEqual({ names: ["@skills.arc.total"] });
  });

  it("write runs of levels briefly", () => {
    expect(runsOf([1, 3, 4, 5, 9, 10])).toEqual(["1", "3–5", "9–10"]);
  });
});
