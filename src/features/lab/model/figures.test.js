import * as v from "valibot";
import { describe, expect, it } from "vitest";
import { findingsOf, runsOf } from "./warnings";
import { leversOf } from "./relevant-options";
import { refuse } from "../../../core/model/phrase";
import { boolean, number } from "../../../core/model/option";
import { atLevel, experiment, figuresFor } from "../../../../test/support/lab.js";

const near = (value) => expect.closeTo(value, 9);
const casts = ({ spells }) => spells.map(({ average }) => average);

describe("the figures that the article's readers published", () => {
  it("passes an easy check at +3 91% of the time, and gives 8 or more casts on 51.7% of days", async () => {
    const [easy] = (await atLevel({ ruleset: "mana-check" }, 5)).spells;
    expect(easy.chance).toBeCloseTo(0.91, 9);
    expect(1 - easy.dry[7]).toBeCloseTo(0.517, 3);
  });

  it.each([
    [6, 1.2],
    [5, 1.5],
    [4, 2],
    [3, 3],
    [2, 6],
  ])("gives a d6 that holds on %i+ %f casts", async (needed, mean) => {
    // A level 1 caster's modifier is 0, so the tide alone moves the 4 that the die must show.
    const level = await atLevel({ ruleset: "mana-check", options: { style: "die", tide: 4 - needed } }, 1);
    expect(casts(level)).toEqual([near(mean)]);
  });
});

describe("checks", () => {
  it("counts the cast that fails, and the bands together in a whole day", async () => {
    const level = await atLevel({ ruleset: "mana-check" }, 7);
    const [easy, standard, hard] = [1 / 0.09, 1 / 0.3, 1 / 0.51];
    expect(casts(level)).toEqual([easy, easy, standard, hard].map(near));
    expect(level.spells[2].dry.slice(0, 4)).toEqual([0, 0.3, 0.51, 0.657].map(near));
    expect(level.wholeDay).toMatchObject({ average: near(2 * easy + 3 * standard + 4 * hard), slots: 23 });
  });

  it("gives one certain cast of each level from 6", async () => {
    const { spells } = await atLevel({ ruleset: "mana-check" }, 20);
    expect(spells.slice(5).map(({ average, dry }) => [average, dry])).toEqual(Array(4).fill([1, undefined]));
  });

  it("lets each spell fail by itself under straight checks", async () => {
    const setUp = { ruleset: "mana-check", options: { style: "straight" }, build: { score: 18, spellsPerLevel: 2 } };
    const [first] = (await atLevel(setUp, 1)).spells;
    expect(first).toMatchObject({ chance: near(0.7), average: near(2 / 0.3) });
    expect(first.dry.slice(0, 4)).toEqual([0, 0, 0.09, 0.09 + 2 * 0.09 * 0.7].map(near));
  });

  it("knows a check that cannot fail", async () => {
    const level = await atLevel({ ruleset: "mana-check", options: { bandDc: 1 } }, 3);
    expect([...casts(level), level.wholeDay.average]).toEqual([Infinity, Infinity, Infinity]);
  });
});

describe("pools", () => {
  const mana = { ruleset: "mana", edition: "adnd" };

  it("gives the range of Mana's level dice", async () => {
    const level = await atLevel({ ...mana, build: { score: 17 } }, 5);
    expect(level.pool).toEqual({ worst: 4 + 8 + 15, average: 4 + 20 + 15, best: 4 + 32 + 15 });
    expect(level.spells[2]).toMatchObject({ cost: 5, worst: 5, average: 7, best: 10, slots: 1 });
    // Seven fireballs leave 4 mana, for a level 2 spell and a level 1.
    expect(level.wholeDay).toMatchObject({ average: 7 * 3 + 2 + 1, slots: 4 + 2 * 2 + 3 });
  });

  it("adds a specialist's school mana", async () => {
    const level = await atLevel({ ...mana, build: { score: 10, specialist: true } }, 4);
    expect(casts(level)).toEqual([19 + 9, 9]);
  });

  it("counts the casts that come before mortal fatigue", async () => {
    // At level 9: levels 1 and 2 stay light, 3 and 4 go moderate, heavy, severe, and 5 is heavy and then mortal.
    const beforeMortal = async (options) => (await atLevel({ ...mana, options }, 9)).spells.map((s) => s.beforeMortal);
    expect(await beforeMortal()).toEqual([Infinity, Infinity, 3, 3, 1]);
    expect(await beforeMortal({ fatigue: false })).toEqual(Array(5).fill(undefined));
  });

  it("reaches Spell Points' printed maxima", async () => {
    const { levels } = await figuresFor({ ruleset: "spell-points", edition: "adnd", build: { score: 9 } }, [10, 20]);
    expect(levels.map(({ pool }) => [pool.worst, pool.best])).toEqual([
      [10, 74],
      [20, 186],
    ]);
    expect(levels[1].spells.map(({ best }) => best)).toEqual([186, 93, 62, 46, 37, 31, 26, 23, 20]);
  });

  it("compares a priest with a priest's slots", async () => {
    const { spells } = await atLevel({ ruleset: "spell-points", edition: "adnd", build: { calling: "priest" } }, 11);
    expect(spells.map(({ slots }) => slots)).toEqual([5, 4, 4, 3, 2, 1]);
  });

  it("follows once-a-day levels, dearer repeats and levels that keep their slots", async () => {
    const sixth = async (options) => (await atLevel({ ruleset: "dmg-points", options }, 19)).spells[5].average;
    expect(await sixth()).toBe(1);
    expect(await sixth({ repeats: "same" })).toBe(Math.floor(123 / 9));
    // 9 + 18 + 36 is within 123, and 72 more is not.
    expect(await sixth({ repeats: "dearer" })).toBe(3);
    expect(await sixth({ slotsFrom: 6 })).toBe(2);
    const { wholeDay } = await atLevel({ ruleset: "dmg-points", options: { slotsFrom: 3 } }, 5);
    expect(wholeDay.average).toBe(2 * 3 + 9 * 2);
  });

  describe("with dice in a price", () => {
    const priced = (formula) => ({
      ruleset: "dmg-points",
      options: { costs: [0, formula, 3, 5, 6, 7, 9, 10, 11, 13] },
      formulaRange: () => ({ min: 1, max: 2 }),
    });

    it("weighs every roll", async () => {
      // From 4 points, casting while 2 are left: only two 1s in a row allow a third cast.
      const [spell] = (await atLevel(priced("1d2"), 1)).spells;
      expect(spell.average).toBeCloseTo(2.25, 9);
      expect(spell.dry.slice(0, 4)).toEqual([0, 0, 0.75, 1].map(near));
    });

    it("names a formula that it cannot count, and gives no figure", async () => {
      expect(await figuresFor(priced("1d2x"))).toEqual({
        levels: [],
        problem: { code: "lab.problem.uncountable", values: { formula: "1d2x" } },
      });
    });
  });

  it("stops at a pool too large to count", async () => {
    const { problem } = await figuresFor({ ruleset: "dmg-points", options: { maxTable: [100_000] } });
    expect(problem.code).toBe("lab.problem.tooLong");
  });
});

