import { checkFormulas, checkHouseRules, type HouseRules, type Profile } from "../core/model/house-rules";
import { phrase } from "../core/model/phrase";
import { FORMAT, InvalidData, isRecord, sameData } from "../core/model/stored";
import { RULESETS } from "../core/rulesets";
import { PRICE_NAMES } from "../core/rulesets/pools/options";
import { holderOf } from "./actors";
import { deleting, replacing } from "./compat";
import { flagPath, update } from "./flags";
import { isValidFormula, unknownNames } from "./formulas";
import { warn } from "./notify";
import { MODULE, runtime } from "./runtime";
import { asOneChange, profileOf, readers } from "./settings";
import { LEVEL_NAME, readNotes, spellNotes } from "./spell-notes";
import { ledgerKey } from "./store";

/** Stores what the table sets. A bad value throws `InvalidData`, naming the field, before anything is written. */

export async function saveHouseRules(rules: HouseRules): Promise<void> {
  const checked = readers.readRules(rules);
  checkHouseRules(checked, RULESETS, isValidFormula);
  const { ruleset, ...rest } = checked;
  const stored = { format: FORMAT, ...rest };
  await asOneChange(async () => {
    if (!sameData(stored, game.settings.get(MODULE, "rules"))) await game.settings.set(MODULE, "rules", stored);
    if (ruleset !== game.settings.get(MODULE, "ruleset")) await game.settings.set(MODULE, "ruleset", ruleset);
  });
}

export async function saveProfile(actor: Actor, changes: Partial<Profile>): Promise<void> {
  const before = profileOf(actor);
  const profile = readers.readProfile(JSON.parse(JSON.stringify({ ...before, ...changes })));
  checkFormulas(profile.options, RULESETS, isValidFormula);
  if (sameData(profile, before)) return;
  await update(actor, replacing(flagPath("profile"), { format: FORMAT, ...profile }));
  await runtime.casters.runUpkeep(actor);
}

/** Foundry would roll an unknown `@` name as 0. An item with no actor has nothing to check its names against. */
function canBeRolled(formula: string, { actor }: Item): boolean {
  const withLevel = formula.replace(LEVEL_NAME, "1");
  const filled = Roll.replaceFormulaData(withLevel.replace(/@(actor|item)\.[\w.]+/g, "1"), actor?.getRollData() ?? {});
  return Roll.validate(withLevel) && !(actor && filled.includes("@"));
}

/** Blank or missing values are dropped. */
export async function saveSpellNotes(item: Item, changes: Record<string, unknown>): Promise<void> {
  const fields = Object.entries<unknown>({ ...spellNotes(item), ...changes });
  const notes = readNotes(
    Object.fromEntries(fields.filter(([, value]) => value !== "" && value !== null && value !== undefined)),
  );
  const { price, formula } = notes;
  if (price !== undefined && !isValidFormula(price, true)) throw new InvalidData("spell.price");
  if (formula !== undefined && !canBeRolled(formula, item)) throw new InvalidData("spell.formula");
  await update(item, replacing(flagPath("notes"), { format: FORMAT, ...notes }));
  // Another actor may have them, so the price is kept.
  const names = item.actor && price ? unknownNames(item.actor, price, PRICE_NAMES) : [];
  if (names.length > 0) warn(phrase("editor.unknownNames", { names, known: PRICE_NAMES.map((name) => `@${name}`) }));
}

/** Throws away the ledger or the profile. Only ever at the GM's word. */
export function resetStored(actor: Actor, part: string): Promise<unknown> {
  const scopeIsSound = isRecord((actor._source.flags as Record<string, unknown>)[MODULE]);
  return update(
    part === "profile" ? actor : holderOf(actor),
    deleting(scopeIsSound ? flagPath(part === "profile" ? part : ledgerKey(actor)) : `flags.${MODULE}`),
  );
}
