/** Reads a dnd5e actor for the rules. */
import type { Creature } from "../../core/model/creature";
import { phrase } from "../../core/model/phrase";
import { range, TOP_SPELL_LEVEL } from "../../core/model/tables";
import { readClass, slotClasses, slotLevelOf } from "./classes";
import { isArcaneRecovery } from "./implicit-slots";
import { saveChance } from "./saves";
import { sorceryPointsItem } from "./sorcery-points";
import { highestMonsterCast } from "./spells";
import { asActor5e, config } from "./system";
import type { Actor5e } from "./types";

type Casting = Pick<Creature, "classes" | "slotLevel" | "whyNoClass">;

/** An NPC with no class gets one made up from its caster level. */
function readMonster(actor: Actor5e): Casting {
  const { attributes, spells } = actor.system;
  const ability = attributes.spellcasting;
  // A full caster reaches a spell level at twice that level, less one.
  const level = attributes.spell.level ? attributes.spell.level : 2 * highestMonsterCast(actor) - 1;
  if (level < 1) return { classes: [], slotLevel: 0, whyNoClass: phrase("dnd5e.noCasterLevel") };
  const calling = ability === "int" ? "wizard" : ability === "wis" ? "priest" : "other";
  const onlyPact = !spells.spell1?.max && !!spells.pact?.max;
  const id = calling === "wizard" ? calling : "npc";
  return {
    classes: [{ id, name: actor.name, level, calling, progression: onlyPact ? "pact" : "full", ability }],
    slotLevel: onlyPact ? 0 : level,
  };
}

function readCasting(actor: Actor5e): Casting {
  const classes = slotClasses(actor);
  if (classes.length === 0 && actor.system.isNPC) return readMonster(actor);
  if (classes.length === 0) return { classes: [], slotLevel: 0, whyNoClass: phrase("dnd5e.noCastingClass") };
  return { classes: classes.map(readClass), slotLevel: slotLevelOf(actor, classes) };
}

function skillTotal({ system }: Actor5e, name: string): number | undefined {
  const wanted = name.trim().toLowerCase();
  const skills = Object.entries(config().skills ?? {});
  const [key = wanted] = skills.find(([, skill]) => [skill.label.toLowerCase(), skill.fullKey].includes(wanted)) ?? [];
  return system.skills?.[key]?.total;
}

export function readCreature(document: Actor): Creature | undefined {
  const actor = asActor5e(document);
  if (!actor.system.isCreature) return undefined;
  const { abilities, attributes, details, isNPC, spells } = actor.system;
  const slots = range(1, TOP_SPELL_LEVEL).map((level) => spells[`spell${level}`]);
  const sorceryPoints = sorceryPointsItem(actor)?.system.uses;
  return {
    ...readCasting(actor),
    name: actor.name,
    npc: !!isNPC,
    level: Math.max(1, details?.level ?? 0, Math.floor(details?.cr ?? 0)),
    highestSlot: slots.findLastIndex((slot) => slot?.max) + 1,
    slotsLeft: slots.map((slot) => slot?.value ?? 0),
    scores: Object.fromEntries(Object.entries(abilities).map(([key, ability]) => [key, ability?.value])),
    hp: { value: attributes.hp.value, max: attributes.hp.effectiveMax },
    saveChance: (dc, ability) => saveChance(actor, dc, ability),
    skill: (name) => skillTotal(actor, name),
    surprised: actor.statuses.has("surprised"),
    proficiency: attributes.prof ?? undefined,
    exhaustion: attributes.exhaustion,
    hitDice: attributes.hd.value,
    sorceryPoints: sorceryPoints?.value,
    mostSorceryPoints: sorceryPoints?.max,
    arcaneRecovery: actor.items.contents.some(isArcaneRecovery),
  };
}
