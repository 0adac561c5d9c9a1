import { omit } from "es-toolkit";
import { LONGEST_NAME } from "../../core/custom-rules/schema";
import { reasonFor } from "../../core/custom-rules/validate";
import type { Edition } from "../../core/model/creature";
import { checkHouseRules, rulesReaders, type FormulaCheck, type HouseRules } from "../../core/model/house-rules";
import { choice } from "../../core/model/option";
import { phrase, type Phrase, type Refused } from "../../core/model/phrase";
import { FORMAT, InvalidData, isRecord, readOrError } from "../../core/model/stored";
import { RULESET_CHOICES, RULESETS } from "../../core/rulesets";
import { valueAt } from "./draft";
import { expectedAt } from "./expected";
import { optionAt, SECTIONS } from "./options";

const LARGEST_FILE = 1024 * 1024;

/** A file may say what it is and where it comes from. None of that is a rule. */
const ABOUT = ["name", "source", "note"];

/** The world that a file is read into. A file that names no ruleset leaves the world's as it is. */
export interface Destination {
  edition: Edition;
  ruleset: string;
  isValidFormula: FormulaCheck;
}

export const rulesFileText = (rules: HouseRules): string => JSON.stringify({ format: FORMAT, ...rules }, null, 2);

const refused = (reason: Phrase): Refused => ({ refusal: phrase("editor.file.refused", { reason }) });

const AN_OBJECT = phrase("editor.expected.object");

function expectedInOptions([section, name, ...places]: string[]): Phrase | undefined {
  if (section === undefined) return AN_OBJECT;
  if (name === undefined) return Object.hasOwn(SECTIONS, section) ? AN_OBJECT : undefined;
  const option = optionAt(section, name);
  const keys = option && "keys" in option.field ? option.field.keys : undefined;
  const isUnknownKey = keys && places[0] !== undefined && !keys.includes(places[0]);
  return option && !isUnknownKey ? expectedAt(option, places.length) : undefined;
}

/** What belongs at a path in the file. Nothing if there is no such field. */
function expectedIn([top, ...rest]: string[]): Phrase | undefined {
  if (top === "options") return expectedInOptions(rest);
  if (top === "classOptions") return expectedInOptions(rest.slice(1));
  if (top === "classes" && rest.length === 0) return AN_OBJECT;
  return top === "ruleset" || top === "classes" ? expectedAt(choice(...RULESET_CHOICES), 0) : undefined;
}

function explain(error: InvalidData, data: unknown): Phrase {
  const field = error.path.replace(/^rules\./, "");
  if (field === "format") {
    if (error.newer) return phrase("editor.file.newer");
    if (valueAt(data, ["format"]) === undefined) return phrase("editor.file.notRules", { format: FORMAT });
    return phrase("editor.mustBe", { field, expected: phrase("editor.expected.whole", { min: 1, max: FORMAT }) });
  }
  const path = field.split(".");
  if (path[0] === "customRules") {
    const rules = valueAt(data, ["customRules"]);
    const name = Array.isArray(rules) && valueAt(rules[Number(path[1])], ["name"]);
    const reason = reasonFor(error);
    return typeof name === "string"
      ? phrase("editor.file.inRule", { name: name.slice(0, LONGEST_NAME), field, reason })
      : phrase("builder.remark", { field, reason });
  }
  const expected = expectedIn(path);
  return expected ? phrase("editor.mustBe", { field, expected }) : phrase("editor.file.unknown", { field });
}

/** The rules in a file's parsed JSON. Throws `InvalidData`. */
export function readRulesData(data: unknown, { edition, ruleset }: Omit<Destination, "isValidFormula">): HouseRules {
  if (!isRecord(data) || !("format" in data)) throw new InvalidData("format");
  return rulesReaders(RULESETS, edition).readRules({ ruleset, ...omit(data, ABOUT) });
}

export async function readRulesFile(file: Blob, into: Destination): Promise<HouseRules | Refused> {
  if (file.size > LARGEST_FILE) return refused(phrase("editor.file.tooLarge"));
  let text: string;
  let data: unknown;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
  } catch {
    return refused(phrase("editor.file.notUtf8"));
  }
  try {
    data = JSON.parse(text);
  } catch (error) {
    return refused(phrase("editor.file.notJson", { reason: (error as Error).message }));
  }
  const read = readOrError(() => {
    const rules = readRulesData(data, into);
    checkHouseRules(rules, RULESETS, into.isValidFormula);
    return rules;
  });
  return read instanceof InvalidData ? refused(explain(read, data)) : read;
}
