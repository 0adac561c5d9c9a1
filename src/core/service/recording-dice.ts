import type { Note } from "../model/phrase";
import type { Dice } from "../model/ruleset";
import type { DiceRow } from "./chat-card";
import type { Rolled } from "./host";
import type { Effects } from "./ports";

/** Dice that keep what they rolled, for the card. */
export interface Tray extends Dice {
  rows: DiceRow[];
  rolls: unknown[];
}

export function diceTray<Actor>(effects: Effects<Actor>, actor: Actor, saveDc: number): Tray {
  const rows: DiceRow[] = [];
  const rolls: unknown[] = [];
  const keep = <T extends Rolled>(label: Note, rolled: T): T => {
    const { native, ...row } = rolled;
    rows.push({ label, ...row });
    if (native) rolls.push(native);
    return rolled;
  };
  return {
    rows,
    rolls,
    roll: async (formula, label, data) => keep(label, await effects.roll(actor, formula, data)),
    save: async (label) => keep(label, await effects.rollSave(actor, saveDc)),
  };
}
