import type { Edition } from "../../core/model/creature";
import {
  checkFormulas,
  optionSections,
  rulesReaders,
  SLOTS,
  type FormulaCheck,
  type HouseRules,
} from "../../core/model/house-rules";
import { choice } from "../../core/model/option";
import { phrase, type Phrase, type Refused } from "../../core/model/phrase";
import { FORMAT, InvalidData, isRecord } from "../../core/model/stored";
import { RULESETS } from "../../core/rulesets";
import { expectedAt } from "./expected";

const LARGEST_FILE = 1024 * 1024;

/** The world that a file is read into. A file that names no ruleset leaves the world's as it is. */
export interface Destination {
  edition: Edition;
  ruleset: string;
  isValidFormula: FormulaCheck;
}

export const rulesFileText = (rules: HouseRules): string => JSON.stringify({ format: FORMAT, ...rules }, null, 2);

const refused = (reason: Phrase): Refused => ({ refusal: phrase("editor.file.refused", { reason }) });

const own = <T>(record: Record<string, T> | undefined, key: string): T | undefined =>
  record && Object.hasOwn(record, key) ? record[key] : undefined;

/** What belongs at a path in the file. Nothing if there is no such field. */
function expectedIn([top, section, name, ...places]: string[]): Phrase | undefined {
  const anObject = phrase("editor.expected.object");
  if (top === "ruleset" || (top === "classes" && section !== undefined)) {
    return expectedAt(choice(SLOTS, ...RULESETS.map(({ id }) => id)), 0);
  }
  if (top !== "options" && top !== "classes") return undefined;
  if (section === undefined) return anObject;
  const options = own(optionSections(RULESETS), section);
  if (name === undefined) return options && anObject;
  const option = own(options, name);
  return option && expectedAt(option, places.length);
}

function explain({ path, newer }: InvalidData): Phrase {
  const field = path.replace(/^rules\./, "");
  if (field === "format")
    return newer ? phrase("editor.file.newer") : phrase("editor.file.notRules", { format: FORMAT });
  const expected = expectedIn(field.split("."));
  return expected ? phrase("editor.mustBe", { field, expected }) : phrase("editor.file.unknown", { field });
}

function readRules(data: unknown, { edition, ruleset, isValidFormula }: Destination): HouseRules {
  if (!isRecord(data) || !("format" in data)) throw new InvalidData("format");
  const rules = rulesReaders(RULESETS, edition).readRules({ ruleset, ...data });
  checkFormulas(rules.options, RULESETS, isValidFormula);
  return rules;
}

export async function readRulesFile(file: Blob, into: Destination): Promise<HouseRules | Refused> {
  if (file.size > LARGEST_FILE) return refused(phrase("editor.file.tooLarge"));
  let data: unknown;
  try {
    data = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()));
  } catch (error) {
    return refused(phrase("editor.file.notJson", { reason: (error as Error).message }));
  }
  try {
    return readRules(data, into);
  } catch (error) {
    if (error instanceof InvalidData) return refused(explain(error));
    throw error;
  }
}
