import { functionsOnDemand } from "../foundry/on-demand";
import { openCasterWindow, openParty } from "../features/windows";
import { toActor, type ActorLike } from "./arguments";
import { queries } from "./queries";

const commands = functionsOnDemand(
  async () => (await import("./commands")).commands,
  "cast",
  "spend",
  "restore",
  "act",
  "rest",
  "undo",
  "setPrepared",
  "passTime",
  "configure",
  "configureActor",
  "configureSpell",
);

/** What macros and other modules call, at `game.modules.get("unslotted").api`. docs/api.md has an example of each. */
export const api = Object.freeze({
  ...queries,
  ...commands,
  open: (actor: ActorLike) => openCasterWindow(toActor(actor)),
  openParty,
});

export type UnslottedApi = typeof api;
