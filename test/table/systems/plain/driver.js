/** What a GM of this system would enter in the module's mapping form. */
export const moduleSettings = {
  mapping: {
    spellType: "spell",
    spellLevel: "system.level",
    spellList: "system.list",
    spellSchool: "system.school",
    spellTime: "system.time",
    spellPrepared: "system.prepared",
    spellFormula: "system.damage",
    weaponType: "weapon",
    npcTypes: "npc",
    class: "system.class",
    level: "system.level",
    school: "system.school",
    int: "system.abilities.int",
    wis: "system.abilities.wis",
    con: "system.abilities.con",
    hp: "system.hp.value",
    maxHp: "system.hp.max",
    save: "system.save",
    attack: "system.attack",
    armour: "system.ac",
    movement: "system.movement",
    lowAttack: false,
    lowArmour: true,
  },
};

export function casterData({ name, class: className, level, int, wis, hp, maxHp, save, school = "" }) {
  const system = { class: className, level, school, save, abilities: { int, wis }, hp: { value: hp, max: maxHp } };
  return { name, type: "character", system, prototypeToken: { actorLink: true } };
}

export async function addSpell(actor, { name, level, school = "", time = "1", prepared = true }) {
  const system = { level, school, time, prepared };
  const known = actor.items.getName(name);
  if (known) await known.update({ system });
  return known ?? Item.create({ name, type: "spell", system }, { parent: actor });
}

export async function set(actor, { hp, int, level }) {
  await actor.update({ system: { level, hp: { value: hp }, abilities: { int } } });
}

export const read = ({ system }) => ({ hp: system.hp.value, int: system.abilities.int });
