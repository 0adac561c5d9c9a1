import * as v from "valibot";
import type { Spell } from "../core/model/creature";
import { shortText } from "../core/model/option";
import { openStored, parseStored, tryRead, wholeNumber } from "../core/model/stored";
import { TOP_SPELL_LEVEL } from "../core/model/tables";
import { storedFlag } from "./flags";

/** The casting level in a spell's formula. It also matches in "@leveld6". */
export const LEVEL_NAME = /@level(?=d\d|[^\w.]|$)/g;

const schema = v.partial(
  v.strictObject({
    price: shortText,
    level: v.pipe(wholeNumber, v.maxValue(TOP_SPELL_LEVEL)),
    /** Which kind of class casts it, where the system cannot tell. */
    calling: v.picklist(["wizard", "priest"]),
    school: shortText,
    time: shortText,
    /** Its damage or healing, for systems that have no formula that knows the caster's level. */
    formula: shortText,
    learned: v.boolean(),
    mastered: v.boolean(),
  }),
);

/** What the table has written on a spell: its own price, and what the system lacks or has wrong. */
export type SpellNotes = v.InferOutput<typeof schema>;

/** Throws `InvalidData`. */
export const readNotes = (raw: unknown): SpellNotes => parseStored(schema, openStored(raw, "spell"), "spell");

function tryNotes(item: Item): SpellNotes | undefined {
  const raw = storedFlag(item, "notes");
  return raw === undefined ? {} : tryRead(() => readNotes(raw));
}

export const spellNotes = (item: Item): SpellNotes => tryNotes(item) ?? {};

/** Invalid notes may have held a price, so they make the spell unreadable, which refuses it, and not cheaper. */
export function withNotes(item: Item, spell: Spell): Spell {
  const { formula: _formula, ...notes } = tryNotes(item) ?? { level: NaN };
  return { ...spell, ...notes };
}
