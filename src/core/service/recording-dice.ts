import type { Phrase } from "../model/phrase";
import type { Dice } from "../model/ruleset";
import type { DiceRow } from "./chat-card";
import type { Rolled } from "./host";
import type { Effects } from "./ports";

/** Dice that keep what they rolled, for the card. */
export interface RecordingDice extends Dice {
  rows: DiceRow[];
  rolls: unknown[];
}

export function recordingDice<Actor>(effects: Effects<Actor>, actor: Actor, saveDc: number): RecordingDice {
  const rows: DiceRow[] = [];
  const rolls: unknown[] = [];
  const keep = <T extends Rolled>(label: Phrase, rolled: T): T => {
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
