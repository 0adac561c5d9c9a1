/** Undo takes back dnd5e's part of a use too: what else it spent, and the concentration that it began. */
import type { KeyedEntry } from "../../core/ledger/entry";
import { phrase, type Phrase } from "../../core/model/phrase";
import { messageOf } from "../../foundry/chat";
import { flagPath, storedFlag } from "../../foundry/flags";
import { reportError } from "../../foundry/notify";
import { runtime } from "../../foundry/runtime";
import { livePath } from "../../foundry/store";
import { withoutCharging } from "./manual-edits";
import { asActor5e, USES_SPENT } from "./system";
import type { Activity, Actor5e, Item5e, Message5e, SystemData, Usage, UsageUpdates } from "./types";

/** On a concentration effect: the entry of the cast that began it, and the spell that it ended. */
interface ConcentrationMark {
  key: string;
  replaced?: string;
}

declare module "../../foundry/flags" {
  interface Flags {
    concentration: ActiveEffect;
  }
}

/** By the use's own copy of the item, until dnd5e creates the effect. */
const marks = new WeakMap<Item5e, ConcentrationMark>();

export function markConcentration({ actor, item }: Activity, { concentration }: Usage, key: string): void {
  const ended = actor.effects.get(concentration?.end ?? "");
  const spellId = ended && foundry.utils.getProperty(ended, "flags.dnd5e.item.id");
  const replaced = actor.items.get(String(spellId))?.name ?? ended?.name;
  marks.set(item, replaced ? { key, replaced } : { key });
}

/** Once the uses that an entry restored have been spent, undoing it would give its price back for nothing. */
function keepEntryOfSpentUses({ actor }: Activity, { item: changed }: UsageUpdates): void {
  const { casters } = runtime;
  const standing = changed.length > 0 ? casters.ledgerOf(actor)?.entries.filter(({ live }) => live > 0) : undefined;
  for (const { key, systemData } of standing ?? []) {
    const cannotGiveBack = ({ _id }: { _id: string }) => {
      const { delta = 0 } =
        (systemData as SystemData | undefined)?.item?.[_id]?.find(({ keyPath }) => keyPath === USES_SPENT) ?? {};
      return delta < 0 && -delta > (actor.items.get(_id)?.system.uses?.value ?? 0);
    };
    if (changed.some(cannotGiveBack)) casters.markRolled(actor, key).catch(reportError);
  }
}

export function prepareForUndo(): void {
  Hooks.on("dnd5e.postActivityConsumption", (activity, _usage, _message, updates) =>
    keepEntryOfSpentUses(activity, updates),
  );
  Hooks.on("dnd5e.preBeginConcentrating", (_actor, item, effectData) => {
    const mark = marks.get(item);
    if (mark) effectData[flagPath("concentration")] = mark;
  });
}

/** Ending a spell deletes its effects on every target, so the one that this cast replaced cannot be brought back. */
async function endConcentration(actor: Actor5e, key: string): Promise<Phrase[]> {
  const markOf = (effect: ActiveEffect) => storedFlag(effect, "concentration") as ConcentrationMark | undefined;
  const effect = actor.effects.find((each) => markOf(each)?.key === key);
  if (!effect?.id) return [];
  await actor.endConcentration(effect.id);
  const spell = markOf(effect)?.replaced;
  return spell ? [phrase("dnd5e.concentrationLost", { spell })] : [];
}

/** Without this, undoing Font of Magic would return the points and keep the sorcery points. */
async function refund(actor: Actor5e, { key, systemData }: KeyedEntry): Promise<void> {
  const { actor: own, item, deleted } = (systemData ?? {}) as SystemData;
  // `refund` needs only the actor, and the item that was used may be gone, so any activity serves.
  const [activity] = actor.items.contents.flatMap(({ system }) => system.activities?.contents ?? []);
  if (activity && (own ?? item ?? deleted))
    await withoutCharging(actor, () => activity.refund({ actor: own, item, deleted }));
  // With no deltas, the card offers to pay again.
  const message = messageOf(actor, key) as Message5e | undefined;
  const holdsEntry = message?.system.deltas?.actor?.some(({ keyPath }) => keyPath === livePath(actor, key));
  if (holdsEntry && message?.isOwner) await message.update({ "system.deltas": null });
}

/** Says what could not be taken back. */
export async function undo(document: Actor, entry: KeyedEntry): Promise<Phrase[]> {
  const actor = asActor5e(document);
  const [lost] = await Promise.all([endConcentration(actor, entry.key), refund(actor, entry)]);
  return lost;
}