describe("a ruleset that the lab has never heard of", () => {
  /** Each cast rolls a coin. Heads raises the strain, tails lowers it if `mends`, and at `limit` casting stops. */
  const strain = {
    id: "strain",
    options: { limit: number(2, 1, 9), mends: boolean(false), colour: boolean(false) },
    stateFields: { strain: v.optional(v.number(), 0) },
    pays: () => true,
    apply: (state, { by = 0 }) => ({ strain: Math.max(0, state.strain + by) }),
    summary: () => ({}),
    quote: ({ state, options }) =>
      state.strain >= options.limit
        ? refuse("strained")
        : {
            resolve: async (dice) => ({
              change: { by: (await dice.roll("1d2")).total === 2 ? 1 : -Number(options.mends) },
            }),
          },
  };

  it("is counted, even where a day can return to an earlier state", async () => {
    // The mean waits for two heads, and for two heads in a row.
    expect(casts(await atLevel({ ruleset: strain }, 1))).toEqual([near(4)]);
    expect(casts(await atLevel({ ruleset: strain, options: { mends: true } }, 1))).toEqual([near(6)]);
  });

  it("gets a control for an option that matters, and none for one that does not", async () => {
    expect(await leversOf(experiment({ ruleset: strain }))).toEqual({ options: ["limit", "mends"], build: [] });
  });
});

describe("the notes", () => {
  async function notesOn(setUp) {
    const findings = findingsOf((await figuresFor(setUp)).levels);
    const entry = ({ code, values }) => [code.split(".").at(-1), { ...values, where: values.where.values.levels }];
    return Object.fromEntries(findings.map(entry));
  }

  it("finds free upcasting in the easy band from level 5, and in no other style or edition", async () => {
    expect((await notesOn({ ruleset: "mana-check" })).freeUpcast).toEqual({ where: "5–20", level: 9, from: 1, to: 3 });
    for (const setUp of [{ options: { style: "die" } }, { options: { style: "straight" } }, { edition: "adnd" }])
      expect(await notesOn({ ruleset: "mana-check", ...setUp })).not.toHaveProperty("freeUpcast");
  });

  it("warns of Mana's second strong spell, and of a night that is not enough", async () => {
    const notes = await notesOn({ ruleset: "mana", edition: "adnd" });
    expect(notes.mortalSecond.where).toBe("1–20");
    // With Intelligence 16 the average pool is 62 at level 9 and 69 at level 10, and a night gives 64.
    expect(notes.slowRest.where).toBe("10–20");
  });

  it("finds nothing where slots pay for everything", async () => {
    expect(await notesOn({ ruleset: "dmg-points", options: { slotsFrom: 1 } })).toEqual({});
  });

  it("finds spells that never run out, and spells that cannot be paid for", async () => {
    const notes = await notesOn({ ruleset: "dmg-points", options: { costs: [0, 0, 15, 5, 6, 7, 9, 10, 11, 13] } });
    expect(notes.endless).toMatchObject({ where: "1–20", spellLevel: 1 });
    expect(notes.outOfReach).toMatchObject({ where: "3", spellLevel: 2 });
  });

  it("writes runs of levels briefly", () => {
    expect(runsOf([1, 3, 4, 5, 9, 10])).toBe("1, 3–5, 9–10");
  });
});

it("offers each style of check its own settings", async () => {
  const levers = (style) => leversOf(experiment({ ruleset: "mana-check", options: { style } }));
  expect(await levers("bands")).toEqual({ options: ["style", "dailyFrom", "bandDc"], build: [] });
  expect((await levers("die")).options).toContain("tide");
  expect(await levers("straight")).toEqual({
    options: ["style", "dailyFrom", "baseDc", "checkProficiency"],
    build: ["score", "spellsPerLevel"],
  });
});
