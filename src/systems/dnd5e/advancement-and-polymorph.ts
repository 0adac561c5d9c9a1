/** dnd5e works on copies of an actor in two places, where a ledger must be neither lost nor doubled. */
import { flagPath, storedFlag } from "../../foundry/flags";
import { MODULE } from "../../foundry/runtime";
import { ledgerKey } from "../../foundry/store";
import type { Data } from "./types";

const dnd5eFlag = (document: object, name: string): unknown =>
  foundry.utils.getProperty(document, `flags.dnd5e.${name}`);

/** A linked actor's wild shape is a second actor. Both use the original's ledger. */
export function ledgerHolder(actor: Actor): Actor {
  const isShape = !actor.isToken && dnd5eFlag(actor, "isPolymorphed");
  const original = isShape ? game.actors.get(String(dnd5eFlag(actor, "originalActor"))) : undefined;
  return original ?? actor;
}

/** An unlinked token changes shape in place, and leaves it by going back to its earlier data. */
function carryLedgerBack(shape: Actor): void {
  const key = ledgerKey(shape);
  const ledger = storedFlag(shape, key);
  const earlier = shape.token && (dnd5eFlag(shape.token, "previousActorData") as Data | undefined);
  if (earlier && ledger) foundry.utils.setProperty(earlier, flagPath(key), ledger);
}

export function guardAgainstOldCopies(): void {
  // A level-up writes back the copy that it took on opening.
  Hooks.on(
    "dnd5e.preAdvancementManagerComplete",
    (_manager, { flags = {} }) => void Reflect.deleteProperty(flags, MODULE),
  );
  Hooks.on("dnd5e.revertOriginalForm", carryLedgerBack);
}
