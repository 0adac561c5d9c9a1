import { api } from "./api";
import { foundryPlay } from "./foundry/ports";
import { addRollData } from "./foundry/roll-data";
import { MODULE, runtime } from "./foundry/runtime";
import { registerSettings } from "./foundry/settings";
import { runStartUpCheck } from "./foundry/start-up-check";
import { registerStatus } from "./foundry/statuses";
import { preloadTemplates } from "./foundry/templates";
import { watchTime } from "./foundry/time";
import { addTokenBar } from "./foundry/token-bar";
import { runUpkeepForWorld, watchDocuments } from "./foundry/document-hooks";
import { ADAPTERS } from "./systems";
import { drawCard } from "./ui/card/card";
import { addHeaderControls } from "./ui/tab/header-controls";
import { watchCastings } from "./ui/reminders";
import { openFirstRun, registerWindows } from "./features/windows";

Hooks.once("init", () => {
  const host = ADAPTERS.find((each) => each.serves(game.system.id));
  if (!host) throw new Error(`Unslotted has no host for ${game.system.id}`);
  Object.assign(runtime, { host, play: foundryPlay(host) });
  Object.assign(game.modules.get(MODULE) ?? {}, { api });
  registerSettings(runUpkeepForWorld);
  registerWindows();
  addHeaderControls();
  Hooks.on("renderChatMessageHTML", drawCard);
  host.start();
});

Hooks.once("setup", () => {
  void preloadTemplates();
  registerStatus();
  addRollData();
  addTokenBar();
});

Hooks.once("ready", () => {
  watchDocuments();
  watchTime();
  watchCastings();
  Hooks.callAll("unslotted.ready", api);
  if (!game.user.isGM) return;
  runStartUpCheck();
  // Until the GM has chosen a ruleset, no dice are rolled for the default one.
  void (game.settings.get(MODULE, "welcomed") ? runUpkeepForWorld() : openFirstRun());
});
