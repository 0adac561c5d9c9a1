import { valueAt } from "../../../foundry/untyped";

export const STORED_SLOTS = "system.spellInfo.memorization";

export interface Slot {
  /** The slot in the form that `_chatRoll` takes. */
  place: { slotType: string; slotLevel: string; slotIndex: string };
  item: Item;
  cast?: boolean;
}

type Memorized = Record<string, Record<string, { spellItem?: Item; cast?: boolean } | null>>;

export const filledSlots = (actor: Actor): Slot[] =>
  ["arcane", "divine"].flatMap((slotType) =>
    Object.entries((valueAt(actor, `system.memorizations.${slotType}.memslots`) ?? {}) as Memorized).flatMap(
      ([slotLevel, slots]) =>
        Object.entries(slots).flatMap(([slotIndex, slot]) =>
          slot?.spellItem ? [{ place: { slotType, slotLevel, slotIndex }, item: slot.spellItem, cast: slot.cast }] : [],
        ),
    ),
  );

export const findSlot = (actor: Actor, spellId: string | null, isCast: boolean): Slot | undefined =>
  filledSlots(actor).find(({ item, cast = false }) => item.id === spellId && cast === isCast);

/** The path of a slot's flag within the stored slots. */
export const castFlagOf = ({ place }: Slot): string => `${place.slotType}.${place.slotLevel}.${place.slotIndex}.cast`;

export const storesSlots = (actor: Actor): boolean =>
  filledSlots(actor).some((slot) => valueAt(actor._source, `${STORED_SLOTS}.${castFlagOf(slot)}`) !== undefined);

/** Writes all the slots, as ARS does, since a list of them may be an array. */
export function slotUpdates(actor: Actor, spellId: string, sign: 1 | -1): Record<string, unknown> {
  const slot = findSlot(actor, spellId, sign < 0);
  if (!slot || !storesSlots(actor)) return {};
  const slots = foundry.utils.deepClone(valueAt(actor._source, STORED_SLOTS) as object);
  foundry.utils.setProperty(slots, castFlagOf(slot), sign > 0);
  return { [STORED_SLOTS]: slots };
}
