import { compact } from "../../core/model/phrase";
import { storedFlag } from "../../foundry/flags";
import { textOf } from "../../foundry/untyped";
import { findOldPool, type OldPool } from "./old-pool";
import { OLD_MODULE, readOldSettings, type OldWorld } from "./old-settings";

/** What dnd5e-spellpoints has left in this world. It may be switched off or uninstalled, so nothing is asked of it. */

/** `game.settings.get` throws for a setting that no module has registered. */
function storedSetting(key: string): unknown {
  const world = game.settings.storage.get("world") as unknown as {
    getSetting(key: string): { value: unknown } | undefined;
  };
  return world.getSetting(`${OLD_MODULE}.${key}`)?.value;
}

export function oldWorld(): OldWorld {
  const version = textOf(storedSetting("spPrevVersion"));
  return { settings: storedSetting("settings"), version: version.match(/\d+/g)?.map(Number) };
}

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
