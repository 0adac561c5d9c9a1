import type { Rolled } from "../core/service/ports";
import { rolledOf } from "./dice";

/** The name of the RollTable with this UUID. A compendium's index has it, so nothing is loaded. */
export function tableName(uuid: string): string | undefined {
  // Foundry gives null for a UUID that is malformed.
  const parsed = foundry.utils.parseUuid(uuid) as { type?: string } | null;
  if (parsed?.type !== "RollTable") return undefined;
  const found: { name?: string | null } | null = fromUuidSync(uuid, { strict: false });
  return found?.name ?? undefined;
}

/** A description is HTML, in which a link or an inline roll may have a label in braces. */
function plainText(html: string): string {
  const spaced = html.replace(/<(br|\/p|\/li|\/div|\/h\d)\b/gi, " $&");
  return new DOMParser()
    .parseFromString(spaced, "text/html")
    .body.textContent.replace(/(?:@\w+\[[^\]]*\]|\[\[.*?\]\])\{([^}]*)\}/g, "$1")
    .replace(/\[\[(?:\/\w+ )?(.*?)\]\]/g, "$1")
    .replace(/\s+/g, " ")
    .trim();
}

/** Foundry gives a table with no formula one by writing to it, which a player may not do. So a copy gets it. */
function rollable(table: RollTable): RollTable {
  if (table.formula) return table;
  let total = 0;
  const results = table.toObject().results.map((result) => ({
    ...result,
    range: [total + 1, (total += result.weight)] as [number, number],
  }));
  return table.clone({ formula: `1d${total}`, results }, { keepId: true });
}

/** Rolls on a table. It marks no result as drawn and posts nothing, so it needs no write and no rights to the table. */
export async function drawFromTable(uuid: string): Promise<{ rolled: Rolled; texts: string[] } | undefined> {
  const table = await fromUuid(uuid);
  if (!(table instanceof RollTable)) return undefined;
  const { roll, results } = await rollable(table).roll();
  const texts = results.map(({ name, description }) => [name, plainText(description)].filter(Boolean).join(": "));
  return texts.length > 0 ? { rolled: rolledOf(roll), texts } : undefined;
}
