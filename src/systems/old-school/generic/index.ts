import { phrase } from "../../../core/model/phrase";
import { invalidDataPhrase } from "../../../core/service/reader";
import { lazyMenu } from "../../../features/windows";
import { MODULE } from "../../../foundry/runtime";
import { oldSchoolAdapter } from "../adapter";
import { registerMapping, storedMapping, worldMapping } from "./mapping";
import { mappedSystem } from "./system";

export const genericAdapter = oldSchoolAdapter(mappedSystem(worldMapping), {
  serves: () => true,
  spellNotes: ["level", "school", "time", "formula", "learned"],
  loadSelfTest: async () => (await import("./self-test")).genericSelfTest,

  start() {
    registerMapping();
    lazyMenu("mapping", "fa-solid fa-route", async () => (await import("./mapping-form")).MappingForm);
  },

  startUpProblems() {
    const { mapping, damage } = storedMapping();
    if (damage) return [invalidDataPhrase(damage)];
    // A GM who has saved the form has chosen to type what it leaves blank.
    const isNew = !mapping.spellLevel && !("format" in game.settings.get(MODULE, "mapping"));
    return isNew ? [phrase("host.unmapped", { system: game.system.title })] : [];
  },
});
