import { phrase } from "../../../core/model/phrase";
import { invalidDataPhrase } from "../../../core/service/reader";
import { lazyMenu } from "../../../features/windows";
import { oldSchoolAdapter } from "../adapter";
import { mapping } from "./mapping";
import { genericSystem } from "./system";

export const genericAdapter = oldSchoolAdapter(
  genericSystem(() => mapping.value),
  {
    serves: () => true,
    spellNotes: ["level", "school", "time", "formula", "learned", "calling"],
    loadSelfTest: async () => (await import("./self-test")).genericSelfTest,

    start() {
      mapping.register();
      lazyMenu("mapping", "fa-solid fa-route", async () => (await import("./mapping-form")).MappingForm);
    },

    startUpProblems() {
      if (mapping.error) return [invalidDataPhrase(mapping.error)];
      // A GM who has saved the form has chosen to type what it leaves blank.
      const isMapped = mapping.value.spellLevel || mapping.isSaved;
      return isMapped ? [] : [phrase("oldSchool.unmapped", { system: game.system.title })];
    },
  },
);
