import { MODULE } from "../../../foundry/runtime";
import { damageNote } from "../../../core/service/reader";
import { note } from "../../../core/model/phrase";
import { lazyMenu } from "../../../features/windows";
import { adndHost } from "../adapter";
import { registerMapping, storedMapping, worldMapping } from "./mapping";
import { mappedSystem } from "./system";

export const genericHost = adndHost(mappedSystem(worldMapping), {
  serves: () => true,
  spellNotes: ["level", "school", "time", "formula", "learned"],
  trial: async () => (await import("./self-test")).genericTrial,

  start() {
    registerMapping();
    lazyMenu("mapping", "fa-solid fa-route", async () => (await import("./mapping-form")).MappingForm);
  },

  check() {
    const { mapping, damage } = storedMapping();
    if (damage) return [damageNote(damage)];
    // A GM who has saved the form has chosen to type what it leaves blank.
    const isNew = !mapping.spellLevel && !("format" in game.settings.get(MODULE, "mapping"));
    return isNew ? [note("host.unmapped", { system: game.system.title })] : [];
  },
});
