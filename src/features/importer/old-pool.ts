import { compact } from "../../core/model/phrase";
import { isRecord } from "../../core/model/stored";
import { listAt, numberAt, textAt, valueAt } from "../../foundry/untyped";
import { numberIn, OLD_MODULE, type OldSettings } from "./old-settings";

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

const refills = (period: string): Recovery => ({ period, type: "recoverAll", formula: "" });

/** The pool in the old compendium does this, so it is seldom the table's own choice. */
export const refillsOnShortRest = (recovery: Recovery[]): boolean =>
  recovery.find(({ period }) => period === "sr")?.type === "recoverAll";

const originsOf = (item: unknown): string[] =>
  compact([textAt(item, "flags.core.sourceId"), textAt(item, "_stats.compendiumSource")]);

export const isPoolItem = (item: unknown, { poolName }: OldSettings): boolean =>
  valueAt(item, "type") === "feat" &&
  (valueAt(item, "system.source.custom") === poolName || originsOf(item).includes(PACK_POOL));

/** A target names an item by id, by origin or by identifier. Without an identifier, dnd5e makes one from the name. */
export function aliasesOf(item: unknown): string[] {
  const identifier = textAt(item, "system.identifier") || textAt(item, "name").toLowerCase().replaceAll(" ", "-");
  const id = textAt(item, "_id");
  return [id, `Item.${id}`, identifier, `feat:${identifier}`, ...originsOf(item)];
}

/** dnd5e has already moved an older item's uses to this shape. */
function itemPool(actor: unknown, item: unknown): OldPool {
  const uses = valueAt(item, "system.uses");
  const max = textAt(uses, "max");
  const recovery = listAt(uses, "recovery").map((line) => ({
    period: textAt(line, "period"),
    type: textAt(line, "type") || "recoverAll",
    formula: textAt(line, "formula"),
  }));
  const own = valueAt(item, "flags.spellpoints");
  return {
    name: textAt(item, "name"),
    max,
    bonus: numberIn(max) === undefined ? 0 : (numberAt(actor, `flags.${OLD_MODULE}.modifiers.max`) ?? 0),
    spent: numberAt(uses, "spent") ?? 0,
    recovery,
    override: valueAt(own, "override") ? valueAt(own, "config") : undefined,
    itemId: textAt(item, "_id"),
    aliases: aliasesOf(item),
  };
}

/** 1.x kept the pool in the character's resource with the right label. */
function resourcePool(actor: unknown, { poolName, optIn, mirror }: OldSettings): OldPool | undefined {
  const resources = valueAt(actor, "system.resources");
  if (!isRecord(resources) || (optIn && !valueAt(actor, "flags.dnd5espellpoints.enabled"))) return undefined;
  // A mirror keeps its label after its pool item is deleted.
  const found = Object.entries(resources).find(([key, each]) => key !== mirror && valueAt(each, "label") === poolName);
  if (!found) return undefined;
  const [key, resource] = found;
  const max = numberAt(resource, "max") ?? 0;
  return {
    name: poolName,
    max: String(max),
    bonus: 0,
    spent: max - (numberAt(resource, "value") ?? 0),
    recovery: ["sr", "lr"].filter((period) => valueAt(resource, period)).map(refills),
    aliases: [`resources.${key}.value`],
  };
}

/** The pool in an actor's source data. Duplicates stay on an actor, so its own pointer is trusted first. */
export function findOldPool(actor: unknown, settings: OldSettings): OldPool | undefined {
  const items = listAt(actor, "items");
  const pointer = valueAt(actor, "flags.dnd5espellpoints.item");
  const item =
    items.find((each) => valueAt(each, "_id") === pointer) ?? items.find((each) => isPoolItem(each, settings));
  return item ? itemPool(actor, item) : resourcePool(actor, settings);
}
