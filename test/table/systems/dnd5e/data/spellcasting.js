import { DND5E } from "../config.js";

/** Slots of each spell level, by caster level from 1. */
const SLOTS = [
  "2",
  "3",
  "42",
  "43",
  "432",
  "433",
  "4331",
  "4332",
  "43331",
  "43332",
  "433321",
  "433321",
  "4333211",
  "4333211",
  "43332111",
  "43332111",
  "433321111",
  "433331111",
  "433332111",
  "433332211",
];

export const slotsAt = (casterLevel) => [...(SLOTS[Math.min(casterLevel, 20) - 1] ?? "")].map(Number);

/** A way of casting. Only the two subclasses have slots. */
class Method {
  constructor(key, config) {
    Object.assign(this, config, { key });
  }
}

class SlotMethod extends Method {
  slots = true;

  computeProgression(progression, actor, cls, spellcasting, count) {
    const rule = this.progression[spellcasting?.progression];
    if (!rule) return;
    const share = spellcasting.levels / rule.divisor;
    progression[this.key] += rule.roundUp ? Math.ceil(share) : Math.floor(share);
    if (count === 1 && progression[this.key]) progression[this.key] = Math.ceil(share);
  }
}

class PactMethod extends SlotMethod {
  getSpellSlotKey(level) {
    return level === 0 ? "spell0" : this.key;
  }

  prepareSlots(spells, actor, progression) {
    const slot = Object.assign((spells[this.key] ??= { value: 0 }), { type: this.key, label: this.label });
    const level = progression[this.key];
    if (!level) return;
    slot.level = Math.min(5, Math.ceil(level / 2));
    slot.max = slot.override ?? [1, 2, 11, 17].filter((from) => level >= from).length;
    slot.value = Math.min(slot.value, slot.max);
  }
}

class LevelledMethod extends SlotMethod {
  getSpellSlotKey(level) {
    return `${level === 0 ? "spell" : this.key}${level}`;
  }

  prepareSlots(spells, actor, progression) {
    const slots = slotsAt(progression[this.key]);
    for (let level = 1; level <= 9; level++) {
      const slot = (spells[this.getSpellSlotKey(level)] ??= { value: 0 });
      const max = slot.override ?? slots[level - 1] ?? 0;
      Object.assign(slot, { level, max, type: this.key, label: DND5E.spellLevels[level] });
    }
  }
}

/** Until `i18nInit` the methods are plain objects, and `spellProgression` does not exist. */
export function buildSpellcastingModels() {
  DND5E.spellProgression = { none: {} };
  for (const [key, config] of Object.entries(DND5E.spellcasting)) {
    const Model = { single: PactMethod, multi: LevelledMethod }[config.type] ?? Method;
    DND5E.spellcasting[key] = new Model(key, config);
    for (const [name, rule] of Object.entries(config.progression ?? {})) {
      DND5E.spellProgression[name] = { ...rule, type: key };
    }
  }
}

/** Derives the slots. A character's caster level is thrown away, as it is in dnd5e. */
export function prepareSlots(actor) {
  const methods = Object.values(DND5E.spellcasting).filter((method) => method.slots);
  const progression = Object.fromEntries(methods.map(({ key }) => [key, 0]));
  const classes = actor.itemTypes.class.filter((cls) => cls.spellcasting.type);
  for (const cls of classes) {
    const count = classes.filter((other) => other.spellcasting.type === cls.spellcasting.type).length;
    actor.constructor.computeClassProgression(progression, cls, { actor, count });
  }
  if (actor.system.isNPC) {
    const fromClasses = Object.values(progression).find(Boolean);
    if (fromClasses) actor.system.attributes.spell.level = fromClasses;
    else for (const key of npcMethods(actor)) progression[key] = actor.system.attributes.spell.level;
  }
  for (const method of methods) method.prepareSlots(actor.system.spells, actor, progression);
}

function npcMethods(actor) {
  const used = actor.itemTypes.spell.filter((spell) => spell.system.canScale).map((spell) => spell.system.method);
  return used.length ? used : ["spell"];
}
