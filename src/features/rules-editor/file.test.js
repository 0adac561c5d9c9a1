import { describe, expect, it } from "vitest";
import { Draft } from "./draft";
import { readRulesFile, rulesFileText } from "./file";

const RULES = {
  ruleset: "dmg-points",
  classes: { "magic-user": "mana", paladin: "slots" },
  options: {
    common: { npcs: true },
    mana: { poolName: "Æther", costs: [0, 1, "1d4 + 1", 5, 7, 9, 11, 13, 15, 17] },
  },
};

const world = { edition: "5e", ruleset: "spell-points", isValidFormula: (formula) => !formula.endsWith("+") };
const read = (...parts) => readRulesFile(new Blob(parts), world);
const reasonFor = async (...parts) => (await read(...parts)).refusal.values.reason;
const file = (fields) => JSON.stringify({ format: 1, ...fields });

const reversed = (value) =>
  value?.constructor === Object
    ? Object.fromEntries(
        Object.entries(value)
          .reverse()
          .map(([key, each]) => [key, reversed(each)]),
      )
    : value;

describe("a house rules file", () => {
  const text = rulesFileText(RULES);

  it.each([
    ["as exported", text],
    ["with a byte-order mark", `\uFEFF${text}`],
    ["with CRLF and a last empty line", `${text}\n`.replaceAll("\n", "\r\n")],
    ["with its keys in another order", JSON.stringify(reversed(JSON.parse(text)))],
    ["with a class in capitals", text.replace("magic-user", "Magic-User ")],
    ["of exactly 1 MB", text.padEnd(1024 * 1024 - 1)],
  ])("reads the same %s", async (_how, saved) => expect(await read(saved)).toEqual(RULES));

  it("leaves the world's ruleset alone when it names none", async () => {
    expect(await read(file({}))).toEqual({ ruleset: "spell-points", classes: {}, options: {} });
  });

  it.each([
    [{ ruleset: "manna" }, "ruleset", "choice"],
    [{ classes: { wizard: 3 } }, "classes.wizard", "choice"],
    [{ classes: ["mana"] }, "classes", "object"],
    [{ options: [] }, "options", "object"],
    [{ options: { mana: 3 } }, "options.mana", "object"],
    [{ options: { common: { npcs: "yes" } } }, "options.common.npcs", "flag"],
    [{ options: { mana: { mostBoosts: 2.5 } } }, "options.mana.mostBoosts", "whole"],
    [{ options: { mana: { maxFormula: "@base +" } } }, "options.mana.maxFormula", "formula"],
    [{ options: { mana: { costs: [1, 2] } } }, "options.mana.costs", "list"],
    [{ options: { mana: { costs: [0, 1, 2, "3 +", 4, 5, 6, 7, 8, 9] } } }, "options.mana.costs.3", "formulas"],
    [{ options: { mana: { woundRaise: [[25, -1]] } } }, "options.mana.woundRaise.0.1", "whole"],
    [{ options: { mana: { woundRaise: [[25]] } } }, "options.mana.woundRaise.0", "table"],
  ])("names the wrong field in %j", async (fields, field, expected) => {
    expect(await reasonFor(file(fields))).toMatchObject({
      values: { field, expected: { code: `editor.expected.${expected}` } },
    });
  });

  it.each([
    [{ option: {} }, "option"],
    [{ options: { manna: {} } }, "options.manna"],
    [{ options: { mana: { constructor: 1 } } }, "options.mana.constructor"],
  ])("names the unknown field in %j", async (fields, field) => {
    expect(await reasonFor(file(fields))).toEqual({ code: "editor.file.unknown", values: { field } });
  });

  it.each([
    ["empty", "", "notJson"],
    ["cut short", text.slice(0, 40), "notJson"],
    ["in a Windows code page", Buffer.from(text, "latin1"), "notJson"],
    ["some other JSON", "{}", "notRules"],
    ["a list", "[]", "notRules"],
    ["from a newer version", '{"format": 2, "anything": 1}', "newer"],
    ["over 1 MB", text.padEnd(1024 * 1024 + 1), "tooLarge"],
  ])("is refused when it is %s", async (_what, saved, reason) => {
    expect((await reasonFor(saved)).code).toBe(`editor.file.${reason}`);
  });
});

it("a draft keeps its own edits and takes in everyone else's", () => {
  const draft = new Draft({
    ruleset: "mana",
    classes: { bard: "slots" },
    options: { mana: { mostBoosts: 2, fatigue: false } },
  });
  draft.set("options.mana.mostBoosts", 3);
  draft.set("options.mana.fatigue", undefined);
  draft.set("classes.st. cuthbert", "mana");
  draft.catchUp({
    ruleset: "mana-check",
    classes: {},
    options: { mana: { mostBoosts: 1, fatigue: false }, "mana-check": { tide: 2 } },
  });
  expect(draft.rules).toEqual({
    ruleset: "mana-check",
    classes: { "st. cuthbert": "mana" },
    options: { mana: { mostBoosts: 3 }, "mana-check": { tide: 2 } },
  });
});
