import { compact } from "../../core/model/phrase";
import { isRecord } from "../../core/model/stored";
import { dig, listAt, numberIn, OLD_MODULE, textOf, type OldSettings } from "./old-settings";

/** The pool item in the compendium of dnd5e-spellpoints. */
export const PACK_POOL = `Compendium.${OLD_MODULE}.module-items.Item.LUSjG8364p7LFY1u`;

/** One line of an item's recovery, as dnd5e stores it. */
export interface Recovery {
  period: string;
  type: string;
  formula: string;
}

export interface OldPool {
  name: string;
  /** A number or a formula. A number includes `bonus`. */
  max: string;
  /** What active effects added to the maximum. */
  bonus: number;
  spent: number;
  recovery: Recovery[];
  /** The pool's own settings, if it overrides the world's. */
  override?: unknown;
  /** 2.x and later. */
  itemId?: string;
  /** What a consumption target may call it. */
  aliases: string[];
}

const numberAt = (data: unknown, ...path: string[]) => numberIn(textOf(dig(data, ...path)));

const refills = (period: string): Recovery => ({ period, type: "recoverAll", formula: "" });

/** The pool in the old compendium does this, so it is seldom the table's own choice. */
export const refillsOnShortRest = (recovery: Recovery[]): boolean =>
  recovery.find(({ period }) => period === "sr")?.type === "recoverAll";

const originsOf = (item: unknown): string[] =>
  compact([textOf(dig(item, "flags", "core", "sourceId")), textOf(dig(item, "_stats", "compendiumSource"))]);

export const isPoolItem = (item: unknown, { poolName }: OldSettings): boolean =>
  dig(item, "type") === "feat" &&
  (dig(item, "system", "source", "custom") === poolName || originsOf(item).includes(PACK_POOL));

/** A target names an item by id, by origin or by identifier. Without an identifier, dnd5e makes one from the name. */
export function aliasesOf(item: unknown): string[] {
  const identifier =
    textOf(dig(item, "system", "identifier")) || textOf(dig(item, "name")).toLowerCase().replaceAll(" ", "-");
  const id = textOf(dig(item, "_id"));
  return [id, `Item.${id}`, identifier, `feat:${identifier}`, ...originsOf(item)];
}

/** dnd5e has already moved an older item's uses to this shape. */
function itemPool(actor: unknown, item: unknown): OldPool {
  const uses = dig(item, "system", "uses");
  const max = textOf(dig(uses, "max"));
  const recovery = listAt(uses, "recovery").map((line) => ({
    period: textOf(dig(line, "period")),
    type: textOf(dig(line, "type")) || "recoverAll",
    formula: textOf(dig(line, "formula")),
  }));
  const own = dig(item, "flags", "spellpoints");
  return {
    name: textOf(dig(item, "name")),
    max,
    bonus: numberIn(max) === undefined ? 0 : (numberAt(actor, "flags", OLD_MODULE, "modifiers", "max") ?? 0),
    spent: numberAt(uses, "spent") ?? 0,
    recovery,
    override: dig(own, "override") ? dig(own, "config") : undefined,
    itemId: textOf(dig(item, "_id")),
    aliases: aliasesOf(item),
  };
}

/** 1.x kept the pool in the character's resource with the right label. */
function resourcePool(actor: unknown, { poolName, optIn, mirror }: OldSettings): OldPool | undefined {
  const resources = dig(actor, "system", "resources");
  if (!isRecord(resources) || (optIn && !dig(actor, "flags", "dnd5espellpoints", "enabled"))) return undefined;
  // A mirror keeps its label after its pool item is deleted.
  const found = Object.entries(resources).find(([key, each]) => key !== mirror && dig(each, "label") === poolName);
  if (!found) return undefined;
  const [key, resource] = found;
  const max = numberAt(resource, "max") ?? 0;
  return {
    name: poolName,
    max: String(max),
    bonus: 0,
    spent: max - (numberAt(resource, "value") ?? 0),
    recovery: ["sr", "lr"].filter((period) => dig(resource, period)).map(refills),
    aliases: [`resources.${key}.value`],
  };
}

/** The pool in an actor's source data. Duplicates stay on an actor, so its own pointer is trusted first. */
export function findOldPool(actor: unknown, settings: OldSettings): OldPool | undefined {
  const items = listAt(actor, "items");
  const pointer = dig(actor, "flags", "dnd5espellpoints", "item");
  const item = items.find((each) => dig(each, "_id") === pointer) ?? items.find((each) => isPoolItem(each, settings));
  return item ? itemPool(actor, item) : resourcePool(actor, settings);
}
