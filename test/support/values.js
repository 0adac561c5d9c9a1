import { readFileSync } from "node:fs";
import { sharedPath } from "../table/harness/shared.js";

export const RULESETS = ["mana", "spell-points", "mana-check", "dmg-points"];

/** The words of an element or of a stored message, with no markup and single spaces. */
export function textOf(source) {
  const text = source.textContent ?? `${source.flavor ?? ""} ${source.content}`.replace(/<[^>]*>/g, " ");
  return text.replace(/\s+/g, " ").trim();
}

/** The same total on the level dice of every level from `from` to `to`. */
export const rollsOf = (total, from, to) =>
  Object.fromEntries(Array.from({ length: to - from + 1 }, (_, index) => [from + index, total]));

/** A real dnd5e actor from the optional folder beside the repository. */
export const exported = (path) => JSON.parse(readFileSync(sharedPath("data", "dnd5e", path), "utf8"));
