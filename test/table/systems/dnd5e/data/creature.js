// What dnd5e derives for characters and NPCs, before and after active effects.
import { DND5E } from "../config.js";
import { formulaValue, isModern, isV6, staticId, sum } from "../utils.js";

export const EXHAUSTION_ID = staticId("dnd5eexhaustion");

export const saveBonus = ({ bonuses, rolls }) => (isV6() ? rolls.ability.save.bonus : bonuses.abilities.save);

const speedsOf = (movement) => (isV6() ? movement.speeds : movement);

const faces = (cls) => Number(cls.system.hd.denomination.slice(1));
const advancements = (item) => Object.values(item.system.advancement ?? {});

export function prepareBase(actor) {
  const { attributes, details } = actor.system;
  const isNPC = actor.type === "npc";
  Object.assign(actor.system, { isCreature: true, isNPC, isCharacter: !isNPC });
  details.level = sum(actor.itemTypes.class.map((cls) => cls.system.levels));
  const rank = isNPC ? Math.max(details.cr, details.level, 1) : details.level;
  attributes.prof = details.cr === null ? null : Math.floor((rank + 7) / 4);
  attributes.ac.bonus = "";
  attributes.spell ??= {};
  if (!isV6()) return;
  const { movement } = attributes;
  movement.multiplier = 1;
  for (const type of Object.keys(DND5E.movementTypes))
    Object.defineProperty(movement, type, { get: () => movement.speeds[type], configurable: true });
}

/** Speeds come from the species unless the actor has its own, and effects then work on the result. */
export function prepareEmbedded(actor) {
  const speeds = speedsOf(actor.system.attributes.movement);
  const { movement = {} } = actor.itemTypes.race[0]?.system ?? {};
  const species = movement.speeds ?? movement;
  for (const type of Object.keys(DND5E.movementTypes)) speeds[type] = String(speeds[type] || species[type] || "");
}

export function prepareDerived(actor) {
  const { abilities, attributes, bonuses } = actor.system;
  const exhaustion = actor.effects.get(EXHAUSTION_ID);
  attributes.exhaustion = exhaustion?.system.level ?? exhaustion?.flags.dnd5e?.exhaustionLevel ?? 0;
  actor.system.scale = scaleValues(actor);
  for (const ability of Object.values(abilities)) ability.mod = Math.floor((ability.value - 10) / 2);
  const rollData = actor.getRollData();
  for (const ability of Object.values(abilities)) {
    ability.dc = 8 + ability.mod + attributes.prof + formulaValue(bonuses.spell.dc, rollData);
    const bonus = ability.proficient * attributes.prof + formulaValue(saveBonus(actor.system), rollData);
    ability.save = { ...ability.save, value: ability.mod + bonus };
    const prof = { hasProficiency: ability.proficient > 0, term: String(ability.proficient * attributes.prof) };
    if (isV6()) ability.save.prof = prof;
    else ability.saveProf = prof;
  }
  const { mod = 0, dc = 8 + attributes.prof } = abilities[attributes.spellcasting] ?? {};
  Object.assign(attributes.spell, { mod, dc, attack: mod + attributes.prof });
  prepareArmorClass(actor, rollData);
  prepareMovement(attributes, rollData);
  prepareHitPoints(actor, rollData);
  prepareHitDice(actor);
}

function scaleValues(actor) {
  const ofClass = (cls) =>
    advancements(cls)
      .filter(({ type }) => type === "ScaleValue")
      .map(({ title = "", configuration: { identifier, scale } }) => [
        identifier || title.toLowerCase().replaceAll(" ", "-"),
        Object.entries(scale).findLast(([level]) => level <= cls.system.levels)?.[1].value ?? 0,
      ]);
  return Object.fromEntries(actor.itemTypes.class.map((cls) => [cls.identifier, Object.fromEntries(ofClass(cls))]));
}

function prepareArmorClass(actor, rollData) {
  const { ac } = actor.system.attributes;
  ac.bonus = formulaValue(ac.bonus, rollData);
  const worn = actor.itemTypes.equipment
    .map((item) => item.system)
    .filter((gear) => gear.equipped && gear.armor?.value);
  const shield = worn.find((gear) => gear.type?.value === "shield");
  const { value = 10, dex } = worn.find((gear) => gear !== shield)?.armor ?? {};
  const isNatural = isV6() ? ac.calcs.includes("natural") : ac.calc === "natural";
  const base = isNatural ? ac.flat : value + Math.min(dex ?? Infinity, actor.system.abilities.dex.mod);
  const fixed = ac.calc === "flat" ? ac.flat : ac.override;
  ac.value = fixed ?? base + (shield?.armor.value ?? 0) + ac.bonus;
}

function prepareMovement({ movement, exhaustion }, rollData) {
  const reduction = isModern() ? 5 * exhaustion : 0;
  const speeds = speedsOf(movement);
  movement.units ??= "ft";
  for (const type of Object.keys(DND5E.movementTypes)) {
    const speed = Math.max(0, formulaValue(speeds[type], rollData) - reduction);
    speeds[type] = speed && Math.max(0, speed + formulaValue(movement.bonus, rollData)) * (movement.multiplier ?? 1);
  }
}

function classHitPoints(cls, constitution) {
  const gains = advancements(cls).find(({ type }) => type === "HitPoints")?.value ?? {};
  const named = { max: faces(cls), avg: faces(cls) / 2 + 1 };
  return sum(Object.values(gains).map((gain) => Math.max(1, (named[gain] ?? gain) + constitution)));
}

function prepareHitPoints(actor, rollData) {
  const { abilities, attributes, details } = actor.system;
  const { hp } = attributes;
  hp.max ??=
    sum(actor.itemTypes.class.map((cls) => classHitPoints(cls, abilities.con.mod))) +
    formulaValue(hp.bonuses?.level, rollData) * details.level +
    formulaValue(hp.bonuses?.overall, rollData);
  hp.effectiveMax = Math.max(0, hp.max + (hp.tempmax ?? 0));
  hp.value = Math.min(hp.value, hp.effectiveMax);
  hp.pct = hp.effectiveMax ? (100 * hp.value) / hp.effectiveMax : 0;
}

function prepareHitDice(actor) {
  const { attributes, details, isNPC } = actor.system;
  const classes = actor.itemTypes.class;
  if (isNPC) {
    const max = (parseInt(attributes.hp.formula) || 0) + details.level;
    Object.assign(attributes.hd, { max, value: max - attributes.hd.spent });
  } else {
    const value = sum(classes.map((cls) => cls.system.hd.value));
    attributes.hd = { max: details.level, value, classes: new Set(classes) };
  }
}
