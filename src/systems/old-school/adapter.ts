import { MINUTE } from "../../core/model/casting-time";
import { phrase, type Phrase } from "../../core/model/phrase";
import { addMasteryPanel } from "../../features/mastery";
import { offersWeapons } from "../../features/mastery/bonuses";
import { runtime } from "../../foundry/runtime";
import { addTabPanel } from "../../ui/tab/panels";
import type { SystemAdapter } from "../adapter";
import { actorUpdates } from "./actor-updates";
import { itemsOfType, numberAt, valueAt } from "./data";
import { drawFacts } from "./facts-panel";
import { careersOf, readCreature, readSpells, spellItem } from "./read";
import type { OldSchoolSystem } from "./system";

/**
 * A form that shows prepared values, as OSE's Tweaks does, saves them back with the penalties in them, and fatigue
 * would never lift. So a write that only repeats a penalised value keeps the stored one.
 */
function keepPenaltiesOut(system: OldSchoolSystem, actor: Actor, changes: object): void {
  for (const { key } of system.penaltyChanges(actor, { attack: 1, armour: 1, movement: 0.5 })) {
    const sent = numberAt(changes, key);
    if (sent === undefined || sent !== numberAt(actor.overrides, key)) continue;
    if (runtime.casters.read(actor).status === "slots") return;
    foundry.utils.setProperty(changes, key, valueAt(actor._source, key));
  }
}

function addPanels(system: OldSchoolSystem): void {
  addTabPanel({
    shows: (actor) =>
      actor.isOwner && system.typed(actor).length > 0 && (system.spells(actor).length > 0 || offersWeapons(actor)),
    draw: (element, actor) => drawFacts(element, actor, system),
  });
  addMasteryPanel({
    careers: (actor) => (system.paths(actor) ? careersOf(system, actor) : []),
    weapons: (actor) => itemsOfType(actor, system.weaponType()).map(({ name }) => name),
    applied: system.appliesMastery ?? false,
  });
}

/** Names the paths that no character in the world has. */
export function missingPaths(paths: string[]): Phrase[] {
  const characters = game.actors.filter(({ type }) => (type as string) === "character");
  const isMissing = (path: string) => characters.every((actor) => valueAt(actor, path) === undefined);
  return characters.length > 0 ? paths.filter(isMissing).map((path) => phrase("host.noPath", { path })) : [];
}

/** The part of a host that every AD&D-style system shares. */
export function oldSchoolAdapter(
  system: OldSchoolSystem,
  wiring: Pick<SystemAdapter, "serves" | "start" | "startUpProblems" | "spellNotes" | "loadSelfTest">,
): SystemAdapter {
  return {
    ...wiring,
    listsSpells: true,
    edition: "adnd",
    round: () => MINUTE,
    readCreature: (actor) => readCreature(system, actor),
    readBook: (actor) => readSpells(system, actor, system.spells(actor)).filter(({ source }) => source === "book"),
    spellItem: (actor, id) => spellItem(system, actor, id),
    ...actorUpdates(system),

    start() {
      wiring.start();
      addPanels(system);
      Hooks.on("preUpdateActor", (actor, changes) => keepPenaltiesOut(system, actor, changes));
    },
  };
}
