import { isNil, mapKeys, mapValues, omit, pickBy } from "es-toolkit";
import type { CustomRule } from "../core/custom-rules/schema";
import { reasonFor } from "../core/custom-rules/validate";
import { fileOptions, type Overrides, type Profile } from "../core/model/house-rules";
import { InvalidData } from "../core/model/stored";
import { RULESETS } from "../core/rulesets";
import { localize } from "../foundry/i18n";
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
    const reason = error.path.includes("customRules") ? ` ${localize(reasonFor(error))}` : "";
    throw misuse(`the value at "${error.path}" is not valid.${reason} Nothing was changed.`);
  }
}

/** Changes the named classes' entries, and drops those that come to nothing. */
function byClass<T>(
  before: Partial<Record<string, T>> | undefined,
  given: unknown,
  what: string,
  change: (value: unknown, id: string) => T | undefined,
): Partial<Record<string, T>> {
  const named = mapKeys(checked(SHAPES.changes, given, what), (_value, id) => id.trim().toLowerCase());
  const changed = mapValues(named, (value, id) => (value === null ? undefined : change(value, id)));
  return pickBy({ ...before, ...changed }, (value) => value !== undefined);
}

interface RulesChanges extends NamedOptions {
  ruleset?: string;
  classes?: Record<string, string | null>;
  classOptions?: Record<string, Record<string, unknown> | null>;
  /** Replaces the whole list. */
  customRules?: CustomRule[] | null;
}

export const configure = (changes: RulesChanges) =>
  changing(changes, ({ options, classes, classOptions, ...given }) => {
    // Saving checks every value.
    const rules = { ...houseRules(), ...given };
    const filed = (base: Overrides | undefined, named: unknown, ruleset = rules.ruleset) =>
      fileOptions(base ?? {}, checked(SHAPES.changes, named, "options"), RULESETS, ruleset);
    const rulesets = byClass(rules.classes, classes, "classes", (ruleset) => ruleset as string);
    const overrides = byClass(rules.classOptions, classOptions, "classOptions", (named, id) =>
      filed(rules.classOptions?.[id], named, rulesets[id]),
    );
    return saveHouseRules({
      ...omit(rules, ["classOptions", "customRules"]),
      classes: rulesets,
      options: filed(rules.options, options),
      ...(Object.keys(overrides).length > 0 && { classOptions: overrides }),
      ...(!isNil(rules.customRules) && { customRules: rules.customRules }),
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
