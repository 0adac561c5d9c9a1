import type { Profile } from "../core/model/house-rules";
import { fileOptions } from "../core/model/house-rules";
import { InvalidData } from "../core/model/stored";
import { RULESETS } from "../core/rulesets";
import { runtime } from "../foundry/runtime";
import { saveHouseRules, saveProfile, saveSpellNotes } from "../foundry/saving";
import { houseRules, profileOf } from "../foundry/settings";
import type { SpellNotes } from "../foundry/spell-notes";
import { checked, misuse, requireGm, SHAPES, toActor, type ActorLike } from "./arguments";

/** A GM's changes of settings. Each changes only what it names, and `null` goes back to what is inherited. */

interface NamedOptions {
  options?: Record<string, unknown>;
}

async function changing(given: unknown, change: (changes: Record<string, unknown>) => Promise<void>): Promise<void> {
  requireGm();
  try {
    await change(checked(SHAPES.changes, given, "changes"));
  } catch (error) {
    if (!(error instanceof InvalidData)) throw error;
    throw misuse(`the value at "${error.path}" is not valid. Nothing was changed.`);
  }
}

export const configure = (changes: { ruleset?: string; classes?: Record<string, string | null> } & NamedOptions) =>
  changing(changes, ({ options, classes, ...given }) => {
    const rules = { ...houseRules(), ...given };
    const named = Object.entries(checked(SHAPES.changes, classes, "classes"));
    const merged = {
      ...rules.classes,
      ...Object.fromEntries(named.map(([id, ruleset]) => [id.trim().toLowerCase(), ruleset])),
    };
    return saveHouseRules({
      ...rules,
      classes: Object.fromEntries(Object.entries(merged).filter(([, ruleset]) => ruleset !== null)) as Record<
        string,
        string
      >,
      options: fileOptions(rules.options, checked(SHAPES.changes, options, "options"), RULESETS, rules.ruleset),
    });
  });

export const configureActor = (given: ActorLike, changes: Partial<Omit<Profile, "options">> & NamedOptions) =>
  changing(changes, async ({ options, ...fields }) => {
    const actor = toActor(given);
    const profile = { ...profileOf(actor), ...fields };
    const snapshot = runtime.casters.read(actor, undefined, profile);
    const ruleset = snapshot.status === "caster" ? snapshot.ruleset.id : profile.ruleset || houseRules().ruleset;
    const filed = fileOptions(profile.options, checked(SHAPES.changes, options, "options"), RULESETS, ruleset);
    await saveProfile(actor, { ...profile, options: filed });
  });

export const configureSpell = (item: Item, notes: Omit<SpellNotes, "price"> & { price?: string | number | null }) =>
  changing(notes, (fields) => {
    if (!(item instanceof Item)) throw misuse("expected an item.");
    return saveSpellNotes(item, typeof fields.price === "number" ? { ...fields, price: String(fields.price) } : fields);
  });
