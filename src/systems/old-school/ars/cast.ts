import type { Receipt } from "../../../core/service/chat-card";
import { postWithRoll } from "../cast";
import { listAt, numberAt, textAt } from "../data";
import type { BoostedRoll, CardPoster, SpellRoll } from "../system";

export interface CardContext {
  sourceActor?: Actor;
  event?: Partial<MouseEvent>;
  /** Ours: the spell is paid for, or is a slot's to pay for. */
  unslotted?: true;
}

export interface ArsItem extends Item {
  _chatRoll?(context: CardContext): Promise<unknown>;
}

/** Opens ARS's card, whose buttons force saves, roll damage and apply effects. With no slot, it spends none. */
export function openCard(actor: Actor, item: ArsItem, slot?: object) {
  const context = { item, sourceActor: actor, sourceToken: actor.token, ...slot };
  return item._chatRoll?.({ ...context, unslotted: true });
}

/** The first action that deals damage or heals. A bonus to the caster level, as from a moon, stays in. */
export function rollOf(actor: Actor, item: Item): SpellRoll | undefined {
  const action = listAt(item, "system.actionGroups")
    .flatMap((group) => listAt(group, "actions"))
    .find((each) => /^(damage|heal)$/.test(textAt(each, "type")) && textAt(each, "formula"));
  if (!action) return undefined;
  const formula = textAt(action, "formula").replace(/@rank\.levels\.([a-z]+(?:-[a-z]+)*)/gi, (_path, kind: string) => {
    const bonus = numberAt(actor, `system.mods.levels.${kind}`);
    return bonus ? `(@level + ${bonus})` : "@level";
  });
  return { formula, damage: textAt(action, "type") === "damage" };
}

/** ARS's own buttons know of no boost, so a roll that a boost has changed is made on our card. */
export async function postSpell(actor: Actor, item: ArsItem, receipt: Receipt, roll?: BoostedRoll): Promise<void> {
  await postWithRoll(actor, item, receipt, roll?.altered || !item._chatRoll ? roll : undefined);
  await openCard(actor, item);
}

/** For a cast that came from ARS's card, which is open already. */
export const fromOpenCard: CardPoster = {
  rollOf,
  postSpell: (actor, item, receipt, roll) => postWithRoll(actor, item, receipt, roll?.altered ? roll : undefined),
};
