import { expect, it } from "vitest";
import { readTime, spellTime } from "./casting-time";
import { chancePercent } from "./phrase";
import { readSchools } from "./school";

it.each([
  ["3", "3"],
  [" 3 ", "3"],
  ["3 segments", "3"],
  ["1 rd.", "1 round"],
  ["1rd", "1 round"],
  ["2 Rounds", "2 rounds"],
  ["2\u00a0rds.", "2 rounds"],
  ["1/2 round", "5"],
  ["One turn", "1 turn"],
  ["1 hr.", "1 hour"],
  ["10 minutes", "10 minutes"],
  ["1 bonus action", "1 round"],
  ["Reaction", "reaction"],
])("reads a casting time of %j as %s", (text, spelled) => {
  expect(spellTime(readTime(text, "segments"))).toBe(spelled);
});

it.each(["", "Special", "2d12 hours", "1 turn/level", "1-4 rounds", "0", "3 fortnights"])(
  "does not guess at %j",
  (text) => {
    expect(readTime(text, "segments")).toBeUndefined();
  },
);

it.each([
  ["Invocation/Evocation", ["evocation", "evocation"]],
  ["Illusion, Phantasm", ["illusion", "illusion"]],
  ["Greater Divination", ["divination"]],
  ["Alteration", ["transmutation"]],
  ["Necromancer", ["necromancy"]],
  ["trs", ["transmutation"]],
  ["Wild Magic; Abjuration", ["wild-magic", "abjuration"]],
  ["", []],
])("reads the school %j as %j", (text, schools) => {
  expect(readSchools(text)).toEqual(schools);
});

it.each([
  [0, 0],
  [0.001, 1],
  [0.514, 51],
  [0.996, 99],
  [1, 100],
])("shows a chance of %f as %i%%", (chance, shown) => expect(chancePercent(chance)).toBe(shown));
