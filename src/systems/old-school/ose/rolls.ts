import { masteryBonus } from "../../../features/mastery/bonuses";
import { actorByUuid } from "../../../foundry/actors";
import { cardOf, clickedMessage } from "../../../foundry/chat";
import { reportError } from "../../../foundry/notify";
import { runtime } from "../../../foundry/runtime";
import { numberAt } from "../../../foundry/untyped";
import { defenceFor, defend } from "../defence";
import { proficiencyClasses } from "../read";
import { ose } from "./system";

interface SaveOptions {
  event?: Event;
  fastForward?: boolean;
  /** OSE adds the bonus against magic itself. */
  magic?: boolean;
}

interface Attack {
  /** The weapon's source data. */
  item?: { name: string; system: { damage?: string } };
}

/** Changes the actor's prepared numbers while `roll` starts. OSE's rolls read them before their first `await`. */
function whileShifted<T>(actor: Actor, shifts: Record<string, number>, roll: () => T): T {
  const shift = (sign: number) => {
    for (const [path, by] of Object.entries(shifts)) {
      if (by) foundry.utils.setProperty(actor, path, (numberAt(actor, path) ?? 0) + by * sign);
    }
  };
  shift(1);
  try {
    return roll();
  } finally {
    shift(-1);
  }
}

/** The penalty of the boosted cast whose save button was clicked. Once that save is seen, only a GM may undo the cast. */
function penaltyFromCard(event: Event | undefined): number {
  const message = clickedMessage(event);
  const card = message && cardOf(message);
  const penalty = card?.undone ? 0 : (card?.boosts?.savePenalty ?? 0);
  const caster = penalty && card && actorByUuid(card.actor);
  if (caster) runtime.casters.markRolled(caster, card.key).catch(reportError);
  return penalty;
}

export async function rollSave(
  this: Actor,
  wrapped: (save: string, options: SaveOptions) => unknown,
  save: string,
  options: SaveOptions = {},
): Promise<unknown> {
  let shift = penaltyFromCard(options.event);
  const points = !options.fastForward && defenceFor(this, save) > 0 && (await defend(this, save));
  if (points) {
    // The points are spent, so OSE's dialog, which could be cancelled, is skipped. This adds what its Magic button would.
    const magic = (numberAt(this, "system.scores.wis.mod") ?? 0) + (numberAt(this, "system.details.magic.bonus") ?? 0);
    shift -= points + (options.magic ? 0 : magic);
    options = { ...options, fastForward: true };
  }
  return whileShifted(this, { [`system.saves.${save}.value`]: shift }, () => wrapped(save, options));
}

export function rollAttack(
  this: Actor,
  wrapped: (attack: Attack, options: unknown) => unknown,
  attack: Attack,
  options: unknown,
): unknown {
  runtime.casters.recordAttack(this);
  const { item } = attack;
  const { hit, damage } = masteryBonus(this, item?.name ?? "", proficiencyClasses(ose, this));
  if (item?.system.damage && damage) {
    attack = { ...attack, item: { ...item, system: { ...item.system, damage: `${item.system.damage} + ${damage}` } } };
  }
  return whileShifted(this, { "system.thac0.value": -hit, "system.thac0.bba": hit }, () => wrapped(attack, options));
}
