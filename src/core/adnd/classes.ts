/** What the name of an AD&D or Basic D&D class means. */
import type { ClassGroup } from "../mastery/options";
import type { ClassAndLevel } from "../mastery/training";
import type { CasterType, CastingClass } from "../model/creature";
import { phrase, type Phrase } from "../model/phrase";
import { readSchools, SCHOOLS } from "../model/school";
import { shortName } from "../model/spell";
import type { Dictionary } from "./words";

/** One of an actor's classes, whether or not it casts. */
export interface ActorClass {
  name: string;
  level: number;
  /** The class that a dual-class character has left. */
  former?: boolean;
  /** Tried in order if the name is unknown: an identifier, say, or the name of its spell list. */
  aliases?: string[];
  /** What it casts, where the system says. Otherwise its name decides. */
  casts?: Spellcasting[];
}

export interface Spellcasting {
  calling: CasterType;
  /** The caster level of a class that comes late to its spells, as a paladin does. */
  lateLevel?: number;
}

interface KnownClass {
  words: RegExp;
  group: ClassGroup;
  calling?: CasterType;
  /** The class level at which it starts to cast, if that is not the first. */
  castsFrom?: number;
}

/** The first match counts. */
const KNOWN_CLASSES: KnownClass[] = [
  { words: /paladin/i, group: "warrior", calling: "priest", castsFrom: 9 },
  { words: /ranger/i, group: "warrior", calling: "priest", castsFrom: 8 },
  { words: /bard\b/i, group: "rogue", calling: "wizard", castsFrom: 2 },
  { words: /cleric|priest|druid|shaman|divine\b/i, group: "priest", calling: "priest" },
  {
    words: /mag(e|ic)|wizard|^m-?u$|arcane|sorcer|witch|illusion|(abjur|conjur|divin|enchant|voke|manc|transmut)e?r/i,
    group: "wizard",
    calling: "wizard",
  },
  { words: /fighter|warrior|knight|barbarian|cavalier/i, group: "warrior" },
  { words: /thief|rogue|assassin|acrobat/i, group: "rogue" },
  // A race is a class in Basic D&D. These come last, since an "Elf Thief" is a thief.
  { words: /\belf\b/i, group: "warrior", calling: "wizard" },
  { words: /dwarf|halfling/i, group: "warrior" },
];

const FORMER = /^\s*ex[- ]/i;

export const knownClass = (name: string): KnownClass | undefined => KNOWN_CLASSES.find(({ words }) => words.test(name));

/** The first of a class's names that can be understood, in English. */
const englishName = ({ name, aliases = [] }: ActorClass, dictionary: Dictionary): string =>
  [name, ...aliases].map((each) => dictionary.className(each)).find(knownClass) ?? name;

/** Which kind of caster a spell list, such as "Magic-User" or "Divine", belongs to. */
export const callingOf = (list: string, dictionary: Dictionary): CasterType | undefined =>
  list ? knownClass(dictionary.className(list))?.calling : undefined;

/** Reads "Fighter/Mage" with "4/5", or with one level for all. "ex-Fighter" is a dual-class character's former class. */
export function splitClasses(names: string, levels: string): ActorClass[] {
  const numbers = levels.match(/\d+/g) ?? [];
  return names.split("/").map((name, index) => ({
    name: name.replace(FORMER, "").trim(),
    level: Number(numbers[index] ?? numbers[0] ?? 0),
    former: FORMER.test(name),
  }));
}

/** Gives nothing for a class that is unknown, and an empty list for one that is known not to cast. */
function spellcastingOf(each: ActorClass, dictionary: Dictionary): Spellcasting[] | undefined {
  const known = knownClass(englishName(each, dictionary));
  if (each.casts || !known) return each.casts;
  const { calling, castsFrom } = known;
  return calling ? [{ calling, lateLevel: castsFrom && each.level - castsFrom + 1 }] : [];
}

/** An actor with spells casts as a wizard, or as a priest if most of them are a priest's. */
function guessFromSpells(spellLists: string[], dictionary: Dictionary): Spellcasting[] {
  const divine = spellLists.filter((list) => callingOf(list, dictionary) === "priest").length;
  return spellLists.length === 0 ? [] : [{ calling: 2 * divine > spellLists.length ? "priest" : "wizard" }];
}

/** The classes that cast. If none is known to, an unknown class goes by the lists that the actor's spells are from. */
export function castingClasses(
  classes: ActorClass[],
  dictionary: Dictionary,
  spellLists: () => string[],
): CastingClass[] {
  const known = classes.map((each) => spellcastingOf(each, dictionary));
  const needsGuess = known.includes(undefined) && !known.some((casts) => casts?.length);
  const guess = needsGuess ? guessFromSpells(spellLists(), dictionary) : [];
  return classes.flatMap(({ name, level, former }, index) =>
    (known[index] ?? guess).map(({ calling, lateLevel }) => ({
      id: (name || calling).toLowerCase(),
      name,
      level: lateLevel ?? level,
      calling,
      progression: lateLevel === undefined ? "full" : "partial",
      ability: calling === "priest" ? "wis" : "int",
      former,
    })),
  );
}

/** Why none of these classes casts, and what would change that. */
export function whyNoClass(classes: ActorClass[], dictionary: Dictionary): Phrase {
  const unknown = classes.find((each) => each.name && !spellcastingOf(each, dictionary));
  if (unknown) return phrase("oldSchool.why.unknownClass", { name: shortName(unknown.name) });
  return phrase(classes.some(({ name }) => name) ? "oldSchool.why.noMagic" : "oldSchool.why.noClass");
}

/** No system has a field for a specialist's school, but the class is named after it. */
export function specialistSchool(classes: CastingClass[], dictionary: Dictionary): string | undefined {
  const wizards = classes.filter(({ calling }) => calling === "wizard");
  const named = wizards.flatMap(({ name }) => readSchools(dictionary.className(name)));
  return SCHOOLS.find((school) => named.includes(school));
}

/** An unknown class goes by what it casts, or else counts as a rogue, which has none of a fighter's privileges. */
export function proficiencyClass(each: ActorClass, dictionary: Dictionary): ClassAndLevel {
  const name = englishName(each, dictionary);
  const calling = each.casts?.[0]?.calling;
  const group = knownClass(name)?.group ?? (calling === "wizard" || calling === "priest" ? calling : "rogue");
  return { group, level: each.level, former: each.former, ranger: /ranger/i.test(name) };
}
