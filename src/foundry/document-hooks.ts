import { actorsInPlay, everyActor, holderOf, isResponsibleUser, shapesOf, unlinkedTokensOf } from "./actors";
import { t } from "./i18n";
import { reportError } from "./notify";
import { inOneCard } from "./party-card";
import { MODULE, runtime } from "./runtime";
import { isOurStatusWrite, onStatusRemoved } from "./statuses";
import { ledgerKey } from "./store";
import { adoptTokenLedger, afterLinkChanges, beforeLinkChanges } from "./tokens";

/** Runs upkeep as documents change, on the client that changed them, and tells the views on every client. */

/** Pre-hooks run only in the tab that asks, so stamping the options there tells two tabs of one user apart. */
let thisTab: string;

function stamp(options: object): void {
  Object.assign(options, { [MODULE]: thisTab });
}

const isFromThisTab = (options: object, userId: string): boolean =>
  MODULE in options ? options[MODULE] === thisTab : userId === game.user.id;

/** The actor that a document is or belongs to. An unlinked token's delta belongs to the token's own actor. */
function actorOf(document: { parent?: unknown }): Actor | undefined {
  if (document instanceof Actor) return document.pack ? undefined : document;
  if (document instanceof TokenDocument) return document.actorLink ? undefined : (document.actor ?? undefined);
  return document.parent ? actorOf(document.parent) : undefined;
}

const waiting = new Set<Actor>();

/** One upkeep serves a whole batch of changes, such as a level-up's. */
function scheduleUpkeep(actor: Actor): void {
  if (waiting.has(actor)) return;
  waiting.add(actor);
  queueMicrotask(() => {
    waiting.delete(actor);
    runtime.casters.runUpkeep(actor).catch(reportError);
  });
}

const announceActorsChanged = () => Hooks.callAll("unslotted.change");

function onUpdate(document: { parent?: unknown }, changed: object, options: object, userId: string): void {
  const actor = actorOf(document);
  if (!actor) return;
  const changesLedger = foundry.utils.hasProperty(changed, `flags.${MODULE}.${ledgerKey(actor)}`);
  const shapes = changesLedger ? shapesOf(actor) : [];
  for (const each of [actor, ...shapes]) Hooks.callAll("unslotted.change", each);
  if (!isFromThisTab(options, userId)) return;
  if (isOurStatusWrite(options)) {
    // Unlinked tokens inherit their actor's effects, and must not keep ours.
    for (const token of unlinkedTokensOf(actor)) if (token.actor) scheduleUpkeep(token.actor);
  } else if (!changesLedger || !runtime.casters.isBusy(actor)) {
    // The service follows its own writes with upkeep.
    [actor, ...shapes].forEach(scheduleUpkeep);
  }
}

const onEmbeddedChange = (document: Item | ActiveEffect, options: object, userId: string) =>
  onUpdate(document, {}, options, userId);

/** An actor from another world counts time from its arrival. A copy of one that is here carries on as the original does. */
function onActorCreated(actor: Actor): void {
  const { casters } = runtime;
  const { entries = [], state } = casters.ledgerOf(actor) ?? {};
  const [now, lastKey] = [game.time.worldTime, entries.at(-1)?.key ?? ""];
  const isCopy = () => actorsInPlay().some((other) => other !== actor && casters.entryOf(other, lastKey));
  const time = holderOf(actor) === actor ? (state?.time ?? now) : now;
  if (time > now || (time < now && !isCopy())) recordArrival(actor);
  scheduleUpkeep(actor);
}

const recordArrival = (actor: Actor) =>
  void runtime.casters.record(actor, "arrival", { restart: true }).catch(reportError);

