import { eventually, expectSame, sheetOf } from "../../../features/self-test/expect";
import { TEST_NAME, type SystemSelfTest } from "../../../features/self-test/types";
import { runtime } from "../../../foundry/runtime";
import { numberAt } from "../../../foundry/untyped";
import type { OseItem } from "./cast";

const PENALISED = ["thac0.value", "thac0.bba", "ac.value", "aac.value", "movement.base"];

export const oseSelfTest: SystemSelfTest = {
  caster: () => ({
    type: "character",
    system: {
      details: { class: "Magic-User", level: 5 },
      scores: { int: { value: 16 }, dex: { value: 10 } },
      hp: { value: 10, max: 10 },
      saves: { paralysis: { value: 13 } },
      spells: { enabled: true },
    },
    items: [{ name: TEST_NAME, type: "spell", system: { lvl: 1, class: "Magic-User", memorized: 1, cast: 1 } }],
  }),
  click: ({ spell }) => (spell as OseItem).spendSpell({ skipDialog: true }),
  slots: ({ spell }) => numberAt(spell, "system.cast"),
  penalised: (actor) => PENALISED.map((path) => numberAt(actor, `system.${path}`)),

  probes: {
    saveTarget({ actor }) {
      expectSame("the chance of a save that needs 13", runtime.system.readCreature(actor)?.saveChance(0), 0.4);
      return undefined;
    },

    async sheet({ actor }) {
      const sheet = sheetOf(actor);
      const find = (selector: string) => document.getElementById(sheet.id)?.querySelector(selector);
      await sheet.render(true);
      const found = [await eventually(() => find(".unslotted-tab")), find(".spells .unslotted-tag")];
      await sheet.close({ submit: false });
      expectSame("the tab and a price", found.map(Boolean), [true, true]);
    },
  },
};
