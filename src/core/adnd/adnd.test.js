import { describe, expect, it } from "vitest";
import { readTime } from "../model/casting-time";
import { sharesSchool } from "../model/school";
import { callingOf, castingClasses, proficiencyClass, specialistSchool, splitClasses } from "./classes";
import { isDamageRoll } from "./spells";
import { Dictionary, MOST_WORDS, readWords } from "./words";

const taught = (kind, meanings) => Object.entries(meanings).map(([word, meaning]) => ({ kind, word, meaning }));
const ENGLISH = new Dictionary();
const FOREIGN = new Dictionary([
  ...taught("class", { Kleriker: "cleric", Kämpfer: "fighter", Waldläufer: "ranger", Beschwörer: "conjuration" }),
  ...taught("school", { Beschwörung: "conjuration", 幻術: "illusion" }),
  ...taught("time", { Runden: "round", Phase: "turn", ラウンド: "round" }),
  ...taught("prepared", { vorbereitet: "prepared", x: "unprepared" }),
]);

const casts = (names, levels, { dictionary = ENGLISH, lists = [] } = {}) =>
  castingClasses(splitClasses(names, levels), dictionary, () => lists).map(
    ({ calling, level, former }) => `${former ? "ex " : ""}${calling} ${level}`,
  );

describe("a class's name", () => {
  it.each([
    ["Magic-User", "5", ["wizard 5"]],
    ["MU", "5", ["wizard 5"]],
    ["Elf", "3", ["wizard 3"]],
    ["Elf Thief", "3", []],
    ["Fighter / Illusionist", "4/5", ["wizard 5"]],
    ["Mage/Cleric", "4", ["wizard 4", "priest 4"]],
    ["ex-Mage/Thief", "4/6", ["ex wizard 4"]],
    ["Paladin", "10", ["priest 2"]],
    ["Bard", "5", ["wizard 4"]],
  ])("%j at level %s casts as %j", (names, levels, expected) => {
    expect(casts(names, levels)).toEqual(expected);
  });

  it("that is unknown goes by the actor's spells, unless another class is known to cast", () => {
    expect(casts("Hexe", "3")).toEqual([]);
    expect(casts("Hexe", "3", { lists: ["", "Cleric"] })).toEqual(["wizard 3"]);
    expect(casts("Hexe", "3", { lists: ["Druid", "Cleric", ""] })).toEqual(["priest 3"]);
    expect(casts("Hexe/Cleric", "9/3", { lists: [""] })).toEqual(["priest 3"]);
  });

  it("gives way to an identifier or a spell list only if it is unknown", () => {
    const callingFor = (name, ...aliases) => castingClasses([{ name, level: 9, aliases }], ENGLISH, () => [])[0];
    expect(callingFor("Clerc", "clerc", "Cleric")).toMatchObject({ id: "clerc", calling: "priest", level: 9 });
    expect(callingFor("Paladin", "paladin", "Cleric")).toMatchObject({ progression: "partial", level: 1 });
  });
});

describe("a taught word", () => {
  it("makes a class known, in any case and beside other classes", () => {
    expect(casts("KÄMPFER/kleriker", "5/4", { dictionary: FOREIGN, lists: [""] })).toEqual(["priest 4"]);
    expect(callingOf("Kleriker", FOREIGN)).toBe("priest");
    expect(proficiencyClass({ name: "Waldläufer", level: 1 }, FOREIGN)).toMatchObject({
      group: "warrior",
      ranger: true,
    });
    expect(proficiencyClass({ name: "Waldläufer", level: 1 }, ENGLISH)).toMatchObject({ group: "rogue" });
  });

  it("makes a specialist", () => {
    const classes = castingClasses(splitClasses("Beschwörer", "5"), FOREIGN, () => []);
    expect([classes[0].calling, specialistSchool(classes, FOREIGN)]).toEqual(["wizard", "conjuration"]);
  });

  it.each(["conjuration", "Beschwörung", "Illusion"])("lets a specialist in %s match a spell's schools", (school) => {
    expect(sharesSchool(school, FOREIGN.schools("Beschwörung、幻術"))).toBe(true);
    expect(sharesSchool(school, FOREIGN.schools("Nekromantie"))).toBe(false);
  });

  it.each([
    ["2 Runden", { amount: 2, unit: "round" }],
    ["1 phase.", { amount: 1, unit: "turn" }],
    ["½ Phase", { amount: 5, unit: "round" }],
    ["３ラウンド", { amount: 3, unit: "round" }],
    ["3", { amount: 3, unit: "segment" }],
    ["2 Stunden", undefined],
  ])("reads the casting time %j", (text, time) => {
    expect(readTime(FOREIGN.time(text), "segments")).toEqual(time);
  });

  it.each([
    [{ words: [{ kind: "time", word: "Runde", meaning: "mage" }] }, "words.words.0"],
    [{ words: Array(MOST_WORDS + 1).fill({ kind: "time", word: "r", meaning: "round" }) }, "words.words"],
  ])("is refused if it is malformed, or one too many", (stored, path) => {
    expect(() => readWords(stored)).toThrow(expect.objectContaining({ path }));
  });
});

it.each([
  ...["true", "2", "Yes", "prepared", "Memorized", "always", "vorbereitet"].map((text) => [text, true]),
  ...["", "0", "-1", "No", "false", "unprepared", "not prepared", "none", "x"].map((text) => [text, false]),
])("a Prepared field of %j is %s", (text, prepared) => {
  expect(FOREIGN.isPrepared(text)).toBe(prepared);
});

it.each([
  ["1d6+1", "Magic Missile", "1 turn", true],
  ["1d6+1", "C1.1 Cure Light Wounds", "Instant", false],
  ["4d4", "Sleep", "4d4 turns", false],
  ["1d100", "Teleport", "Instant", false],
])("the roll %s of %s lasting %s is damage: %s", (formula, name, duration, isDamage) => {
  expect(isDamageRoll(formula, name, duration)).toBe(isDamage);
});
