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
