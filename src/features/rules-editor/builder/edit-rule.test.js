import { describe, expect, it } from "vitest";
import { EFFECTS } from "../../../core/custom-rules/schema";
import { validateRules } from "../../../core/custom-rules/validate";
import { editRule, effectOf, NEW_CONDITIONS, NEW_STEPS, withoutClass } from "./edit-rule";

const plain = (rule) => JSON.parse(JSON.stringify(rule));
const START = { name: "Rule", then: [{ lose: true }] };
const built = (edits, from = START) => Object.entries(edits).reduce((rule, edit) => editRule(rule, ...edit), from);
const validated = (rule) => validateRules([rule], () => true);

describe("the rule builder", () => {
  it("offers every effect of the language", () => {
    expect(new Set(Object.values(NEW_STEPS).map(effectOf))).toEqual(new Set(EFFECTS));
  });

  it("gives a rule that works for every condition with every effect", () => {
    for (const condition of Object.keys(NEW_CONDITIONS)) {
      for (const effect of Object.keys(NEW_STEPS)) {
        const line = effect === "say" && { "then.0.say": "Sparks fly." };
        const rule = built({ roll: "formula", "then.0.if": condition, "then.0.effect": effect, ...line });
        expect(validated(rule), `${condition}, ${effect}`).toEqual([plain(rule)]);
      }
    }
  });

  it("builds every field of a rule", () => {
    const rule = built({
      name: "Wild",
      when: "chosen",
      most: "@proficiency",
      "levels.first": "0",
      "levels.last": "5",
      classes: "wizard",
      place: "scene",
      roll: "con",
      "roll.target": "12",
      counter: "spell",
      "counter.start": "12",
      "counter.min": "4",
      "counter.max": "20",
      "counter.reset": "short",
      "then.0.if": "poolAtMost",
      "then.0.poolAtMost": "25",
      "then.0.effect": "closeLevel",
      "then.0.duration": "rounds",
      "then.0.rounds": "1d6 + 1",
    });
    expect(plain(rule)).toEqual({
      name: "Wild",
      when: "chosen",
      most: "@proficiency",
      levels: [0, 5],
      classes: ["wizard"],
      place: true,
      roll: { save: "con", target: "12" },
      counter: { each: "spell", start: "12", min: "4", max: "20", reset: "short" },
      then: [{ if: { poolAtMost: 0.25 }, close: "level", rounds: "1d6 + 1" }],
    });
  });

  it("leaves nothing behind that the sentences no longer show", () => {
    const rule = built({
      when: "short",
      above: "1",
      roll: "formula",
      counter: "caster",
      classes: "bard",
      place: "scene",
    });
    const undone = built(
      { when: "always", roll: "none", counter: "none", place: "anywhere" },
      withoutClass(rule, "bard"),
    );
    expect(plain(undone)).toEqual(START);
  });

  it("never lets the lowest level pass the highest", () => {
    expect(built({ "levels.last": "3", "levels.first": "5" }).levels).toEqual([5, 5]);
    expect(built({ "levels.last": "0" }).levels).toEqual([0, 0]);
  });

  it("takes a blank margin for a fault, and not for 0", () => {
    const rule = built({ roll: "formula", "then.0.if": "failBy", "then.0.failBy": "" });
    expect(validated(rule).path).toMatch(/^customRules\.0\.then\.0\.if/);
  });
});
