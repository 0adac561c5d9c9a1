import type { ClassGroup } from "../../core/mastery/options";
import type { ClassAndLevel } from "../../core/mastery/training";
import type { CasterType, CastingClass } from "../../core/model/creature";

/** One of an actor's classes, whether or not it casts. */
export interface ClassLevel {
  name: string;
  level: number;
  former?: boolean;
  /** What it casts. Missing leaves that to its name. */
  magic?: Magic[];
}

export interface Magic {
  calling: CasterType;
  /** The caster level of a class that comes late to its spells. */
  partial?: number;
}

/** The words in a class's name, its group, what it casts, and the level at which a latecomer starts to. */
const KNOWN_CLASSES: [RegExp, ClassGroup, CasterType?, number?][] = [
  [/paladin/i, "warrior", "priest", 9],
  [/ranger/i, "warrior", "priest", 8],
  [/bard\b/i, "rogue", "wizard", 2],
  [/cleric|priest|druid|shaman|divine\b/i, "priest", "priest"],
  [
    /mag(e|ic)|wizard|^m-?u$|arcane|sorcer|witch|illusion|(abjur|conjur|divin|enchant|voke|manc|transmut)e?r/i,
    "wizard",
    "wizard",
  ],
  [/fighter|warrior|knight|barbarian|cavalier/i, "warrior"],
  [/thief|rogue|assassin|acrobat/i, "rogue"],
  // A race is a class in Basic D&D, but "Elf Thief" is a thief.
  [/\belf\b/i, "warrior", "wizard"],
  [/dwarf|halfling/i, "warrior"],
];

const FORMER = /^\s*ex[- ]/i;

const known = (name: string) => KNOWN_CLASSES.find(([words]) => words.test(name));

/** Which kind of caster a class or a spell list, such as "Magic-User" or "Divine", stands for. */
export const callingOf = (name: string): CasterType | undefined => known(name)?.[2];

/** Reads "Fighter/Mage" with "4/5", or with one level for all. "ex-Fighter" is the class that a dual-class has left. */
export function splitClasses(names: string, levels: string): ClassLevel[] {
  const numbers = levels.match(/\d+/g) ?? [];
  return names.split("/").map((name, index) => ({
    name: name.replace(FORMER, "").trim(),
    level: Number(numbers[index] ?? numbers[0] ?? 0),
    former: FORMER.test(name),
  }));
}

function magicOf({ name, level, magic }: ClassLevel): Magic[] | undefined {
  const row = known(name);
  if (magic || !row) return magic;
  const [, , calling, from] = row;
  return calling ? [{ calling, partial: from && level - from + 1 }] : [];
}

/** If no class is a known caster, one with an unknown name is taken to cast what `guess` says. */
export function castingClasses(classes: ClassLevel[], guess: () => CasterType | undefined): CastingClass[] {
  const hasCaster = classes.some((each) => magicOf(each)?.length);
  return classes.flatMap((each) => {
    const guessed = hasCaster || magicOf(each) ? undefined : guess();
    return (magicOf(each) ?? (guessed ? [{ calling: guessed }] : [])).map(({ calling, partial }) => ({
      id: (each.name || calling).toLowerCase(),
      name: each.name || game.i18n.localize(`UNSLOTTED.column.${calling}`),
      level: partial ?? each.level,
      calling,
      progression: partial === undefined ? "full" : "partial",
      ability: calling === "priest" ? "wis" : "int",
      former: each.former,
    }));
  });
}

/** An unknown class goes by what it casts, and otherwise is taken for a rogue, which has no fighter's privileges. */
export function careerOf({ name, level, former, magic }: ClassLevel): ClassAndLevel {
  const calling = magic?.[0]?.calling;
  const group = known(name)?.[1] ?? (calling === "wizard" || calling === "priest" ? calling : "rogue");
  return { group, level, former, ranger: /ranger/i.test(name) };
}
