import { phrase } from "../../../core/model/phrase";
import { hasMethod, wrapMethod } from "../../../foundry/wrap";
import { missingPaths, oldSchoolAdapter } from "../adapter";
import { interceptCast, managedSpell } from "../cast";
import { callingOf } from "../classes";
import { changeOf, itemsOfType, numberAt, textAt } from "../data";
import { ACTOR, ITEM, type OldSchoolSystem } from "../system";
import type { OseItem } from "./cast";
import { postSpell, rollOf } from "./cast";
import { rollAttack, rollSave } from "./rolls";
import { decorateSheet, forgetTab } from "./sheet";

const CREATURE_PATHS = { hp: "system.hp.value", maxHp: "system.hp.max", save: "system.saves.paralysis.value" };
const MONSTER_PATHS = { ...CREATURE_PATHS, level: "system.hp.hd" };
const CHARACTER_PATHS = {
  ...CREATURE_PATHS,
  class: "system.details.class",
  level: "system.details.level",
  int: "system.scores.int.value",
  wis: "system.scores.wis.value",
};
const METHODS = [
  `${ITEM}.spendSpell`,
  `${ITEM}.rollFormula`,
  `${ITEM}.show`,
  `${ACTOR}.rollSave`,
  `${ACTOR}.rollAttack`,
];

/** Feet per turn: 1 of the usual 12. */
const CRAWL = 10;

const isNpc = ({ type }: Actor): boolean => (type as string) !== "character";

/** The sheet and the hotbar both come here. */
function spendSpell(this: Item, wrapped: (options?: object) => Promise<unknown>, options?: { skipDialog?: boolean }) {
  const { actor } = this;
  const spell = actor && (this.type as string) === "spell" && managedSpell(ose, actor, this);
  return spell ? interceptCast(ose, actor, this, spell, { dialog: !options?.skipDialog }) : wrapped(options);
}

const ose: OldSchoolSystem = {
  paths: (actor) => (isNpc(actor) ? MONSTER_PATHS : CHARACTER_PATHS),
  // OSE has one class and one level, so a multi-class character's are typed.
  typed: (actor) => (isNpc(actor) ? ["class", "level", "int", "wis"] : ["class", "level"]),
  isNpc,
  weaponType: () => "weapon",
  appliesMastery: true,

  spellType: () => "spell",
  spells: (actor) => itemsOfType(actor, "spell"),
  spellReader: () => (item) => ({
    level: numberAt(item, "system.lvl") ?? NaN,
    calling: callingOf(textAt(item, "system.class")),
    prepared: (numberAt(item, "system.memorized") ?? 0) > 0,
  }),
  cards: { rollOf, postSpell },
  castFromSlot: (_actor, item) => (item as OseItem).spendSpell(),

  // Each pair serves descending and ascending Armour Class. A character's is derived, and a monster's stored.
  penaltyChanges(actor, { attack, armour, movement }) {
    const add = (key: string, value: number) => changeOf(actor, `system.${key}`, "add", value);
    const key = "system.movement.base";
    return [
      ...add("thac0.value", attack),
      ...add("thac0.bba", -attack),
      ...(isNpc(actor) ? add("ac.value", armour) : add("ac.mod", -armour)),
      ...add(isNpc(actor) ? "aac.value" : "aac.mod", -armour),
      ...(movement === "crawl"
        ? [{ key, operation: "downgrade", value: CRAWL } as const]
        : changeOf(actor, key, "multiply", movement)),
    ];
  },
};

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
    Hooks.on("closeActorSheet", (sheet) => void forgetTab(sheet));
    Hooks.on("renderActorSheet", (sheet, html) => void decorateSheet(sheet, html[0] as HTMLElement));
  },

  startUpProblems: () => [
    ...METHODS.filter((method) => !hasMethod(method)).map((method) => phrase("host.noMethod", { method })),
    ...missingPaths(Object.values(CHARACTER_PATHS)),
  ],
});
