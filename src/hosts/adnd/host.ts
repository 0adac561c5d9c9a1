import { rolledOf } from "../../foundry/dice";
import { offersWeapons } from "../../foundry/mastery";
import { runtime } from "../../foundry/runtime";
import type { SystemHost } from "../../foundry/system-host";
import { report } from "../../foundry/words";
import { MINUTE } from "../../rules/casting-time";
import { note, refuse, type Note } from "../../rules/note";
import { addMasteryPanel } from "../../ui/mastery";
import { addTabPanel } from "../../ui/tab";
import { itemsOfType, numberAt, valueAt } from "./data";
import { careersOf, pathOf, readCreature, readSpells, saveNeeded } from "./read";
import type { AdndSystem, FactName } from "./system";
import { spellToTakeOver, takeOver } from "./take-over";

/**
 * A form that shows prepared values, as OSE's Tweaks does, saves them back with the penalties in them, and fatigue
 * would never lift. So a write that only repeats a penalised value keeps the stored one.
 */
function keepPenaltiesOut(system: AdndSystem, actor: Actor, changes: object): void {
  for (const { key } of system.penaltyChanges(actor, { attack: 1, armour: 1, movement: 0.5 })) {
    const sent = numberAt(changes, key);
    if (sent === undefined || sent !== numberAt(actor.overrides, key)) continue;
    if (runtime.play.read(actor).status === "slots") return;
    foundry.utils.setProperty(changes, key, valueAt(actor._source, key));
  }
}

function addPanels(system: AdndSystem): void {
  addTabPanel({
    shows: (actor) =>
      actor.isOwner && system.typed(actor).length > 0 && (system.spells(actor).length > 0 || offersWeapons(actor)),
    draw: async (element, actor) => (await import("./facts-panel")).drawFacts(element, actor, system),
  });
  addMasteryPanel({
    careers: (actor) => (system.paths(actor) ? careersOf(system, actor) : []),
    weapons: (actor) => itemsOfType(actor, system.weaponType()).map(({ name }) => name),
    applied: system.appliesMastery ?? false,
  });
}

/** Names the paths that no character in the world has. */
export function missingPaths(paths: string[]): Note[] {
  const characters = game.actors.filter(({ type }) => (type as string) === "character");
  const isMissing = (path: string) => characters.every((actor) => valueAt(actor, path) === undefined);
  return characters.length > 0 ? paths.filter(isMissing).map((path) => note("host.noPath", { path })) : [];
}

/** The part of a host that every AD&D-style system shares. */
export function adndHost(
  system: AdndSystem,
  wiring: Pick<SystemHost, "serves" | "start" | "check" | "spellNotes" | "trial">,
): SystemHost {
  const spellItem = (actor: Actor, id: string) => system.spells(actor).find((item) => item.id === id);
  return {
    ...wiring,
    listsSpells: true,
    penaltyChanges: (actor, penalty) => system.penaltyChanges(actor, penalty),
    edition: "adnd",
    round: () => MINUTE,
    readCreature: (actor) => readCreature(system, actor),
    readBook: (actor) => readSpells(system, actor, system.spells(actor)).filter(({ source }) => source === "book"),
    spellItem,

    start() {
      wiring.start();
      addPanels(system);
      Hooks.on("preUpdateActor", (actor, changes) => keepPenaltiesOut(system, actor, changes));
    },

    // These systems' own saves are this roll and no more, but not all can be made without a dialog and a message.
    async rollSave(actor) {
      const rolled = rolledOf(await new Roll("1d20").evaluate({ allowInteractive: false }));
      const target = saveNeeded(system, actor);
      return { ...rolled, target, success: rolled.total >= target };
    },

    tollUpdates(actor, { hp, ability }, sign) {
      const updates: Record<string, unknown> = {};
      const take = (fact: FactName, amount: number) => {
        const path = pathOf(system, actor, fact);
        const stored = numberAt(actor._source, path) ?? numberAt(actor, path);
        updates[path] = (fact === "hp" ? (stored ?? 0) : stored || 10) - amount * sign;
      };
      // Healing may have come between a toll and its undo.
      const { value = 0, max = Infinity } = readCreature(system, actor)?.hp ?? {};
      if (hp) take("hp", sign < 0 ? Math.clamp(max - value, 0, hp) : hp);
      if (ability) take(ability as FactName, 1);
      return { actor: updates };
    },

    async cast(actor, spellId, request) {
      const item = spellItem(actor, spellId);
      const spell = item && spellToTakeOver(system, actor, item);
      if (spell) return takeOver(system, actor, item, spell, request);
      const fromSlot = item && actor.isOwner && system.castFromSlot?.(actor, item);
      if (fromSlot) return fromSlot.then(() => undefined);
      const declined = refuse(item ? "castFromSheet" : "spellGone");
      report(declined);
      return declined;
    },
  };
}
