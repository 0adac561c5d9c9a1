import { describe, expect, it } from "vitest";
import {
  chanceOfAtLeast,
  fillNames,
  givesAmount,
  oddsOf,
  parseFormula,
  rangeOfFormula,
  rollFormula,
  simplified,
} from ".";

const rolled = (formula, ...faces) => rollFormula(parseFormula(formula), () => faces.shift());

describe("a formula's range", () => {
  it.each([
    ["2 + 3 * 4", 14, 14],
    ["10 - 2 - 3", 5, 5],
    ["1d20 + -1", 0, 19],
    ["ceil(3 / 2)d6[fire]", 2, 12],
    ["8 + 1d6 - (1 + 1d6)", 2, 12],
    ["-1d4", -4, -1],
    ["abs(1d6 - 4)", 0, 3],
    ["4d6dl", 3, 18],
    ["2d20kh + 3", 4, 23],
    ["{1d6, 1d8}kh", 1, 8],
    ["5d6cs>=5", 0, 5],
    ["1d6x", 1, Infinity],
    ["0d6", 0, 0],
    ["clamp(1d20, 5, 10)", 5, 10],
  ])("of %s is %d to %d", (formula, min, max) => expect(rangeOfFormula(formula)).toMatchObject({ min, max }));

  it.each(["", "3 +* (", "1d0", "1001d6", "600d6 + 600d6", "1 / 0", "6 / (1d3 - 2)", "@x", "alert(1)", "2 3"])(
    "is missing for %j",
    (formula) => expect(rangeOfFormula(formula)).toBeUndefined(),
  );
});

describe("an amount", () => {
  it.each(["10 - 1d4", "8 + 1d6 - (1 + 1d6)", "9 + -1 * 1d4", "12 / d4", "9 - max(1, 1d4)", "1d6x", "-1"])(
    "may be %s only where it is signed",
    (formula) => expect([givesAmount(formula, true), givesAmount(formula, true, true)]).toEqual([false, true]),
  );
  it("has a limit", () => expect(givesAmount("pow(10, 308)", true, true)).toBe(false));
  it("may divide by a name less 1", () => expect(givesAmount("6 / (@level - 7)", false)).toBe(true));
  it("rolls dice only where allowed", () => expect(givesAmount("(@level)d4", false)).toBe(false));
});

describe("the odds", () => {
  it.each([
    ["1d20 + 3", 13, 0, 0.55],
    ["2d20kh", 11, 0, 0.75],
    ["2d20kl", 11, 0, 0.25],
    ["2d6", 7, 0, 21 / 36],
    ["1d20 - 1d4", 19, 0, 1 / 80],
    ["1d20 + 30", 10, 2, 0.9],
    ["2d20kh + 30", 10, 1, 399 / 400],
    ["1d6x", 7, 0, 1 / 6],
    ["1d6r1", 2, 0, 35 / 36],
    ["(1d2)d2", 4, 0, 1 / 8],
  ])("of %s reaching %d with a fumble at %d", (formula, target, fumble, chance) =>
    expect(chanceOfAtLeast(oddsOf(formula, fumble), target)).toBeCloseTo(chance),
  );
  it("are given up where there are too many cases", () => expect(oddsOf("100d100kh50")).toBeUndefined());
});

it("rolls from left to right, and gives the dice that count", () => {
  expect(rolled("2d20kl + 1d4", 15, 6, 3)).toEqual({ total: 9, faces: [6, 3] });
  expect(rolled("1d6x", 6, 6, 2).total).toBe(14);
});

it.each([
  ["(4 - min(4, 7, floor(5 / 2)))d6", "2d6"],
  ["1d(max(4, 6 - 2 * floor((4 - 4) / 2))) + min(1, 3)", "1d6 + 1"],
  ["1d20 + 0", "1d20"],
  ["1d20 + -1", "1d20 - 1"],
  ["1d20 + 0.5 + 0 * 2 + 0d6", "1d20 + 0.5 + 0 * 2 + 0d6"],
  ["floor(1d6 / 2) * (1 - 3)", "floor(1d6 / 2) * (1 - 3)"],
])("%s reads as %s", (formula, expected) => expect(simplified(formula)).toBe(expected));

it("fills in known names alone", () => {
  expect(fillNames("(@count)d(@max) + @max-1 + @max.value + round(@count)", { count: 2, max: 8 })).toBe(
    "(2)d(8) + 8-1 + @max.value + round(2)",
  );
});
