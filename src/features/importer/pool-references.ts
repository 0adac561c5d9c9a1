import { compact, type Phrase } from "../../core/model/phrase";
import { changesOf, effectData } from "../../foundry/compat";
import { listAt, numberAt, textOf } from "../../foundry/untyped";
import type { EffectChange } from "../../systems/adapter";
import { aliasesOf, isPoolItem, PACK_POOL } from "./old-pool";
import { readOldSettings, type OldWorld } from "./old-settings";
import { warning } from "./options";
import { retargetEffect, retargetItem } from "./retarget";
import { oldPoolOf } from "./scan";

/** A potion, feature or effect that points at an old pool. */
export interface PoolReference {
  name: string;
  document: Item | ActiveEffect;
  /** Missing where nothing can be carried over. */
  changes?: Record<string, unknown>;
  warnings: Phrase[];
}

function effectReference(effect: ActiveEffect): PoolReference | undefined {
  const listOf = (changes: EffectChange[]) =>
    Object.entries(foundry.utils.flattenObject(effectData(changes)))[0] as [string, unknown[]];
  const [path] = listOf([]);
  const stored = listAt(effect._source, path);
  const typedPriority = (index: number) => numberAt(stored[index], "priority");
  const { added, lost } = retargetEffect(
    changesOf(effect).map((change, index) => ({ ...change, priority: typedPriority(index) })),
  );
  if (added.length + lost.length === 0) return undefined;
  return {
    name: effect.name,
    document: effect,
    changes: added.length > 0 ? { [path]: [...stored, ...listOf(added)[1]] } : undefined,
    warnings: lost.map(({ key, value }) => warning("effect", { name: effect.name, key, value: textOf(value) })),
  };
}

function itemReference(item: Item, aliases: string[]): PoolReference | undefined {
  const changes = retargetItem(item._source, aliases);
  return changes && { name: item.name, document: item, changes, warnings: [] };
}

/** Finds the references on an actor, or without one, among the world's own items. */
export function referenceFinder(old: OldWorld): (actor?: Actor) => PoolReference[] {
  const settings = readOldSettings(old);
  const templates = game.items.filter((item) => isPoolItem(item._source, settings));
  const anyPool = [
    PACK_POOL,
    "spell-points",
    "feat:spell-points",
    ...templates.flatMap((item) => aliasesOf(item._source)),
  ];

  return (actor) => {
    const aliases = [...anyPool, ...((actor && oldPoolOf(actor, old)?.aliases) ?? [])];
    const items: Item[] = (actor ?? game).items.contents;
    const effects = [...(actor?.effects ?? []), ...items.flatMap((item) => item.effects.contents)];
    return compact([...items.map((item) => itemReference(item, aliases)), ...effects.map(effectReference)]);
  };
}
