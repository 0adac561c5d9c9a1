import { expect, it } from "vitest";
import { english } from "../../../test/unit/support/caster.js";
import { givesAmount } from "../model/formula";
import { describeRule } from "./describe";
import { validateRules } from "./validate";

const LOSE = [{ lose: true }];
const ROLL = { formula: "1d20", target: 10 };
const check = (...rules) =>
  validateRules(
    rules.map((rule) => ({ name: "Rule", then: LOSE, ...rule })),
    givesAmount,
  );

it.each([
  [{ name: " " }, "name", "needs a name"],
  [{ name: undefined }, "name", "needs a name"],
  [{ when: "never" }, "when", "always, chosen or short"],
  [{ colour: "red" }, "colour", "no such field"],
  [{ most: 3 }, "most", "the player chooses"],
  [{ above: 1 }, "above", "runs short"],
  [{ levels: [3, 1] }, "levels", "the lower first"],
  [{ levels: [1, 10] }, "levels.1", "from 0 to 9"],
  [{ counter: { each: "day" } }, "counter.each", "caster or spell"],
  [{ counter: { start: "1d4" } }, "counter.start", "cannot roll dice"],
  [{ roll: [] }, "roll", "an object"],
  [{ roll: { target: 1 } }, "roll.formula", "either a formula or a save"],
  [{ roll: { ...ROLL, save: "con" } }, "roll.save", "either a formula or a save"],
  [{ roll: { save: "luck", target: 1 } }, "roll.save", "spellcasting"],
  [{ roll: { formula: "1d20" }, then: [{ if: "fail", lose: true }] }, "roll.target", "needs a target"],
  [{ roll: { formula: "1001d6" } }, "roll.formula", "1000 dice"],
  [{ roll: { formula: "1d20", target: "@total" } }, "roll.target", "only after a roll"],
  [{ then: [] }, "then", "a roll or a step"],
  [{ then: Array(21).fill(LOSE[0]) }, "then", "at most 20 steps"],
  [{ then: [{}] }, "then.0", "exactly one effect"],
  [{ then: [{ lose: true, damage: 1 }] }, "then.0.damage", "exactly one effect"],
  [{ then: [{ lose: false }] }, "then.0.lose", "takes true"],
  [{ then: [{ if: "fail", lose: true }] }, "then.0.if", "have a roll"],
  [{ roll: ROLL, then: [{ if: "fumble", lose: true }] }, "then.0.if", "fumble number"],
  [{ roll: ROLL, then: [{ if: "pass", cost: 1 }] }, "then.0.if", "takes no condition"],
  [{ then: [{ if: { poolAtMost: 50 }, lose: true }] }, "then.0.if", "from 0 to 1"],
  [{ then: [{ cost: "1d4" }] }, "then.0.cost", "cannot roll dice"],
  [{ then: [{ damage: "game.shutDown()" }] }, "then.0.damage", "cannot be worked out"],
  [{ then: [{ damage: "pow(10, 308)" }] }, "then.0.damage", "cannot be worked out"],
  [{ then: [{ damage: {} }] }, "then.0.damage", "a number or a formula"],
  [{ then: [{ fatigue: "sleepy" }] }, "then.0.fatigue", "cannot be worked out"],
  [{ then: [{ damage: 1, rounds: 2 }] }, "then.0.rounds", "closes something"],
  [{ then: [{ counter: 1 }] }, "then.0.counter", "keep a counter"],
])("%j is wrong at %s", (rule, field, reason) => {
  const error = check(rule);
  expect([error.path, english(error.reason)]).toEqual([`customRules.0.${field}`, expect.stringContaining(reason)]);
});

it("no two rules share a name, and there are at most 50", () => {
  expect(check({}, { name: "rule " }).path).toBe("customRules.1.name");
  const many = (count) => check(...Array.from({ length: count }, (_, index) => ({ name: `Rule ${index}` })));
  expect([many(50).length, english(many(51).reason)]).toEqual([50, "This takes a list of at most 50 rules."]);
});

it("a formula pasted from a page reads as a typed one", () => {
  expect(check({ then: [{ damage: "2\u00a0× @spellLevel − 1" }] })[0].then).toEqual([
    { damage: "2 * @spellLevel - 1" },
  ]);
});

it("a rule reads as sentences", () => {
  const [rule] = check({
    when: "short",
    above: 1,
    levels: [1, 5],
    counter: { start: 12, min: 4 },
    roll: { save: "con", target: "10 + @spellLevel" },
    then: [{ if: { failBy: 5 }, exhaustion: 1 }, { if: "pass", close: "level", rounds: "1d4" }, { fatigue: "heavy" }],
  });
  expect(describeRule(rule).map(english)).toEqual([
    "It pays for a cast that the caster could not otherwise pay for.",
    "It also allows spells 1 level above the caster's highest.",
    "Only for spells of levels 1 to 5.",
    "Each caster has a counter that starts at 12.",
    "It never falls below 4.",
    "A long rest resets it.",
    "Save with Constitution against DC 10 + @spellLevel.",
    "On a failure by 5 or more: Take 1 level of exhaustion.",
    "On a success: The spell's level closes for 1d4 rounds.",
    "Fatigue becomes at least heavy.",
  ]);
});
