import { weaponBonus } from "../../../features/mastery/bonuses";
import { clickedBoosts } from "../../../foundry/chat";
import { runtime } from "../../../foundry/runtime";
import { numberAt } from "../data";
import { defenceFor, defend } from "../defence";

interface SaveOptions {
  event?: Event;
  fastForward?: boolean;
}

interface Attack {
  /** The weapon's source data. */
  item?: { name: string; system: { damage?: string } };
}

/** OSE's rolls take no bonus, but they read their numbers before they first wait. So those move for just that long. */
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

export async function rollSave(
  this: Actor,
  wrapped: (save: string, options: SaveOptions) => unknown,
  save: string,
  options: SaveOptions = {},
): Promise<unknown> {
  let shift = clickedBoosts(options.event)?.savePenalty ?? 0;
  const most = options.fastForward ? 0 : defenceFor(this, save);
  const points = most && (await defend(this, most));
  if (points) {
    // Points once spent are not left to a dialog that can be cancelled, so this adds what its Magic button would.
    const magic = (numberAt(this, "system.scores.wis.mod") ?? 0) + (numberAt(this, "system.details.magic.bonus") ?? 0);
    shift -= points + magic;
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
  const { hit, damage } = weaponBonus(this, item?.name ?? "");
  if (item?.system.damage && damage) {
    attack = { ...attack, item: { ...item, system: { ...item.system, damage: `${item.system.damage} + ${damage}` } } };
  }
  return whileShifted(this, { "system.thac0.value": -hit, "system.thac0.bba": hit }, () => wrapped(attack, options));
}
