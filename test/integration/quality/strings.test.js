import path from "node:path";
import { describe, expect, it } from "vitest";
import { optionSections } from "../../../src/core/model/house-rules";
import { RULESETS } from "../../../src/core/rulesets";
import { MODULE_DIR, readJson } from "../../../tools/project.js";
import { audit, keysOf, sourcesIn, usesInScript, usesInTemplate } from "./string-uses.js";

const strings = readJson(path.join(MODULE_DIR, "lang/en.json"));
const keys = keysOf(strings.UNSLOTTED);
const templates = sourcesIn("templates", ".hbs");

/** Keys that the source makes by adding to another key, which no reading of it can follow. */
const DERIVED = { asked: ["ruleset.*.poolShort", "builder.line.roll.*"], mentioned: [] };

/** Chat cards that version 1 posted hold these keys, so they stay although the source no longer asks for them. */
const ON_OLD_CARDS = {
  asked: [
    ...["casterLevel", "scaling", "dc", "saves", "perDie", "time"].map((name) => `effect.${name}`),
    ...["roll.check", "roll.fizzle", "roll.loss", "card.restored", "card.sentence"],
  ],
  mentioned: [],
};

describe("the language file", () => {
  const { missing, unused } = audit(keys, [
    DERIVED,
    ON_OLD_CARDS,
    ...sourcesIn("src", ".ts").map(({ text }) => usesInScript(text)),
    ...templates.map(({ text }) => usesInTemplate(text)),
  ]);

  it("has every string that is asked for", () => expect(missing).toEqual([]));

  it("has no string that is never asked for", () => expect(unused).toEqual([]));

  it("keeps to its own name", () => expect(Object.keys(strings)).toEqual(["UNSLOTTED"]));

  it("words every option, choice and column, and no others", () => {
    const options = Object.values(optionSections(RULESETS)).flatMap(Object.entries);
    const wanted = options.flatMap(([name, { field }]) => [
      `option.${name}.label`,
      `option.${name}.hint`,
      ...(field.values ?? []).map((value) => `option.${name}.values.${value}`),
      ...(field.columns ?? []).map((column) => `column.${column}`),
      ...(field.index?.names ?? []),
    ]);
    expect(wanted.filter((key) => !keys.includes(key))).toEqual([]);
    expect(keys.filter((key) => /^(option|column)\./.test(key) && !wanted.includes(key))).toEqual([]);
  });

  it("holds every word of the templates", () => {
    const words = templates.flatMap(({ file, text }) => {
      const markup = text.replace(/{{!--.*?--}}|{{.*?}}+/gs, "");
      const spoken = [...markup.matchAll(/\s(?:aria-label|title|placeholder|alt)="([^"]*)"/g)].map(
        ([, value]) => value,
      );
      const shown = markup.replace(/<[^>]*>|&\w+;/g, " ");
      return ([shown, ...spoken].join(" ").match(/\p{L}{2,}/gu) ?? []).map((word) => `${file}: ${word}`);
    });
    expect(words).toEqual([]);
  });
});

it("the audit finds a missing key and an unused one, however the rest are asked for", () => {
  const script = 'refuse(late ? "late" : "gone"); t(`unit.${unit}`, { count }); roll("roll.loss"); fact("cost", 1);';
  const known = ["refusal.late", "unit.hour.one", "roll.loss", "fact.cost", "tab.title", "tab.spare"];
  expect(audit(known, [usesInScript(script), usesInTemplate('{{localize "UNSLOTTED.tab.title"}}')])).toEqual({
    missing: ["refusal.gone"],
    unused: ["tab.spare"],
  });
});
