export const SCHOOLS = [
  "abjuration",
  "conjuration",
  "divination",
  "enchantment",
  "evocation",
  "illusion",
  "necromancy",
  "transmutation",
] as const;

/** How the words for a school, its AD&D twin and its specialist begin. */
const STEMS: Record<(typeof SCHOOLS)[number], RegExp> = {
  abjuration: /^abj/,
  conjuration: /^(con$|conj|summ)/,
  divination: /^div($|in)/,
  enchantment: /^(enc|charm)/,
  evocation: /^(evo|inv$|invo)/,
  illusion: /^(ill|phan)/,
  necromancy: /^nec/,
  transmutation: /^(trs|transm|alt)/,
};

/** The schools named in free text. A home-made school stands for itself, in lower case. */
export function readSchools(text: string): string[] {
  const names = text.toLowerCase().split(/[/,;&()+]| and /);
  return names.flatMap((name) => {
    const words = name.match(/\p{L}+/gu) ?? [];
    const known = SCHOOLS.filter((school) => words.some((word) => STEMS[school].test(word)));
    return known.length > 0 || words.length === 0 ? known : [words.join("-")];
  });
}

export function sharesSchool(a: string, b: string): boolean {
  if (!a || !b) return false;
  const schools = readSchools(a);
  return readSchools(b).some((school) => schools.includes(school));
}
