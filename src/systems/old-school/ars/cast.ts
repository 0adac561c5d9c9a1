import { isRecord } from "../../../core/model/stored";
import type { Receipt } from "../../../core/service/chat-card";
import { listAt, numberAt, textAt } from "../../../foundry/untyped";
import { postWithRoll } from "../cast";
import type { SpellRoll } from "../system";
import { findSlot, storesSlots } from "./slots";

/** What `_chatRoll` is called with. */
export interface CardContext {
  sourceActor?: Actor;
  event?: Partial<MouseEvent>;
  /** Set on our own calls, so that our wrapper lets them through. */
  unslotted?: true;
}

export interface ArsItem extends Item {
  _chatRoll?(context: CardContext): Promise<unknown>;
}

const CASTER_LEVEL = /@rank\.levels\.([a-z]+(?:-[a-z]+)*)/gi;

/** Opens ARS's card, whose buttons force saves, roll damage and apply effects. With no slot, it spends none. */
export function openCard(actor: Actor, item: ArsItem, slot?: object) {
  const context = { item, sourceActor: actor, sourceToken: actor.token, ...slot };
  return item._chatRoll?.({ ...context, unslotted: true });
}

const groupsOf = (spell: object) => listAt(spell, "system.actionGroups").filter(isRecord);
const actionsOf = (group: object) => listAt(group, "actions").filter(isRecord);

/** The first action that deals damage or heals. */
const mainRoll = (spell: object): object | undefined =>
  groupsOf(spell)
    .flatMap(actionsOf)
    .find((action) => /^(damage|heal)$/.test(textAt(action, "type")) && textAt(action, "formula"));

/** Puts `level` in place of ARS's caster levels. An effect's bonus to them stays in. */
const atLevel = (actor: Actor, formula: string, level: string): string =>
  formula.replace(CASTER_LEVEL, (_path, kind: string) => {
    const bonus = numberAt(actor, `system.mods.levels.${kind}`);
    return bonus ? `(${level} + ${bonus})` : level;
  });

export function rollOf(actor: Actor, item: Item): SpellRoll | undefined {
  const action = mainRoll(item);
  if (!action) return undefined;
  return {
    formula: atLevel(actor, textAt(action, "formula"), "@level"),
    isDamage: textAt(action, "type") === "damage",
  };
}

/** An unsaved copy of a spell without the action that our card has rolled, and with the rest at the casting level. */
function withoutMainRoll(actor: Actor, item: Item, level: number): ArsItem {
  const data = item.toObject();
  const rolled = mainRoll(data);
  const groups = groupsOf(data).map((group) => ({
    ...group,
    actions: actionsOf(group)
      .filter((action) => action !== rolled)
      .map((action) => ({ ...action, formula: atLevel(actor, textAt(action, "formula"), String(level)) })),
  }));
  foundry.utils.setProperty(data, "system.actionGroups", groups);
  return new Item.implementation(data, { parent: item.parent });
}

/** ARS's Damage button knows of no boost. So when our card rolls, ARS's opens without that button. */
export async function postSpell(actor: Actor, item: Item, receipt: Receipt, formula?: string): Promise<void> {
  await postWithRoll(actor, item, receipt, formula);
  const { boosts } = receipt.card;
  // Where we cannot write a slot, the Cast button of ARS's card spends it.
  const slot = receipt.result?.spendsSlot && !storesSlots(actor) ? findSlot(actor, item.id, false) : undefined;
  await openCard(actor, formula && boosts ? withoutMainRoll(actor, item, boosts.casterLevel) : item, slot?.place);
}
