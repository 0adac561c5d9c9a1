import { describe, expect, it } from "vitest";
import { editRule } from "./builder/edit-rule";
import { Draft } from "./draft";
import { inheritedAt, overridesBetween, valueUnder } from "./options";

const rulesOf = (fields) => ({ ruleset: "mana", classes: {}, options: {}, ...fields });
const draftOf = (fields) => new Draft(rulesOf(fields), (path, rules) => inheritedAt(path, rules, [], "5e"));

/** What my draft holds once another GM has saved theirs. */
function merged(base, mine, theirs) {
  const draft = draftOf(base);
  draft.rules = rulesOf(mine);
  draft.catchUp(rulesOf(theirs));
  return JSON.parse(JSON.stringify(draft.rules));
}

describe("a draft", () => {
  it("keeps its own edits and takes in everyone else's", () => {
    const draft = draftOf({ classes: { bard: "slots" }, options: { mana: { mostBoosts: 2, fatigue: false } } });
    draft.set(["options", "mana", "mostBoosts"], 3);
    draft.set(["options", "mana", "fatigue"], undefined);
    draft.set(["classes", "st. cuthbert"], "mana");
    const options = { mana: { mostBoosts: 1, fatigue: false }, common: { tide: 2 } };
    draft.catchUp({ ruleset: "mana-check", classes: {}, options });
    expect(draft.rules).toEqual({
      ruleset: "mana-check",
      classes: { "st. cuthbert": "mana" },
      options: { mana: { mostBoosts: 3 }, common: { tide: 2 } },
    });
  });

  it("counts an edit that has been taken back as none", () => {
    const draft = draftOf({ options: { mana: {} }, customRules: [] });
    const path = ["classOptions", "bard", "mana", "mostBoosts"];
    draft.set(path, 1);
    expect(draft.isEdited).toBe(true);
    draft.set(path, undefined);
    expect(draft.isEdited).toBe(false);
  });

  // prettier-ignore
  it.each([
    ["cells of a list", "costs", undefined, [null, 2], [null, null, null, 9], [0, 2, 3, 9, 7, 9, 11, 13, 15, 17]],
    ["the same cell, where mine wins", "tiredRaise", undefined, [null, 2], [null, 3, 4], [0, 2, 4, 3]],
    ["a reset and a cell", "tiredRaise", [1, null], undefined, [1, null, 4], [0, 1, 4, 3]],
    ["cells of one row", "woundRaise", undefined, [[20, null]], [[null, 3]], [[20, 3], [50, 1]]],
    ["a new row and a cell", "woundRaise", undefined, [[10, 3], [25, 2], [50, 1]], [null, [null, 0]], [[10, 3], [25, 2], [50, 0]]],
    ["a removed row and a cell", "woundRaise", undefined, [[50, 1]], [null, [null, 2]], [[50, 2]]],
    ["a new level and a cell", "maxTable", [4, 8], [4, 8, 12], [5, 8], [5, 8, 12]],
    ["paces", "hourly", undefined, { walking: 1 }, { sleeping: 4 }, { walking: 1, sleeping: 4 }],
  ])("keeps both GMs' work on %s", (_what, name, base, mine, theirs, expected) => {
    const { options } = merged(...[base, mine, theirs].map((value) => ({ options: { mana: { [name]: value } } })));
    expect(valueUnder([options], "mana", name, "5e")).toEqual(expected);
  });

  it("merges a class's list, which goes on inheriting the rest", () => {
    const edit = (tiredRaise) => ({ classOptions: { bard: { mana: { tiredRaise } } } });
    expect(merged({}, edit([1, null]), edit([null, 2]))).toMatchObject(edit([1, 2, null, null]));
  });
});

describe("two GMs' custom rules", () => {
  const rule = (name, damage = "1") => ({ name, then: [{ damage }] });
  const [a, b, c] = [rule("A"), rule("B"), rule("C")];

  it.each([
    ["each adds one", [a], [a, b], [a, c], [a, b, c]],
    ["each edits another", [a, b], [rule("A", "2"), b], [a, rule("B", "3")], [rule("A", "2"), rule("B", "3")]],
    ["they remove one, and I add one", [a, b], [a, b, c], [b], [b, c]],
    ["they remove the one that I edit", [a, b], [rule("A", "2"), b], [b], [rule("A", "2"), b]],
    ["I rename the one that they edit", [a], [editRule(a, "name", "Z")], [rule("A", "2")], [rule("Z", "2")]],
    ["each adds one of the same name", [], [a], [rule("A", "2")], [a, rule("A", "2")]],
  ])("are all kept when %s", (_what, base, mine, theirs, expected) => {
    expect(merged(...[base, mine, theirs].map((customRules) => ({ customRules }))).customRules).toEqual(expected);
  });
});

it("an actor takes from the lab only what differs from the world", () => {
  const world = { mana: { mostBoosts: 2, tiredRaise: [1, null] } };
  const lab = { mana: { mostBoosts: 2, tiredRaise: [1, 2, null], mostLimits: 0 } };
  expect(overridesBetween([world], [lab], "5e").mana).toEqual({ tiredRaise: [null, 2, null, null], mostLimits: 0 });
});
