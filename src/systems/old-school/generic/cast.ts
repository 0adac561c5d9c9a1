import { textAt } from "../data";
import type { SpellRoll } from "../system";
import { worldMapping } from "./mapping";

export { postWithRoll as postSpell } from "../cast";

export function rollOf(_actor: Actor, item: Item): SpellRoll | undefined {
  const formula = textAt(item, worldMapping().spellFormula);
  return formula ? { formula, damage: true } : undefined;
}
