/** ARS's party rest calls `longRest` for each member, and then moves the clock by a night. That must count once. */
import { HOUR } from "../../../core/model/casting-time";
import { reportError, warnIfRefused } from "../../../foundry/notify";
import { runtime } from "../../../foundry/runtime";

const NIGHT = 8 * HOUR;
/** For this many real milliseconds after a rest, a move of the clock by a night belongs to that rest. */
const PARTY_REST_MS = 10_000;

/** The last move of the clock by a night, with the world time that it started from. */
let lastNight: { from: number } | undefined;
/** Rests that the clock may yet be moved over. */
let recentRests: { actor: Actor; key: string; endedAt: number }[] = [];

const countOnce = (actor: Actor, key: string, from: number): void =>
  void runtime.casters.markRestAsClocked(actor, key, from).catch(reportError);

/** Looks at each move by itself, since a calendar module may tick in between. */
export function watchPartyRests(): void {
  Hooks.on("updateWorldTime", (now, delta) => {
    recentRests = recentRests.filter(({ endedAt }) => Date.now() - endedAt < PARTY_REST_MS);
    if (delta !== NIGHT) return;
    lastNight = { from: now - delta };
    for (const { actor, key } of recentRests.splice(0)) countOnce(actor, key, lastNight.from);
  });
}

/** Actors whose night has been counted already, by our own rest. */
const rested = new WeakSet<Actor>();

/** ARS's own rest, as the second half of ours. */
export async function refillSlots(actor: Actor & { longRest?(): Promise<unknown> }): Promise<void> {
  rested.add(actor);
  try {
    await actor.longRest?.();
  } finally {
    rested.delete(actor);
  }
}

export async function longRest(this: Actor, wrapped: (...args: unknown[]) => unknown, ...args: unknown[]) {
  if (rested.has(this)) return wrapped(...args);
  const nightBefore = lastNight;
  const result = await wrapped(...args);
  if (result === false) return result;
  const receipt = await runtime.casters.rest(this, { kind: "long" });
  if (receipt.refusal) {
    // A fighter's rest is no concern of ours.
    if (runtime.casters.read(this).status !== "slots") warnIfRefused(receipt);
    return result;
  }
  // The party's rest may not wait for its members, and then the clock has moved already.
  if (lastNight && lastNight !== nightBefore) countOnce(this, receipt.key, lastNight.from);
  else recentRests.push({ actor: this, key: receipt.key, endedAt: Date.now() });
  return result;
}
