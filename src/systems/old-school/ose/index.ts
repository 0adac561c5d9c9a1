import { phrase } from "../../../core/model/phrase";
import { hasMethod, wrapMethod } from "../../../foundry/wrap";
import { missingPaths, oldSchoolAdapter } from "../adapter";
import { castSpell, ourSpell } from "../cast";
import { ACTOR, ITEM } from "../system";
import { rollAttack, rollSave } from "./rolls";
import { extendSheets } from "./sheet";
import { CHARACTER_PATHS, ose } from "./system";

const METHODS = [
  `${ITEM}.spendSpell`,
  `${ITEM}.rollFormula`,
  `${ITEM}.show`,
  `${ACTOR}.rollSave`,
  `${ACTOR}.rollAttack`,
];

/** The sheet and the hotbar both come here. OSE's `ose.preSpendSpell` hook will not do, as it cannot wait for a dialog. */
function spendSpell(this: Item, wrapped: (options?: object) => Promise<unknown>, options?: { skipDialog?: boolean }) {
  const { actor } = this;
  const spell = actor && (this.type as string) === "spell" && ourSpell(ose, actor, this);
  return spell ? castSpell(ose, actor, this, spell, { dialog: !options?.skipDialog }) : wrapped(options);
}

export const oseAdapter = oldSchoolAdapter(ose, {
  serves: (id) => id === "ose" || id === "ose-dev",
  spellNotes: ["school", "time", "formula", "learned"],
  loadSelfTest: async () => (await import("./self-test")).oseSelfTest,

  start() {
    Hooks.once("setup", () => {
      wrapMethod(`${ITEM}.spendSpell`, spendSpell);
      wrapMethod(`${ACTOR}.rollSave`, rollSave);
      wrapMethod(`${ACTOR}.rollAttack`, rollAttack);
    });
    extendSheets();
  },

  startUpProblems: () => [
    ...METHODS.filter((method) => !hasMethod(method)).map((method) => phrase("oldSchool.noMethod", { method })),
    ...missingPaths(Object.values(CHARACTER_PATHS)),
  ],
});
