/** How options and their values are named in the editor, in a list of changes and in the handout. */
import { COMMON } from "../../core/model/house-rules";
import type { Field, ListIndex } from "../../core/model/option";
import { isRecord } from "../../core/model/stored";
import { capitalised, list, localize, t } from "../../foundry/i18n";

export const rulesetName = (id: string): string => (id ? t(`ruleset.${id}.name`) : t("editor.classes.follow"));

export const sectionName = (section: string): string =>
  section === COMMON ? t("editor.general") : rulesetName(section);

export const optionLabel = (name: string): string => t(`option.${name}.label`);

export function placeName(index: ListIndex, place: number): string {
  if ("names" in index) return capitalised(t(index.names[place] ?? ""));
  const level = index.first + place;
  return level === 0
    ? t("editor.cantrip")
    : t(index.counts === "spellLevel" ? "editor.spellLevel" : "editor.level", { level });
}

export type Cell = number | string;

/** The cells of a list, or of an option that has a value for each of some keys. */
export function cellsOf(field: Field, value: unknown): Cell[] {
  const keys = "keys" in field ? field.keys : undefined;
  return (keys && isRecord(value) ? keys.map((key) => value[key] ?? "") : value) as Cell[];
}

/** A value of an option, on one line. */
export function valueText(name: string, field: Field, value: unknown): string {
  if (field.kind === "flag") return t(value ? "editor.on" : "editor.off");
  if (field.kind === "choice") return t(`option.${name}.values.${String(value)}`);
  if (typeof value !== "object") return localize(value as Cell) || t("editor.blank");
  const cells = field.kind === "table" ? (value as Cell[][]).map((row) => row.join(" / ")) : cellsOf(field, value);
  const filled = cells.map((cell) => (cell === "" ? 0 : cell));
  return cells.some((cell) => cell !== "") ? list(filled, "commas") : t("editor.blank");
}

/** A formula as a player would read it: "10 + spell level". A name that has no words stays as it is. */
export const formulaWords = (formula: string): string =>
  formula.replaceAll("*", "×").replace(/@([\w.]+)/g, (whole, name: string) => {
    const code = `builder.names.${name}`;
    return !name.includes(".") && game.i18n.has(`UNSLOTTED.${code}`) ? t(code) : whole;
  });
