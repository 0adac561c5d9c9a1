import { describe, expect, it } from "vitest";
import { resolveOptions } from "../model/house-rules";
import { castingSlots, isBroken, refusalOf, trainingLimits, weaponSlots } from "./limits";
import { bonusOf, rankOf, trainingFor } from "./training";

const OPTIONS = resolveOptions(undefined, "adnd");
const ofClass = (group, level, more) => ({ group, level, ...more });
const weapon = (slots, origin = "current", name = "Mace") => ({ name, slots, origin });
const training = (slots, more) => ({
  weapons: slots.map((count) => (typeof count === "number" ? weapon(count) : count)),
  styles: [],
  ambidextrous: false,
  stylesAllowed: false,
  ...more,
});
const broken = (trained, ...classes) =>
  trainingLimits(trained, classes, OPTIONS)
    .filter(isBroken)
    .map(({ code }) => code);

describe("ranks", () => {
  const fighter = [ofClass("warrior", 20)];
  const cleric = [ofClass("priest", 20)];

  it.each([
    ["proficient", 1, 1, 0, 0],
    ["skilled", 2, 4, 1, 2],
    ["master", 3, 6, 2, 3],
    ["secondMaster", 4, 8, 3, 4],
    ["grandMaster", 5, 10, 4, 5],
  ])("%s takes a fighter %i slots and others %i, for +%i and +%i", (rank, asFighter, asOther, hit, damage) => {
    for (const [slots, classes] of [
      [asFighter, fighter],
      [asOther, cleric],
    ]) {
      expect(rankOf(weapon(slots), classes, OPTIONS)).toBe(rank);
      expect(rankOf(weapon(slots - 1), classes, OPTIONS)).not.toBe(rank);
      expect(bonusOf(weapon(slots), classes, OPTIONS)).toEqual({ hit, damage });
    }
  });

  it.each([
    [["wizard"], [1, 4, 6, 8, 10]],
    [
      ["wizard", "rogue"],
      [1, 6, 9, 12, 15],
    ],
  ])("a fighter who is also %j reaches the ranks at %j slots", (others, thresholds) => {
    const classes = ["warrior", ...others].map((group) => ofClass(group, 20));
    const hitAt = (slots) => bonusOf(weapon(slots), classes, OPTIONS).hit;
    expect(rankOf(weapon(1), classes, OPTIONS)).toBe("proficient");
    expect(thresholds.map(hitAt)).toEqual([0, 1, 2, 3, 4]);
    expect(thresholds.slice(1).map((slots) => hitAt(slots - 1))).toEqual([0, 1, 2, 3]);
  });

  it("follows an edited table", () => {
    const edited = { ...OPTIONS, otherRankSlots: [1, 2, 6, 8, 10], rankDamage: [0, 1, 3, 4, 5] };
    expect(bonusOf(weapon(2), cleric, edited)).toEqual({ hit: 1, damage: 1 });
  });
});

describe("weapon slots by level", () => {
  it.each([
    ["warrior", [4, 4, 5, 5, 6, 8]],
    ["wizard", [1, 1, 1, 1, 2, 3]],
    ["priest", [2, 2, 2, 3, 3, 5]],
    ["rogue", [2, 2, 2, 3, 3, 5]],
  ])("a %s at levels 1, 2, 3, 4, 6 and 12 has %j", (group, expected) => {
    const at = (level) => weaponSlots(training([]), [ofClass(group, level)], OPTIONS).allowed;
    expect([1, 2, 3, 4, 6, 12].map(at)).toEqual(expected);
  });

  it("gives a multi-class character the best class's slots, not the sum", () => {
    expect(weaponSlots(training([]), [ofClass("warrior", 6), ofClass("wizard", 6)], OPTIONS).allowed).toBe(6);
  });
});

