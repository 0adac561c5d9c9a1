import { runtime } from "../../foundry/runtime";
import { report } from "../../foundry/words";
import { HOUR } from "../../rules/casting-time";
import { defenceFor } from "../adnd/combat";

export interface ArsDice {
  makeSaveRollAsync(save: string): Promise<unknown>;
}

/** Rolls that have had their offer of defence, in case one of ARS's two save methods calls the other. */
const offered = new WeakSet<ArsDice>();

/** Offers defence before a save, to a caster who has points for it. */
export function defendSave(dice: ArsDice, save: string, plainSave: () => unknown): unknown {
  // The name of the field that holds the actor is not known.
  const actor = Object.values(dice).find((field) => field instanceof Actor) as Actor | undefined;
  const most = actor && !offered.has(dice) ? defenceFor(actor, save) : 0;
  if (!actor || !most) return plainSave();
  offered.add(dice);
  return import("./defence").then(({ saveWithDefence }) => saveWithDefence(actor, most, dice, save, plainSave));
}

/** A party's rest calls `longRest` for each member, and then moves the clock by this much. */
const NIGHT = 8 * HOUR;
/** How long, in milliseconds, a move of the clock can still belong to a rest. */
const PARTY_REST_WINDOW = 10_000;

export async function longRest(this: Actor, wrapped: (...args: unknown[]) => unknown, ...args: unknown[]) {
  const began = game.time.worldTime;
  const result = await wrapped(...args);
  if (result === false || runtime.play.read(this).status === "slots") return result;
  const receipt = await runtime.play.rest(this, { kind: "long" });
  if (receipt.refusal) {
    report(receipt);
    return result;
  }
  const ended = Date.now();
  const countOnce = () => {
    const isSameNight = game.time.worldTime - began === NIGHT && Date.now() - ended < PARTY_REST_WINDOW;
    if (isSameNight) void runtime.play.coverWithClock(this, receipt.key, began);
  };
  if (game.time.worldTime === began) Hooks.once("updateWorldTime", countOnce);
  else countOnce();
  return result;
}
