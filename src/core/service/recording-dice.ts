import { phrase, type Phrase } from "../model/phrase";
import { passes, type Dice, type RollTarget } from "../model/ruleset";
import type { DiceRow } from "./chat-card";
import type { Ports, Rolled } from "./ports";

/** Dice that keep what they rolled, for the card. */
export interface RecordingDice extends Dice {
  rows: DiceRow[];
  rolls: unknown[];
}

const judged = <T extends Rolled>(rolled: T, check?: RollTarget): T =>
  check ? { ...rolled, target: check.target, success: passes(rolled, check) } : rolled;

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
    roll: async (formula, label, data, check) => keep(label, judged(await ports.roll(actor, formula, data), check)),
    async save(label, check) {
      return keep(label, judged(await ports.system.rollSave(actor, check?.target ?? saveDc, check?.ability), check));
    },
    async draw(uuid) {
      const drawn = await ports.draw?.(uuid);
      if (drawn) keep(phrase("roll.table"), drawn.rolled);
      return drawn?.texts;
    },
  };
}