describe("a fighter", () => {
  it.each([[[2, 2]], [[2, 1, 1]], [[1, 1, 1, 1]]])("may start with %j", (slots) => {
    expect(broken(training(slots), ofClass("warrior", 1))).toEqual([]);
  });

  it("starts with at most 2 slots in a weapon, and 4 in all", () => {
    expect(broken(training([3]), ofClass("warrior", 1))).toEqual(["weaponAtCreation"]);
    expect(broken(training([2, 2, 1]), ofClass("warrior", 1))).toEqual(["weaponSlots"]);
  });

  it("goes past 2 only with slots gained since", () => {
    expect(broken(training([3, 2]), ofClass("warrior", 3))).toEqual([]);
    expect(broken(training([4]), ofClass("warrior", 3))).toEqual(["weaponAtCreation"]);
    expect(broken(training([3, 3]), ofClass("warrior", 6))).toEqual([]);
    expect(broken(training([5]), ofClass("warrior", 9))).toEqual([]);
  });

  it.each([
    [2, 0],
    [3, 1],
    [4, 1],
    [5, 2],
  ])("with %i slots in a weapon may learn %i styles", (slots, count) => {
    const withStyles = (length) => training([slots], { styles: Array(length).fill("Shield punch") });
    expect(broken(withStyles(count), ofClass("warrior", 20))).toEqual([]);
    expect(broken(withStyles(count + 1), ofClass("warrior", 20))).toEqual(["styles"]);
  });

  it("pays 2 slots for ambidexterity, unless a ranger", () => {
    const both = training([2], { ambidextrous: true });
    expect(weaponSlots(both, [ofClass("warrior", 1)], OPTIONS).used).toBe(4);
    expect(weaponSlots(both, [ofClass("warrior", 1, { ranger: true })], OPTIONS).used).toBe(2);
  });
});

describe("any other class", () => {
  it("specialises in one weapon only", () => {
    expect(broken(training([4, 1, 1]), ofClass("priest", 20))).toEqual([]);
    expect(broken(training([4, 2]), ofClass("priest", 20))).toEqual(["oneSpecialty"]);
  });

  it("learns a style only with the GM's leave, and then at Master", () => {
    const styles = ["Shield punch"];
    expect(broken(training([6], { styles }), ofClass("priest", 20))).toEqual(["stylesForbidden"]);
    expect(broken(training([6], { styles, stylesAllowed: true }), ofClass("priest", 20))).toEqual([]);
    expect(broken(training([5], { styles, stylesAllowed: true }), ofClass("priest", 20))).toEqual(["styles"]);
  });
});

describe("a fighter turned cleric", () => {
  const classes = [ofClass("warrior", 3, { former: true }), ofClass("priest", 4)];

  it("keeps the rank of a weapon that a cleric can use, and nothing from one that they cannot", () => {
    expect(bonusOf(weapon(3, "kept"), classes, OPTIONS)).toEqual({ hit: 2, damage: 3 });
    expect(bonusOf(weapon(3, "barred"), classes, OPTIONS)).toEqual({ hit: 0, damage: 0 });
  });

  it("learns new weapons at a cleric's prices", () => {
    expect(rankOf(weapon(3), classes, OPTIONS)).toBe("proficient");
  });

  it("has the slots of both classes, but only the fighter's at a fighter's prices", () => {
    expect(broken(training([weapon(3, "kept"), weapon(2, "barred"), 3]), ...classes)).toEqual([]);
    expect(broken(training([weapon(2, "kept"), weapon(2, "kept"), weapon(2, "kept")]), ...classes)).toEqual([
      "formerSlots",
    ]);
  });
});

describe("slots for casting", () => {
  it.each([
    [1, 2],
    [2, 2],
    [3, 3],
    [9, 5],
    [20, 8],
    [30, 12],
  ])("a level %i wizard may give it %i", (level, allowed) => {
    expect(castingSlots(0, [ofClass("wizard", level)], OPTIONS).allowed).toBe(allowed);
  });
});

describe("a change", () => {
  const refusal = (before, after) =>
    refusalOf(...[before, after].map((slots) => trainingLimits(training(slots), [ofClass("warrior", 1)], OPTIONS)));

  it("is refused with the numbers", () => {
    expect(refusal([2, 2], [2, 2, 1])).toEqual({ code: "weaponSlots", used: 5, allowed: 4 });
  });

  it("may ease a limit that a lost level has broken, but not strain it", () => {
    expect(refusal([5, 2], [4, 2])).toBeUndefined();
    expect(refusal([5, 2], [5, 2, 1])?.code).toBe("weaponSlots");
  });
});

describe("which training applies to an item", () => {
  const trained = training(["Long sword", "Sword", "Bow", "Warhammer"].map((name) => weapon(2, "current", name)));
  trained.weapons[0].also = ["Frost Brand"];

  it.each([
    ["Long Sword +1", "Long sword"],
    ["Sword, long", "Long sword"],
    ["Longsword of the Planes", "Long sword"],
    ["Sword +1, +3 vs undead", "Sword"],
    ["+2 Sword", "Sword"],
    ["Silver sword (thrown)", "Sword"],
    ["Frost Brand", "Long sword"],
    ["Short sword", undefined],
    ["Two-handed sword", undefined],
    ["War hammer", "Warhammer"],
    ["Crossbow", undefined],
    ["", undefined],
  ])("%j is covered by %j", (item, name) => {
    expect(trainingFor(item, trained)?.name).toBe(name);
  });
});
