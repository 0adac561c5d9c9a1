/** Macros spend and restore slots by editing them. For an idle slot that would be free, so the ruleset pays instead. */
import { omit } from "es-toolkit";
import { slotAsSpell } from "../../core/model/spell";
import { checkOptions } from "../../core/rulesets/mana-check/options";
import type { CasterSnapshot } from "../../core/service/reader";
import type { Step } from "../../core/service/steps";
import { localize, t } from "../../foundry/i18n";
import { runtime } from "../../foundry/runtime";
import { wrapMethod } from "../../foundry/wrap";
import { poolsSorceryPoints } from "./features";
import { idleLevelOf } from "./managed-cast";
import { sorceryPointsItem } from "./sorcery-points";
import { USES_SPENT } from "./system";
import type { Actor5e, Data, Item5e } from "./types";

type Update = (changes?: Data, options?: Data) => Promise<unknown>;

const SLOT_VALUE = /^system\.spells\.(\w+)\.value$/;

/** A rest, a level-up, an import or a sheet's whole form, none of which spends anything. */
const isBulkWrite = (changes: Data, options: Data = {}): boolean =>
  !!options.isRest ||
  !!options.isAdvancement ||
  options.recursive === false ||
  ["name", "items", "_stats"].some((key) => key in changes);

const refunding = new WeakSet<Actor5e>();

/** Runs a refund of ours, which gives back a slot that was really spent, even if that slot is idle by now. */
export async function withoutCharging(actor: Actor5e, refund: () => Promise<unknown>): Promise<void> {
  refunding.add(actor);
  await refund().finally(() => refunding.delete(actor));
}

/** A macro takes no notice of a write that fails quietly, and would go on to hand out what it paid for. */
async function payOrThrow(actor: Actor5e, step: Step, name: string): Promise<void> {
  const result = await runtime.casters.perform(actor, [step], { name, undoBy: "gm" });
  if (result.refusal) throw new Error(localize(result.refusal));
}

/** The one slot that an update moves, if it moves exactly one by exactly one. */
function movedSlot(actor: Actor5e, flat: Data) {
  const moved = Object.entries(flat).flatMap(([path, value]) => {
    const slot = SLOT_VALUE.exec(path)?.[1];
    const by = slot ? Number(value) - (actor.system.spells[slot]?.value ?? 0) : 0;
    return by ? [{ path, slot, by }] : [];
  });
  return moved.length === 1 ? moved.find(({ by }) => Math.abs(by) === 1) : undefined;
}

/** A sorcerer may have bought the slot, so it is worth no more than through Font of Magic. */
function restoreSlot({ ctx }: CasterSnapshot, level: number): Step {
  const sorceryPoints =
    ctx.caster.sorceryPoints === undefined ? undefined : checkOptions.sorceryPrices.initial[level - 1];
  return { action: "restoreSlots", input: { levels: [level], sorceryPoints } };
}

async function updateActor(this: Actor5e, wrapped: Update, changes: Data = {}, options?: Data) {
  const touchesSlots = Object.keys(changes).some((key) => key === "system" || key.startsWith("system.spells"));
  if (!touchesSlots || !this.system.isCreature || refunding.has(this) || isBulkWrite(changes, options))
    return wrapped(changes, options);
  const flat = foundry.utils.flattenObject(changes) as Data;
  const moved = movedSlot(this, flat);
  const snapshot = moved && runtime.casters.casterOf(this);
  const level = snapshot && idleLevelOf(snapshot, this, moved.slot);
  if (!level) return wrapped(changes, options);

  const name = t("dnd5e.slot.edited", { level });
  await payOrThrow(this, moved.by < 0 ? { spell: slotAsSpell(level, name) } : restoreSlot(snapshot, level), name);
  return (await wrapped(omit(flat, [moved.path]), options)) ?? this;
}

/** Where sorcery points come from the pool, an edit of the item's uses does too. */
async function updateItem(this: Item5e, wrapped: Update, changes: Data = {}, options?: Data) {
  const spent = changes[USES_SPENT] ?? foundry.utils.getProperty(changes, USES_SPENT);
  const { uses } = this.system;
  if (spent === undefined || !uses || !this.isEmbedded || isBulkWrite(changes, options))
    return wrapped(changes, options);
  const amount = Number(spent) - uses.spent;
  const snapshot = amount && this.id === sorceryPointsItem(this.actor)?.id && runtime.casters.casterOf(this.actor);
  if (!snapshot || !poolsSorceryPoints(snapshot)) return wrapped(changes, options);

  await payOrThrow(
    this.actor,
    { action: amount > 0 ? "spend" : "restore", input: { amount: Math.abs(amount) } },
    this.name,
  );
  return (await wrapped(omit(foundry.utils.flattenObject(changes) as Data, [USES_SPENT]), options)) ?? this;
}

export function chargeManualEdits(): void {
  // Other modules swap the document classes until `ready`.
  Hooks.once("ready", () => {
    wrapMethod("CONFIG.Actor.documentClass.prototype.update", updateActor);
    wrapMethod("CONFIG.Item.documentClass.prototype.update", updateItem);
  });
}
