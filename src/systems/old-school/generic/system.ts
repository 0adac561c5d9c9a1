import { postWithRoll } from "../cast";
import { changeOf, itemsOfType, movementShare, numberAt, textAt, valueAt } from "../data";
import { FACTS, type OldSchoolSystem } from "../system";
import type { Mapping } from "./mapping";

/** Systems mark a spell as ready with a tick, a count or a word. */
const isTicked = (value: unknown): boolean => Boolean(value) && !/^(0|no|false)$/i.test(String(value));

/** Any system, as a mapping describes it. The mapping form previews an unsaved one through this. */
export const mappedSystem = (mapping: () => Mapping): OldSchoolSystem => ({
  paths: mapping,
  // A class can always be typed, since a system's own names may mean nothing to us.
  typed: () => FACTS.filter((fact) => fact === "class" || !mapping()[fact]),
  isNpc: ({ type }) =>
    mapping()
      .npcTypes.split(/\s*,\s*/)
      .includes(type),
  weaponType: () => mapping().weaponType,

  spellType: () => mapping().spellType,
  spells: (actor) => itemsOfType(actor, mapping().spellType),
  spellReader: () => (item) => ({
    level: numberAt(item, mapping().spellLevel) ?? NaN,
    school: textAt(item, mapping().spellSchool),
    time: textAt(item, mapping().spellTime),
    prepared: isTicked(valueAt(item, mapping().spellPrepared)),
  }),
  cards: {
    postSpell: postWithRoll,
    rollOf(_actor, item) {
      const formula = textAt(item, mapping().spellFormula);
      return formula ? { formula, damage: true } : undefined;
    },
  },

  penaltyChanges(actor, penalty) {
    const { attack, armour, movement, lowAttack, lowArmour } = mapping();
    return [
      ...changeOf(actor, attack, "add", lowAttack ? penalty.attack : -penalty.attack),
      ...changeOf(actor, armour, "add", lowArmour ? penalty.armour : -penalty.armour),
      ...changeOf(actor, movement, "multiply", movementShare(penalty.movement)),
    ];
  },
});
