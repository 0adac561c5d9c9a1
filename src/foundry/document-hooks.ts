import { actorsInPlay, everyActor } from "./actors";
import { on } from "./hooks";
import { MODULE, runtime } from "./runtime";
import { isOurStatusWrite, onStatusToggled } from "./statuses";
import { adoptTokenLedger } from "./store";

/** Keeps each caster's level dice, terms and statuses up to date as documents change. */

type Options = Record<string, unknown>;
type Changed = Actor | Item | ActiveEffect | TokenDocument;

/** Pre-hooks run only in the tab that asks, so stamping the options there tells two tabs of one user apart. */
let thisTab: string;

const isFromThisTab = (options: Options, userId: unknown): boolean =>
  MODULE in options ? options[MODULE] === thisTab : userId === game.user.id;

function actorOf(document: Changed): Actor | undefined {
  if (document instanceof Actor) return document;
  if (document instanceof TokenDocument) return document.actorLink ? undefined : (document.actor ?? undefined);
  return document.parent ? actorOf(document.parent) : undefined;
}

const waiting = new Set<Actor>();

/** One settling serves a whole batch of changes, such as a level-up's. */
function scheduleUpkeep(actor: Actor): void {
  if (waiting.has(actor)) return;
  waiting.add(actor);
  queueMicrotask(() => {
    waiting.delete(actor);
    runtime.casters
      .runUpkeep(actor)
      .catch((error: unknown) => console.warn(`${MODULE} | ${actor.name} was not settled`, error));
  });
}

function onDocumentChange(verb: string, document: Changed, options: Options, userId: unknown): void {
  const actor = actorOf(document);
  if (!actor || actor.pack) return;
  const comesOrGoes = verb !== "update" && (document === actor || document instanceof TokenDocument);
  Hooks.callAll("unslotted.change", comesOrGoes ? undefined : actor);
  if ((comesOrGoes && verb === "delete") || !isFromThisTab(options, userId) || isOurStatusWrite(options)) return;
  if (document instanceof ActiveEffect && verb !== "update") void onStatusToggled(actor, document, verb === "create");
  scheduleUpkeep(actor);
}

export function watchDocuments(): void {
  thisTab = foundry.utils.randomID();
  // The hooks' arguments differ, but each starts with the document and ends with the options and the user's id.
  const watch = (verb: string, name: string) => {
    on(`pre${verb.capitalize()}${name}`, (...rest: unknown[]) => {
      (rest.at(-2) as Options)[MODULE] = thisTab;
    });
    on(`${verb}${name}`, (document: Changed, ...rest: unknown[]) =>
      onDocumentChange(verb, document, rest.at(-2) as Options, rest.at(-1)),
    );
  };
  for (const name of ["Actor", "Item", "ActiveEffect"])
    for (const verb of ["create", "update", "delete"]) watch(verb, name);
  watch("create", "Token");
  Hooks.on("deleteToken", () => Hooks.callAll("unslotted.change"));
  Hooks.on("updateToken", (_token, changed) => {
    if ("actorLink" in changed || "name" in changed) Hooks.callAll("unslotted.change");
  });
  Hooks.on("canvasReady", () => Hooks.callAll("unslotted.change"));
  Hooks.on("preCreateActor", adoptTokenLedger);
}

/** After the rules change, or a time with the module off. */
export async function runUpkeepForWorld(): Promise<void> {
  if (!game.user.isActiveGM) return;
  await Promise.all(
    [...new Set([...everyActor(), ...actorsInPlay()])].map((actor) => runtime.casters.runUpkeep(actor)),
  );
}
