import * as v from "valibot";
import type { Spell } from "../rules/creature";
import { shortText } from "../rules/option";
import { count, DamagedData, FORMAT, openStored, parseStored, unlessDamaged } from "../rules/stored";
import { TOP_SPELL_LEVEL } from "../rules/tables";
import { isValidFormula } from "./dice";
import { flagPath, storedFlag, update } from "./flags";
import { replacing } from "./generation";

const schema = v.partial(
  v.strictObject({
    price: shortText,
    level: v.pipe(count, v.maxValue(TOP_SPELL_LEVEL)),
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

const parse = (raw: unknown): SpellNotes => parseStored(schema, openStored(raw, "spell"), "spell");

function tryNotes(item: Item): SpellNotes | undefined {
  const raw = storedFlag(item, "notes");
  return raw === undefined ? {} : unlessDamaged(() => parse(raw));
}

export const spellNotes = (item: Item): SpellNotes => tryNotes(item) ?? {};

/** Damaged notes may have held a price, so they make the spell unreadable, which refuses it, and not cheaper. */
export function withNotes(item: Item, spell: Spell): Spell {
  const { formula: _formula, ...notes } = tryNotes(item) ?? { level: NaN };
  return { ...spell, ...notes };
}

/** Blank or missing values are dropped. Throws `DamagedData`, naming the field, before anything is written. */
export async function saveSpellNotes(item: Item, changes: Record<string, unknown>): Promise<void> {
  const fields = Object.entries<unknown>({ ...spellNotes(item), ...changes });
  const notes = parse(
    Object.fromEntries(fields.filter(([, value]) => value !== "" && value !== null && value !== undefined)),
  );
  const { price, formula } = notes;
  if (price !== undefined && !isValidFormula(price, true)) throw new DamagedData("spell.price");
  if (formula !== undefined && !Roll.validate(formula.replace(/@level(?=d\d)/g, "1")))
    throw new DamagedData("spell.formula");
  await update(item, replacing(flagPath("notes"), { format: FORMAT, ...notes }));
}
