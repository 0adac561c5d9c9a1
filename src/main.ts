import { api } from "./api";
import { CasterService } from "./core/service/caster-service";
import { openFirstRun, registerWindows } from "./features/windows";
import { runUpkeepForWorld, watchDocuments } from "./foundry/document-hooks";
import { addRollData } from "./foundry/pool";
import { foundryPorts } from "./foundry/ports";
import { MODULE, runtime } from "./foundry/runtime";
import { registerSettings } from "./foundry/settings";
import { runStartUpCheck } from "./foundry/start-up-check";
import { registerStatus } from "./foundry/statuses";
import { preloadTemplates } from "./foundry/templates";
import { watchTime } from "./foundry/time";
import { addTokenBar } from "./foundry/token-bar";
import { ADAPTERS } from "./systems";
import { drawCard } from "./ui/card/card";
import { watchCastings } from "./ui/reminders";
import { addHeaderControls } from "./ui/tab/header-controls";

Hooks.once("init", () => {
  const system = ADAPTERS.find((each) => each.serves(game.system.id));
  if (!system) throw new Error(`Unslotted has no adapter for ${game.system.id}`);
  Object.assign(runtime, { system, casters: new CasterService(foundryPorts(system)) });
  Object.assign(game.modules.get(MODULE) ?? {}, { api });
  registerSettings(runUpkeepForWorld);
  registerWindows();
  addHeaderControls();
  Hooks.on("renderChatMessageHTML", drawCard);
  system.start();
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
