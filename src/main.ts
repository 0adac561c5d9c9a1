import { api } from "./api";
import { CasterService } from "./core/service/caster-service";
import { deleteLeftovers } from "./features/self-test/leftovers";
import { openFirstRun, registerWindows } from "./features/windows";
import { watchCardVisibility } from "./foundry/card-visibility";
import { watchCombat } from "./foundry/combat";
import { runUpkeepForOwned, runUpkeepForWorld, watchDocuments } from "./foundry/document-hooks";
import { reportError } from "./foundry/notify";
import { addRollData } from "./foundry/pool";
import { foundryPorts } from "./foundry/ports";
import { MODULE, runtime } from "./foundry/runtime";
import { registerSettings } from "./foundry/settings";
import { notifyFailures, startParts } from "./foundry/start-up";
import { runStartUpCheck } from "./foundry/start-up-check";
import { enableOwnEffects, registerStatus } from "./foundry/statuses";
import { warnIfClockBehind, watchClock } from "./foundry/time";
import { addTokenBar } from "./foundry/token-bar";
import { ADAPTERS } from "./systems";
import { registerUi } from "./ui";

Hooks.once("init", () => {
  const system = ADAPTERS.find((each) => each.serves(game.system.id));
  if (!system) throw new Error(`Unslotted has no adapter for ${game.system.id}`);
  Object.assign(runtime, { system, casters: new CasterService(foundryPorts(system)) });
  Object.assign(game.modules.get(MODULE) ?? {}, { api });
  startParts({
    settings: () => registerSettings(runUpkeepForWorld),
    registerWindows,
    registerUi,
    enableOwnEffects,
    [game.system.id]: () => system.start(),
  });
});

Hooks.once("setup", () => startParts({ registerStatus, addRollData, addTokenBar }));

/** Catches up on what fell due while this user was away. Until the GM has chosen a ruleset, no dice are rolled. */
async function catchUp(): Promise<void> {
  const welcomed = game.settings.get(MODULE, "welcomed");
  if (game.user.isGM) {
    await deleteLeftovers().catch(reportError);
    await (welcomed ? runUpkeepForWorld() : openFirstRun());
  } else if (welcomed) runUpkeepForOwned();
}

Hooks.once("ready", () => {
  startParts({ watchDocuments, watchClock, watchCombat, watchCardVisibility });
  Hooks.callAll("unslotted.ready", api);
  if (game.user.isGM) startParts({ notifyFailures, runStartUpCheck, warnIfClockBehind });
  startParts({ catchUp });
});
