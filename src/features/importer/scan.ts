/** What dnd5e-spellpoints has left in this world. It may be switched off or uninstalled, so nothing is asked of it. */
import { compact } from "../../core/model/phrase";
import { storedFlag } from "../../foundry/flags";
import { MODULE } from "../../foundry/runtime";
import { textOf } from "../../foundry/untyped";
import { findOldPool, type OldPool } from "./old-pool";
import { OLD_MODULE, readOldSettings, type OldWorld } from "./old-settings";

/** `game.settings.get` throws for a setting that no module has registered. */
function storedSetting(module: string, key: string): unknown {
  const world = game.settings.storage.get("world") as unknown as {
    getSetting(key: string): { value: unknown } | undefined;
  };
  return world.getSetting(`${module}.${key}`)?.value;
}

export function oldWorld(): OldWorld {
  const version = textOf(storedSetting(OLD_MODULE, "spPrevVersion"));
  return { settings: storedSetting(OLD_MODULE, "settings"), version: version.match(/\d+/g)?.map(Number) };
}

/** Until a GM has saved some rules, the world's ruleset is only a default. */
export const hasChosenRules = (): boolean =>
  ["ruleset", "rules"].some((key) => storedSetting(MODULE, key) !== undefined);

/** World actors first, since an unlinked token inherits what is written to its actor. */
export const actorsOfAllScenes = (): Actor[] => [
  ...game.actors,
  ...game.scenes.contents.flatMap(({ tokens }) => compact(tokens.map((token) => !token.actorLink && token.actor))),
];

export const isImported = (actor: Actor): boolean => storedFlag(actor, "imported") === true;

export const oldPoolOf = (actor: Actor, old: OldWorld): OldPool | undefined =>
  findOldPool(actor._source, readOldSettings(old));

/** The macros that call the old module's two functions. */
export const oldMacros = (): string[] =>
  game.macros.filter(({ command }) => /getSpellPointsItem|alterSpellPoints/.test(command)).map(({ name }) => name);
