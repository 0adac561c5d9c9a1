import { isDamageRoll } from "../../../core/adnd/spells";
import { numberAt, textAt, valueAt } from "../../../foundry/untyped";
import { postWithRoll } from "../cast";
import { changeOf, itemsOfType, movementShare } from "../data";
import { ACTOR_FIELDS, type OldSchoolSystem } from "../system";
import { isNpcType, type Mapping } from "./mapping";

/** Any system, as a mapping describes it. The mapping form previews an unsaved one through this. */
export const genericSystem = (mapping: () => Mapping): OldSchoolSystem => ({
  paths: mapping,
  // A class can always be typed, since one field may not hold all of a character's classes.
  typedFields: () => ACTOR_FIELDS.filter((field) => field === "class" || !mapping()[field]),
  isNpc: ({ type }) => isNpcType(mapping(), type),
  weaponType: () => mapping().weaponType,

  spellType: () => mapping().spellType,
  spells: (actor) => itemsOfType(actor, mapping().spellType),
  spellReader: () => (item) => ({
    level: numberAt(item, mapping().spellLevel) ?? NaN,
    list: textAt(item, mapping().spellList),
    school: textAt(item, mapping().spellSchool),
    time: textAt(item, mapping().spellTime),
    // The system's slots cannot be seen, so the player keeps count of them.
    hasSlot: mapping().spellPrepared ? undefined : true,
    // With the formula mapped, a spell that has none deals no damage.
    hasDamage: mapping().spellFormula ? false : undefined,
  }),
  preparedText: (item) =>
    valueAt(item, mapping().spellPrepared) === true ? "true" : textAt(item, mapping().spellPrepared),
  rollOf(_actor, item) {
    const formula = textAt(item, mapping().spellFormula);
    return formula ? { formula, isDamage: isDamageRoll(formula, item.name) } : undefined;
  },
  postSpell: postWithRoll,

  penaltyChanges(actor, penalty) {
    const { attack, armour, movement, lowAttack, lowArmour } = mapping();
    return [
      ...changeOf(actor, attack, "add", lowAttack ? penalty.attack : -penalty.attack),
      ...changeOf(actor, armour, "add", lowArmour ? penalty.armour : -penalty.armour),
      ...changeOf(actor, movement, "multiply", movementShare(penalty.movement)),
    ];
  },
});
