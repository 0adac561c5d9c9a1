import { OPERATIONS, type Modifier } from "../core/model/modifier";
import { changesOf } from "./compat";
import { flagPath } from "./flags";
import { formulaRange } from "./formulas";

const PREFIX = flagPath("");

const isOperation = (name: string): name is Modifier["operation"] => name in OPERATIONS;

/**
 * Read from the effects' changes, not from the flags that they set: core would guess a type for those, and could not
 * multiply a number that it has never seen. A value that cannot be worked out changes nothing.
 */
export function modifiersOf(actor: Actor): Modifier[] {
  const found: (Modifier & { priority: number })[] = [];
  for (const effect of actor.allApplicableEffects()) {
    for (const { key, value, operation, priority } of changesOf(effect)) {
      if (!key.startsWith(PREFIX) || !isOperation(operation) || !effect.active) continue;
      const spread = formulaRange(actor, String(value).trim().replace(/^\+/, ""));
      const target = key.slice(PREFIX.length).trim().toLowerCase();
      if (spread && spread.min === spread.max) found.push({ target, operation, value: spread.min, priority });
    }
  }
  return found.sort((a, b) => a.priority - b.priority);
}
