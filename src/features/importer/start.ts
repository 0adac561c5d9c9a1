/** The part of the importer that start-up needs. The rest is loaded with its window. */
import { MODULE } from "../../foundry/runtime";
import { lazyMenu } from "../windows";
import { skipSupersededTargets } from "./old-targets";

declare global {
  interface SettingConfig {
    "unslotted.imported": boolean;
  }
}

export function startImport(): void {
  game.settings.register(MODULE, "imported", { scope: "world", config: false, type: Boolean, default: false });
  lazyMenu("import", "fa-solid fa-file-import", async () => (await import(".")).Importer);
  skipSupersededTargets();
}
