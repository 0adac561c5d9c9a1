import { HOUR } from "../../../core/model/casting-time";
import { warnIfRefused } from "../../../foundry/notify";
import { runtime } from "../../../foundry/runtime";

/** A party's rest calls `longRest` for each member, and then moves the clock by this much. */
const NIGHT = 8 * HOUR;
/** How long, in milliseconds, a move of the clock can still belong to a rest. */
const PARTY_REST_WINDOW = 10_000;

/** Our part of a long rest that ARS began at this world time. */
export async function restCaster(actor: Actor, began: number): Promise<void> {
  const receipt = await runtime.casters.rest(actor, { kind: "long" });
  if (receipt.refusal) {
    warnIfRefused(receipt);
    return;
  }
  const ended = Date.now();
  const countOnce = () => {
    const isSameNight = game.time.worldTime - began === NIGHT && Date.now() - ended < PARTY_REST_WINDOW;
    if (isSameNight) void runtime.casters.markRestAsClocked(actor, receipt.key, began);
  };
  if (game.time.worldTime === began) Hooks.once("updateWorldTime", countOnce);
  else countOnce();
}
