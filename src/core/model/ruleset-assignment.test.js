import { describe, expect, it } from "vitest";
import { highestLevel } from "./caster";
import { resolveRuleset } from "./ruleset-assignment";
import { rulesReaders } from "./house-rules";
import { RULESETS } from "../rulesets";
import { pool } from "../rulesets/spell-points/pool";

const CLASSES = {
  wizard: { calling: "wizard", progression: "full", ability: "int" },
  cleric: { calling: "priest", progression: "full", ability: "wis" },
  sorcerer: { calling: "other", progression: "full", ability: "cha" },
  paladin: { calling: "other", progression: "partial", ability: "cha" },
  warlock: { calling: "other", progression: "pact", ability: "cha" },
};

function enrolled(edition, levels, rules, { profile, former, ...creature } = {}) {
  const { readRules, readProfile } = rulesReaders(RULESETS, edition);
  const classes = Object.entries(levels).map(([id, level]) => ({ id, level, former: id === former, ...CLASSES[id] }));
  return resolveRuleset({ classes, ...creature }, edition, readRules(rules), readProfile(profile), RULESETS);
}

const gist = (enrolment) => enrolment && [enrolment.ruleset.id, enrolment.level, enrolment.classes.map(({ id }) => id)];

describe("on fifth edition", () => {
  const fifth = (levels, slotLevel, rules, more) => gist(enrolled("5e", levels, rules, { slotLevel, ...more }));

  it("the default is Mana Checks, for full casters", () => {
    expect(fifth({ sorcerer: 5 }, 5)).toEqual(["mana-check", 5, ["sorcerer"]]);
    expect(fifth({ paladin: 5 }, 3)).toBeUndefined();
    expect(fifth({ paladin: 5 }, 3, { options: { "mana-check": { halfCasters: true } } })).toEqual([
      "mana-check",
      3,
      ["paladin"],
    ]);
  });

  it("the highest class chooses, the first on a tie, and all slots convert together", () => {
    const rules = { ruleset: "mana" };
    expect(fifth({ cleric: 2, wizard: 3 }, 5, rules)).toEqual(["mana", 5, ["wizard", "cleric"]]);
    expect(fifth({ cleric: 3, wizard: 3 }, 6, rules)).toBeUndefined();
    expect(fifth({ wizard: 3, cleric: 3 }, 6, rules)?.[0]).toBe("mana");
  });

  it("a class overrides the world, and an actor overrides both", () => {
    const rules = { ruleset: "mana", classes: { wizard: "slots", sorcerer: "dmg-points" } };
    expect(fifth({ wizard: 5 }, 5, rules)).toBeUndefined();
    expect(fifth({ sorcerer: 5 }, 5, rules)?.[0]).toBe("dmg-points");
    expect(fifth({ wizard: 5 }, 5, rules, { profile: { ruleset: "spell-points" } })?.[0]).toBe("spell-points");
    expect(fifth({ sorcerer: 5 }, 5, rules, { profile: { ruleset: "slots" } })).toBeUndefined();
  });

  it("an NPC keeps its slots unless NPCs, or that one, are opted in", () => {
    expect(fifth({ wizard: 9 }, 9, {}, { npc: true })).toBeUndefined();
    expect(fifth({ wizard: 9 }, 9, { options: { common: { npcs: true } } }, { npc: true })?.[1]).toBe(9);
    expect(fifth({ wizard: 9 }, 9, {}, { npc: true, profile: { ruleset: "mana" } })?.[0]).toBe("mana");
  });

  it("Pact Magic stays out unless opted in, and then reaches no higher than its slots", () => {
    const rules = { ruleset: "dmg-points" };
    expect(fifth({ warlock: 11 }, 0, rules)).toBeUndefined();
    expect(fifth({ warlock: 6, wizard: 2 }, 2, rules)).toEqual(["dmg-points", 2, ["wizard"]]);
    const { options, ...caster } = enrolled("5e", { warlock: 11 }, { ...rules, options: { common: { pact: true } } });
    expect([caster.level, highestLevel({ caster: { ...caster, edition: "5e" }, options })]).toEqual([11, 5]);
  });
});

describe("in AD&D", () => {
  it("the default is Mana, and a mage/cleric keeps slots for the cleric", () => {
    expect(gist(enrolled("adnd", { cleric: 6, wizard: 5 }))).toEqual(["mana", 5, ["wizard"]]);
  });

  const spellPoints = (levels, more) => {
    const rules = { ruleset: "spell-points", options: { "spell-points": { levelUp: "max" } } };
    const { options, ...enrolment } = enrolled("adnd", levels, rules, more);
    const caster = { ...enrolment, edition: "adnd", scores: { int: 16, wis: 18 }, modifiers: [] };
    return pool({ caster, options, state: { spent: 0, schoolSpent: 0, rolls: {} } }).max;
  };

  it("a multi-class caster's spell points use the better ability", () => {
    expect(spellPoints({ wizard: 5, cleric: 4 })).toBe(30 + 5 * 3);
  });

  it("a dual-class caster keeps the bonus earned in the old class", () => {
    expect(spellPoints({ wizard: 5, cleric: 3 }, { former: "cleric" })).toBe(30 + 5 * 2 + 3 * 3);
  });
});
