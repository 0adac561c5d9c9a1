import { reportError } from "../foundry/notify";
import { drawCard } from "./card/card";
import { addHeaderControls } from "./tab/caster-window";
import { loadTemplates } from "./templates";

/** Runs at `init`. */
export function registerUi(): void {
  loadTemplates().catch(reportError);
  addHeaderControls();
  Hooks.on("renderChatMessageHTML", drawCard);
}
