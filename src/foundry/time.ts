import { uniqBy } from "es-toolkit";
import { cannotRest } from "../core/model/can-act";
import { durationPhrase, HOUR, MINUTE } from "../core/model/casting-time";
import { CLOCK_SLACK, MOST_HOURS } from "../core/model/limits";
import { CANCELLED, phrase, refuse, type Refused } from "../core/model/phrase";
import { isDead, type Pace, type RestKind } from "../core/model/shared-state";
import { AFTER_REST } from "../core/service/caster-service";
import type { Receipt } from "../core/service/chat-card";
import { changesWithClock } from "../core/service/clock";
import { actorsInPlay, holderOf, isResponsibleUser } from "./actors";
import { t } from "./i18n";
import { reportError, warn, warnIfRefused } from "./notify";
import { inOneCard } from "./party-card";
import { runtime } from "./runtime";
import { hasOurStatus, isMarkedDead } from "./statuses";

/** The world clock, rests, and time passed for the party. core/ledger/fold.ts decides what each of them pays. */

const secondsBehind = (actor: Actor): number =>
  (runtime.casters.ledgerOf(actor)?.state.time ?? -Infinity) - game.time.worldTime;

const actorsAhead = (): Actor[] => uniqBy(actorsInPlay(), holderOf).filter((actor) => secondsBehind(actor) > 0);

/** The casters whose record is ahead of the world clock, and the longest lead. Time pays them nothing meanwhile. */
export function clockBehind(): { actors: Actor[]; seconds: number } | undefined {
  const actors = actorsAhead().filter((actor) => runtime.casters.casterOf(actor));
  return actors.length > 0 ? { actors, seconds: Math.max(...actors.map(secondsBehind)) } : undefined;
}

/** Has everyone who is ahead of the clock count from now. GM only. */
export async function restartClocks(): Promise<void> {
  await Promise.all(actorsAhead().map((actor) => runtime.casters.record(actor, "restartClock", { restart: true })));
}

const NAMES_SHOWN = 5;

export function warnIfClockBehind(least = CLOCK_SLACK): void {
  const behind = game.user.isGM ? clockBehind() : undefined;
  if (!behind || behind.seconds < least) return;
  const names = behind.actors.slice(0, NAMES_SHOWN).map(({ name }) => name);
  warn(phrase("clockBehind", { time: durationPhrase(behind.seconds, runtime.system.round()), names }));
}

/**
 * Recovery is derived from the clock. Only a status can call for a write: a save falls due, or a caster wakes. With
 * `thorough`, it also finds fatigue whose status was never written or has been removed.
 */
async function runUpkeepForFatigued(thorough: boolean): Promise<void> {
  const { casters } = runtime;
  const isDue = (actor: Actor) => hasOurStatus(actor) || (thorough && !!casters.ledgerOf(actor)?.state.body.fatigue);
  const due = actorsInPlay().filter((actor) => isDue(actor) && isResponsibleUser(actor));
  if (due.length > 0) await inOneCard(t("kind.saves"), () => Promise.all(due.map((actor) => casters.runUpkeep(actor))));
}

/** A calendar may tick every second. Within a minute, views hear only of the casters whose figures have moved. */
function onClockMoved(now: number, seconds: number): void {
  const before = now - seconds;
  const isSameMinute = seconds >= 0 && Math.floor(before / MINUTE) === Math.floor(now / MINUTE);
  if (!isSameMinute) Hooks.callAll("unslotted.change");
  else {
    const changed = actorsInPlay().filter((actor) => changesWithClock(runtime.casters, actor, before, now));
    for (const actor of changed) Hooks.callAll("unslotted.change", actor);
  }
  if (seconds < 0) warnIfClockBehind();
  runUpkeepForFatigued(!isSameMinute).catch(reportError);
}

export function watchClock(): void {
  Hooks.on("updateWorldTime", onClockMoved);
}

/** The system's own rest where it has one, and ours otherwise. `card: false` is for a party's, which posts its own. */
export async function rest(actor: Actor, kind: RestKind, { card = true } = {}): Promise<Receipt | Refused | undefined> {
  const { system, casters } = runtime;
  const snapshot = casters.casterOf(actor);
  const unable = isMarkedDead(actor) ? refuse("dead") : snapshot && cannotRest(snapshot.ctx);
  // Whether its own rest can be taken in a fight is for the system to say.
  if (unable && !(system.rest && unable.refusal.code === "refusal.fighting")) return warnIfRefused(unable);
  if (system.rest) {
    if (!(await system.rest(actor, kind, { card }))) return CANCELLED;
    await casters.runUpkeep(actor);
    return undefined;
  }
  const done = await casters.rest(actor, { kind });
  const hasOnlySlots = done.refusal?.code === "refusal.usesSlots" && !!system.refillSlots;
  if (done.refusal && !hasOnlySlots) return warnIfRefused(done);
  if (kind === "long") await system.refillSlots?.(actor);
  return done.refusal ? undefined : done;
}

/** Drops repeats. Where a wild shape and its original are both listed, it keeps the shape. */
function eachOnce(actors: Actor[]): Actor[] {
  const shapesFirst = actors.toSorted((a, b) => Number(holderOf(a) === a) - Number(holderOf(b) === b));
  const kept = new Set(uniqBy(shapesFirst, holderOf));
  return [...new Set(actors)].filter((actor) => kept.has(actor));
}

function isAlive(actor: Actor): boolean {
  const snapshot = runtime.casters.casterOf(actor);
  return !isMarkedDead(actor) && !(snapshot && isDead(snapshot.ctx.body));
}

/** On plain slots, only where there are slots to refill or a ledger to keep up. */
function gainsFromRest(actor: Actor): boolean {
  const { system, casters } = runtime;
  return (
    !!(system.rest ?? system.refillSlots ?? casters.casterOf(actor)) ||
    casters.ledgerOf(actor)?.state.time !== undefined
  );
}

/** Rests the living, those on slots too, with one card. */
export async function restParty(actors: Actor[], kind: RestKind): Promise<void> {
  const resting = eachOnce(actors).filter((actor) => isAlive(actor) && gainsFromRest(actor));
  await inOneCard(t(`rest.${kind}`), () => Promise.all(resting.map((actor) => rest(actor, kind, { card: false }))));
}

/** Advances the world clock, with these casters spending the time in one unbroken activity. GM only. */
export async function passTime({ actors, hours, activity }: { actors: Actor[]; hours: number; activity?: Pace }) {
  const { casters } = runtime;
  const seconds = Math.round(hours * HOUR);
  if (seconds === 0) return;
  if (!(seconds > 0 && hours <= MOST_HOURS)) {
    warnIfRefused(refuse("badDuration", { most: MOST_HOURS }));
    return;
  }
  warnIfClockBehind(1);

  // Whoever is at that pace already needs no entry: the clock pays them.
  const pass = async (actor: Actor) => {
    const snapshot = casters.casterOf(actor);
    if (!activity || !snapshot || (snapshot.ctx.body.activity === activity && !snapshot.ctx.body.fighting)) return;
    const step = { action: "pass", input: { amount: seconds, target: activity } } as const;
    warnIfRefused(await casters.perform(actor, [step, ...AFTER_REST]));
  };
  await inOneCard(t("kind.pass"), async () => {
    await Promise.all(eachOnce(actors).map(pass));
    await game.time.advance(seconds);
    await runUpkeepForFatigued(true);
  });
}
