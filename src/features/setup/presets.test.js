import { describe, expect, it } from "vitest";
import { withPreset } from "./presets";

const rule = (name, damage = "1") => ({ name, then: [{ damage }] });
const presetOf = (rules) => ({
  namesRuleset: "ruleset" in rules,
  rules: { ruleset: "mana-check", classes: {}, options: {}, ...rules },
});

const WORLD = {
  ruleset: "mana",
  classes: { bard: "slots" },
  options: { common: { npcs: true }, mana: { mostBoosts: 1 }, "dmg-points": { poolName: "Vim" } },
  classOptions: { sorcerer: { "dmg-points": { shortRest: "1" } }, wizard: { mana: { fatigue: false } } },
  customRules: [rule("Blood"), rule("Toll")],
};

describe("a preset", () => {
  const preset = presetOf({
    ruleset: "dmg-points",
    options: { "dmg-points": { longRest: "5" } },
    customRules: [rule("blood", "2")],
  });

  it("replaces what it plays, and keeps the general options and other rulesets'", () => {
    expect(withPreset(WORLD, preset, false)).toEqual({
      ruleset: "dmg-points",
      classes: {},
      options: { common: { npcs: true }, mana: { mostBoosts: 1 }, "dmg-points": { longRest: "5" } },
      customRules: [rule("blood", "2")],
    });
  });

  it("once added, replaces only a rule of the same name", () => {
    expect(withPreset(WORLD, preset, true)).toEqual({
      ...WORLD,
      ruleset: "dmg-points",
      options: { ...WORLD.options, "dmg-points": { poolName: "Vim", longRest: "5" } },
      customRules: [rule("Toll"), rule("blood", "2")],
    });
  });

  it("for one class touches no other", () => {
    const sorcerer = { "dmg-points": { sorceryFromPool: true } };
    const forClass = presetOf({ classes: { sorcerer: "dmg-points" }, classOptions: { sorcerer } });
    expect(withPreset(WORLD, forClass, false)).toEqual({
      ...WORLD,
      classes: { bard: "slots", sorcerer: "dmg-points" },
      classOptions: { ...WORLD.classOptions, sorcerer },
    });
  });
});