function watchActors(): void {
  Hooks.on("preCreateActor", (actor, _data, options) => {
    stamp(options);
    adoptTokenLedger(actor);
  });
  Hooks.on("createActor", (actor, options, userId) => {
    announceActorsChanged();
    if (!actor.pack && isFromThisTab(options, userId)) onActorCreated(actor);
  });
  Hooks.on("updateActor", (actor, changed, options, userId) => {
    // Import Data replaces the whole actor.
    const isImport = (options as { recursive?: boolean }).recursive === false && isFromThisTab(options, userId);
    if (isImport && (runtime.casters.ledgerOf(actor)?.state.time ?? -Infinity) > game.time.worldTime)
      recordArrival(actor);
    onUpdate(actor, changed, options, userId);
  });
  // dnd5e 6 writes to an unlinked token's delta directly, which calls no actor's hook.
  Hooks.on("updateActorDelta", onUpdate);
  Hooks.on("deleteActor", announceActorsChanged);
}

function watchTokens(): void {
  Hooks.on("createToken", (token, options, userId) => {
    const actor = actorOf(token);
    announceActorsChanged();
    if (actor && isFromThisTab(options, userId)) scheduleUpkeep(actor);
  });
  Hooks.on("preUpdateToken", (token, changed, options) => {
    if (!("actorLink" in changed) || changed.actorLink === token.actorLink) return;
    stamp(options);
    beforeLinkChanges(token);
  });
  Hooks.on("updateToken", (token, changed, options, userId) => {
    if ("actorLink" in changed || "name" in changed) announceActorsChanged();
    if (MODULE in options && isFromThisTab(options, userId)) afterLinkChanges(token).catch(reportError);
  });
  Hooks.on("deleteToken", announceActorsChanged);
  Hooks.on("canvasReady", announceActorsChanged);
}

export function watchDocuments(): void {
  thisTab = foundry.utils.randomID();
  const stampOptions = (_document: unknown, _data: unknown, options: object) => stamp(options);
  for (const name of ["Actor", "ActorDelta", "Item", "ActiveEffect"] as const)
    Hooks.on(`preUpdate${name}`, stampOptions);
  for (const name of ["Token", "Item", "ActiveEffect"] as const) Hooks.on(`preCreate${name}`, stampOptions);
  Hooks.on("deleteActiveEffect", (effect, options, userId) => {
    const actor = isFromThisTab(options, userId) && !isOurStatusWrite(options) && actorOf(effect);
    if (actor) onStatusRemoved(actor, effect).catch(reportError);
  });
  for (const name of ["Item", "ActiveEffect"] as const) {
    Hooks.on(`preDelete${name}`, (_document: unknown, options: object) => stamp(options));
    Hooks.on(`create${name}`, onEmbeddedChange);
    Hooks.on(`update${name}`, onUpdate);
    Hooks.on(`delete${name}`, onEmbeddedChange);
  }
  watchActors();
  watchTokens();
  // A client that drops out just after a cast leaves its statuses unwritten.
  Hooks.on("userConnected", (user, connected) => {
    if (connected || !game.user.isActiveGM || !game.settings.get(MODULE, "welcomed")) return;
    for (const actor of actorsInPlay()) if (actor.testUserPermission(user, "OWNER")) scheduleUpkeep(actor);
  });
}

/** After the rules change, or a time with the module off. An actor goes before its tokens, which take its level dice. */
export async function runUpkeepForWorld(): Promise<void> {
  if (!game.user.isActiveGM) return;
  const runFor = (actors: Actor[]) =>
    Promise.all(actors.map((actor) => runtime.casters.runUpkeep(actor).catch(reportError)));
  await inOneCard(t("kind.levelUp"), async () => {
    await runFor(game.actors.contents);
    await runFor([...new Set([...everyActor(), ...actorsInPlay()])].filter(({ isToken }) => isToken));
  });
}

/** For a player who comes back, perhaps to a cast whose statuses they never wrote. */
export function runUpkeepForOwned(): void {
  for (const actor of actorsInPlay()) if (actor.isOwner && isResponsibleUser(actor)) scheduleUpkeep(actor);
}
