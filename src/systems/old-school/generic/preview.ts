import { readTime } from "../../../core/model/casting-time";
import { list, t } from "../../../foundry/i18n";
import { numberAt, textAt, valueAt } from "../../../foundry/untyped";
import { itemsOfType } from "../data";
import { dictionary } from "../words/setting";
import type { Mapping } from "./mapping";

export type PathName = Exclude<keyof Mapping, "lowAttack" | "lowArmour">;

/** The paths that need not hold a number. */
const TEXT_PATHS: PathName[] = [
  "class",
  "level",
  "school",
  "spellList",
  "spellSchool",
  "spellTime",
  "spellPrepared",
  "spellFormula",
];

/** A data model can hold its parent, so the search for paths is bounded. */
const DEEPEST = 5;
const MOST_SUGGESTIONS = 500;

/** What one field of a mapping finds on an actor. */
export interface PathPreview {
  text: string;
  wrong?: boolean;
}

const wrong = (key: string, values?: Record<string, string>): PathPreview => ({
  text: t(`oldSchool.mapping.${key}`, values),
  wrong: true,
});

function findType(type: string, actor: Actor): PathPreview {
  if (!(game.documentTypes.Item as string[]).includes(type)) return wrong("noType");
  return { text: t("oldSchool.mapping.items", { found: itemsOfType(actor, type).length }) };
}

function findValue(name: PathName, document: object, path: string): PathPreview {
  const value = valueAt(document, path);
  if (value === undefined) return wrong("nothing");
  if (typeof value === "object" && value !== null)
    return wrong("group", { keys: list(Object.keys(value).slice(0, 4), "commas") });
  const text = typeof value === "boolean" ? String(value) : textAt(document, path);
  if (text === "") return { text: t("oldSchool.mapping.blank") };
  if (!TEXT_PATHS.includes(name) && numberAt(document, path) === undefined) return wrong("noNumber", { text });
  if (name === "spellPrepared") {
    return {
      text: t(dictionary().isPrepared(text) ? "oldSchool.mapping.prepared" : "oldSchool.mapping.unprepared", { text }),
    };
  }
  return name === "spellTime" && !readTime(dictionary().time(text), "segments") ? wrong("noTime", { text }) : { text };
}

export function previewPath(name: PathName, mapping: Mapping, actor: Actor | undefined): PathPreview {
  const path = mapping[name];
  if (!path) return { text: t("oldSchool.mapping.unmapped") };
  if (!actor) return { text: "" };
  if (name === "npcTypes") return { text: t("oldSchool.mapping.actorType", { type: actor.type }) };
  if (name === "spellType" || name === "weaponType") return findType(path, actor);
  const document = name.startsWith("spell") ? itemsOfType(actor, mapping.spellType)[0] : actor;
  return document ? findValue(name, document, path) : { text: t("oldSchool.mapping.noSpell") };
}

function leaves(data: unknown, path: string, depth: number): string[] {
  if (typeof data !== "object" || data === null) return [path];
  if (depth === 0 || Array.isArray(data)) return [];
  return Object.entries(data).flatMap(([key, value]) => leaves(value, `${path}.${key}`, depth - 1));
}

/** The paths of a document's stored values, to pick from. */
export const pathsIn = (document: Actor | Item | undefined): string[] =>
  document ? leaves(document._source.system, "system", DEEPEST).slice(0, MOST_SUGGESTIONS) : [];
