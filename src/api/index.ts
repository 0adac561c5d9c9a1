import { openParty } from "../features/windows";
import { openCasterWindow } from "../ui/tab/caster-window";
import { toActor, type ActorLike } from "./arguments";
import { commands } from "./commands";
import { queries } from "./queries";

/** What macros and other modules call, at `game.modules.get("unslotted").api`. docs/api.md has an example of each. */
export const api = Object.freeze({
  ...queries,
  ...commands,
  open: (actor: ActorLike) => openCasterWindow(toActor(actor)),
  openParty,
});

export type UnslottedApi = typeof api;
