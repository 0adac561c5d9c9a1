import { describe, expect, it } from "vitest";
import { readRulesFile, rulesFileText } from "./file";

const RULES = {
  ruleset: "dmg-points",
  classes: { "magic-user": "mana", paladin: "slots" },
  options: {
    common: { npcs: true },
    mana: { poolName: "Æther", costs: [0, 1, "1d4 + 1", 5, 7, 9, 11, 13, 15, 17] },
  },
  classOptions: { sorcerer: { "dmg-points": { costs: [null, 1], hourly: { sleeping: "@casterLevel" } } } },
  customRules: [{ name: "Blood", when: "chosen", then: [{ waive: true }, { damage: "2 * @spellLevel" }] }],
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

  it("opens an export of the first release whole", async () => {
    const options = {
      common: { npcs: true },
      mana: { fatigue: false, costs: [0, 1, 3, 5, 7, 9, 11, 13, 15, 20], woundRaise: [[10, 3]], maxTable: [9] },
      "mana-check": { style: "die", tide: 2 },
    };
    expect(await read(file({ ruleset: "mana", classes: { bard: "slots" }, options }))).toEqual({
      ruleset: "mana",
      classes: { bard: "slots" },
      options: { ...options, common: { npcs: true, tide: 2 }, "mana-check": { style: "die" } },
    });
  });

  it("passes over what a file says about itself", async () => {
    expect(await read(file({ ...RULES, name: "Ours", source: "https://example.com", note: "Since May" }))).toEqual(
      RULES,
    );
  });

  it.each([
    [{ then: [{ damage: "2 +" }] }, "customRules.0.then.0.damage", "badFormula"],
    [{ then: [{ if: "fail", lose: true }] }, "customRules.0.then.0.if", "needsRoll"],
    [{ then: [{ damages: "2" }] }, "customRules.0.then.0.damages", "unknownKey"],
  ])("names the rule and its wrong field in %j", async (fields, field, reason) => {
    expect(await reasonFor(file({ customRules: [{ name: "Blood", ...fields }] }))).toMatchObject({
      values: { name: "Blood", field, reason: { code: `ruleFault.${reason}` } },
    });
  });

  it("leaves the world's ruleset alone when it names none", async () => {
    expect(await read(file({}))).toEqual({ ruleset: "spell-points", classes: {}, options: {} });
  });

  it.each([
    [{ format: "1" }, "format", "whole"],
    [{ ruleset: "manna" }, "ruleset", "choice"],
    [{ classes: { wizard: 3 } }, "classes.wizard", "choice"],
    [{ classes: ["mana"] }, "classes", "object"],
    [{ classOptions: { bard: { mana: { mostBoosts: -1 } } } }, "classOptions.bard.mana.mostBoosts", "whole"],
    [{ options: { mana: { hourly: [1] } } }, "options.mana.hourly", "keys"],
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

  it("leaves a list of choices for the reader's language to join", async () => {
    const { expected } = (await reasonFor(file({ ruleset: "manna" }))).values;
    expect(expected.values.values).toEqual(expect.arrayContaining(["mana", "slots"]));
  });

  it.each([
    [{ options: { mana: { hourly: { running: 1 } } } }, "options.mana.hourly.running"],
    [{ option: {} }, "option"],
    [{ options: { manna: {} } }, "options.manna"],
    [{ options: { mana: { constructor: 1 } } }, "options.mana.constructor"],
  ])("names the unknown field in %j", async (fields, field) => {
    expect(await reasonFor(file(fields))).toEqual({ code: "editor.file.unknown", values: { field } });
  });

  it.each([
    ["empty", "", "notJson"],
    ["cut short", text.slice(0, 40), "notJson"],
    ["in a Windows code page", Buffer.from(text, "latin1"), "notUtf8"],
    ["in UTF-16", Buffer.from(`\uFEFF${text}`, "utf16le"), "notUtf8"],
    ["some other JSON", "{}", "notRules"],
    ["a list", "[]", "notRules"],
    ["from a newer version", '{"format": 99, "anything": 1}', "newer"],
    ["over 1 MB", text.padEnd(1024 * 1024 + 1), "tooLarge"],
  ])("is refused when it is %s", async (_what, saved, reason) => {
    expect((await reasonFor(saved)).code).toBe(`editor.file.${reason}`);
  });
});
