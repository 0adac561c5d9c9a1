import { clamp, mapValues } from "es-toolkit";
import { abilityModifier, proficiencyAt } from "../../../core/model/caster";
import type { CastingClass, Creature, Edition } from "../../../core/model/creature";
import type { Profile } from "../../../core/model/house-rules";
import type { Modifier } from "../../../core/model/modifier";

/** Whom the lab puts through a day: a real actor, or one made up from a class and a score. */
export interface SampleCaster {
  /** The creature at any level. A real actor keeps its abilities, and at its own level is exactly as it is. */
  at(level: number): Creature;
  /** Fills in the `@` names that come from an actor's roll data. Those that it lacks stay as they are. */
  fillRollData(formula: string, level: number): string;
  profile?: Profile;
  modifiers?: readonly Modifier[];
  /** The level dice that a real actor has rolled, by ruleset and then by level. */
  levelRolls?: Partial<Record<string, Record<string, number>>>;
}

type ClassTraits = Pick<CastingClass, "calling" | "progression" | "ability">;

const WIZARD: ClassTraits = { calling: "wizard", progression: "full", ability: "int" };

export const SAMPLE_CLASSES: Record<Edition, Record<string, ClassTraits>> = {
  "5e": {
    wizard: WIZARD,
    cleric: { calling: "priest", progression: "full", ability: "wis" },
    sorcerer: { calling: "other", progression: "full", ability: "cha" },
    warlock: { calling: "other", progression: "pact", ability: "cha" },
  },
  adnd: {
    wizard: WIZARD,
    priest: { calling: "priest", progression: "full", ability: "wis" },
  },
};

/** What depends on the level, for a creature that has this one class. */
function ofLevel(casting: Omit<CastingClass, "level">, level: number, hitPoints: number, edition: Edition) {
  const slotLevel = { full: level, partial: Math.ceil(level / 2), pact: 0, none: 0 }[casting.progression];
  const sorceryPoints = casting.id === "sorcerer" && level > 1 ? level : undefined;
  return {
    level,
    classes: [{ ...casting, level }],
    highestSlot: undefined,
    hp: { value: hitPoints, max: hitPoints },
    ...(edition === "5e" && {
      slotLevel,
      proficiency: proficiencyAt(level),
      hitDice: level,
      exhaustion: 0,
      sorceryPoints,
      mostSorceryPoints: sorceryPoints,
    }),
  };
}

/** An AD&D wizard of low level saves versus paralyzation on a 14. */
const ADND_SAVE_CHANCE = 0.35;

/** Has Constitution 14, and 10 in every other ability but the one that it casts with. */
export function imaginaryCaster(edition: Edition, classId: string, score: number): SampleCaster {
  const traits = SAMPLE_CLASSES[edition][classId] ?? WIZARD;
  const scores: Record<string, number> = {
    str: 10,
    dex: 10,
    con: 14,
    int: 10,
    wis: 10,
    cha: 10,
    [traits.ability]: score,
  };
  const modifiers = mapValues(scores, (each) => abilityModifier(each));
  const hitPoints = (level: number) => (edition === "5e" ? 6 * level + 2 : 3 * level + 1);

  function rollData(path: string, level: number): number | undefined {
    const [, ability = "", part] = /^abilities\.(\w+)\.(mod|value)$/.exec(path) ?? [];
    if (part) return (part === "mod" ? modifiers : scores)[ability];
    const proficiency = proficiencyAt(level);
    const known: Record<string, number | undefined> = {
      prof: proficiency,
      "attributes.prof": proficiency,
      "details.level": level,
      "attributes.spell.mod": modifiers[traits.ability],
    };
    return known[path];
  }

  return {
    at: (level) => ({
      name: "",
      npc: false,
      scores,
      saveChance: (dc, ability = "con") =>
        edition === "5e" ? clamp((21 - dc + abilityModifier(scores[ability])) / 20, 0, 1) : ADND_SAVE_CHANCE,
      ...ofLevel({ id: classId, name: classId, ...traits }, level, hitPoints(level), edition),
    }),
    fillRollData: (formula, level) =>
      formula.replace(/@([\w.]+)/g, (name, path: string) => {
        const value = rollData(path, level);
        return value === undefined ? name : `(${value})`;
      }),
  };
}

export const mainClassOf = ({ classes }: Creature): CastingClass | undefined =>
  classes.toSorted((a, b) => b.level - a.level)[0];

/** A real creature, fully rested. At other levels it has only its main class, and hit points in proportion. */
export function creatureAt(creature: Creature, level: number, edition: Edition): Creature {
  const main = mainClassOf(creature);
  if (!main) return creature;
  const hitPoints = Math.ceil(((creature.hp?.max ?? 0) * level) / main.level);
  const scaled = { ...creature, npc: false, ...ofLevel(main, level, hitPoints, edition) };
  if (level !== main.level) return scaled;
  const { classes, slotLevel, highestSlot, proficiency, mostSorceryPoints } = creature;
  return {
    ...scaled,
    classes,
    slotLevel,
    highestSlot,
    proficiency,
    mostSorceryPoints,
    sorceryPoints: mostSorceryPoints,
  };
}
