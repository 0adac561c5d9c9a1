import type { Phrase } from "../model/phrase";
import type { Dice } from "../model/ruleset";
import type { DiceRow } from "./chat-card";
import type { Ports, Rolled } from "./ports";

/** Dice that keep what they rolled, for the card. */
export interface RecordingDice extends Dice {
  rows: DiceRow[];
  rolls: unknown[];
}

export function recordingDice<Actor>(ports: Ports<Actor>, actor: Actor, saveDc: number): RecordingDice {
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
    roll: async (formula, label, data) => keep(label, await ports.roll(actor, formula, data)),
    save: async (label) => keep(label, await ports.system.rollSave(actor, saveDc)),
  };
}
