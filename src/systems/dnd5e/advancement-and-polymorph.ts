import { flagPath, storedFlag, update } from "../../foundry/flags";
import { on } from "../../foundry/hooks";
import { MODULE } from "../../foundry/runtime";
import { ledgerKey } from "../../foundry/store";
import type { Data } from "./types";

/** Twice dnd5e goes back to an old copy of an actor, which would lose what was cast or undone since. */

/** A level-up writes back the copy that it took on opening. */
function leaveOutOurFlags(_manager: unknown, updates: { flags?: Data }): void {
  Reflect.deleteProperty(updates.flags ?? {}, MODULE);
}

/** A wild shape is a copy of the actor. Leaving it returns to the original, or to a token's earlier data. */
function carryLedgerBack(form: Actor): void {
  const { getProperty, setProperty } = foundry.utils;
  const key = ledgerKey(form);
  const ledger = storedFlag(form, key);
  if (!ledger) return;
  const earlier = form.token && (getProperty(form.token, "flags.dnd5e.previousActorData") as Data | undefined);
  const original = game.actors.get(String(getProperty(form, "flags.dnd5e.originalActor")));
  if (earlier) setProperty(earlier, flagPath(key), ledger);
  else if (original && !form.isToken) void update(original, { [flagPath(key)]: ledger });
}

export function guardAgainstOldCopies(): void {
  on("dnd5e.preAdvancementManagerComplete", leaveOutOurFlags);
  on("dnd5e.revertOriginalForm", carryLedgerBack);
}
