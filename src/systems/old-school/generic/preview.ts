import { readTime } from "../../../core/model/casting-time";
import { t } from "../../../foundry/i18n";
import { itemsOfType, numberAt, textAt, valueAt } from "../data";
import type { Mapping } from "./mapping";

export type PathName = Exclude<keyof Mapping, "lowAttack" | "lowArmour">;

const WORDS: PathName[] = ["class", "level", "school", "spellSchool", "spellTime", "spellPrepared", "spellFormula"];

/** A data model can hold its parent, so the search for paths is bounded. */
const DEEPEST = 5;
const MOST_SUGGESTIONS = 500;

/** What one field of a mapping finds on an actor. */
export interface Finding {
  text: string;
  wrong?: boolean;
}

const wrong = (key: string, values?: Record<string, string>): Finding => ({
  text: t(`host.mapping.${key}`, values),
  wrong: true,
});

function findType(type: string, actor: Actor): Finding {
  if (!(game.documentTypes.Item as string[]).includes(type)) return wrong("noType");
  return { text: t("host.mapping.items", { found: itemsOfType(actor, type).length }) };
}

function findValue(name: PathName, document: object, path: string): Finding {
  const value = valueAt(document, path);
  if (value === undefined) return wrong("nothing");
  if (typeof value === "object" && value !== null)
    return wrong("group", { keys: Object.keys(value).slice(0, 4).join(", ") });
  const text = typeof value === "boolean" ? String(value) : textAt(document, path);
  if (text === "") return { text: t("host.mapping.blank") };
  if (!WORDS.includes(name) && numberAt(document, path) === undefined) return wrong("noNumber", { text });
  return name === "spellTime" && !readTime(text, "segments") ? wrong("noTime", { text }) : { text };
}

export function find(name: PathName, mapping: Mapping, actor: Actor | undefined): Finding {
  const path = mapping[name];
  if (!path) return { text: t("host.mapping.unmapped") };
  if (!actor) return { text: "" };
  if (name === "npcTypes") return { text: t("host.mapping.actorType", { type: actor.type }) };
  if (name === "spellType" || name === "weaponType") return findType(path, actor);
  const document = name.startsWith("spell") ? itemsOfType(actor, mapping.spellType)[0] : actor;
  return document ? findValue(name, document, path) : { text: t("host.mapping.noSpell") };
}

function leaves(data: unknown, path: string, depth: number): string[] {
  if (typeof data !== "object" || data === null) return [path];
  if (depth === 0 || Array.isArray(data)) return [];
  return Object.entries(data).flatMap(([key, value]) => leaves(value, `${path}.${key}`, depth - 1));
}

/** The paths of a document's stored values, to pick from. */
export const pathsIn = (document: Actor | Item | undefined): string[] =>
  document ? leaves(document._source.system, "system", DEEPEST).slice(0, MOST_SUGGESTIONS) : [];
