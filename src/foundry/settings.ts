import { checkFormulas, defaultRuleset, rulesReaders, type HouseRules, type Profile } from "../rules/house-rules";
import { RULESET_CHOICES, RULESETS } from "../rules/rulesets";
import { FORMAT, isRecord, sameData } from "../rules/stored";
import { announceChange } from "./changes";
import { isValidFormula } from "./dice";
import { flagPath, storedFlag, update } from "./flags";
import { replacing } from "./generation";
import { MODULE, runtime } from "./runtime";

let readers: ReturnType<typeof rulesReaders>;
let cached: HouseRules | undefined;
let saving = false;
let onSaved: () => Promise<unknown>;

/** The ruleset is a setting of its own, so that a GM who wants nothing more sees one choice. */
export function registerSettings(afterChange: typeof onSaved): void {
  const { edition } = runtime.host;
  readers = rulesReaders(RULESETS, edition);
  onSaved = afterChange;
  const onChange = () => {
    cached = undefined;
    announceChange();
    if (!saving) void onSaved();
  };
  game.settings.register(MODULE, "ruleset", {
    name: "UNSLOTTED.settings.ruleset.name",
    hint: "UNSLOTTED.settings.ruleset.hint",
    scope: "world",
    config: true,
    type: String,
    choices: Object.fromEntries(RULESET_CHOICES.map((id) => [id, `UNSLOTTED.ruleset.${id}.name`])),
    default: defaultRuleset(edition),
    onChange,
  });
  game.settings.register(MODULE, "rules", { scope: "world", config: false, type: Object, default: {}, onChange });
  game.settings.register(MODULE, "remembered", { scope: "client", config: false, type: Object, default: {} });
  game.settings.register(MODULE, "welcomed", { scope: "world", config: false, type: Boolean, default: false });
}

/** As stored, sound or not. */
function rawHouseRules(): unknown {
  const stored: unknown = game.settings.get(MODULE, "rules");
  return isRecord(stored) ? { ...stored, ruleset: game.settings.get(MODULE, "ruleset") } : stored;
}

/** Throws `DamagedData`. */
export const houseRules = (): HouseRules => (cached ??= readers.readRules(rawHouseRules()));

/** Throws `DamagedData`, naming the field, before anything is written. */
export async function saveHouseRules(rules: HouseRules): Promise<void> {
  const { ruleset, ...rest } = readers.readRules(rules);
  checkFormulas(rest.options, RULESETS, isValidFormula);
  const stored = { format: FORMAT, ...rest };
  // Between the two writes the world has half of the new rules, and no dice should be rolled for that.
  saving = true;
  try {
    if (!sameData(stored, game.settings.get(MODULE, "rules"))) await game.settings.set(MODULE, "rules", stored);
    if (ruleset !== game.settings.get(MODULE, "ruleset")) await game.settings.set(MODULE, "ruleset", ruleset);
  } finally {
    saving = false;
  }
  await onSaved();
}

/** Throws `DamagedData`. */
export const profileOf = (actor: Actor): Profile => readers.readProfile(storedFlag(actor, "profile"));

/** Throws `DamagedData`, naming the field, before anything is written. */
export async function saveProfile(actor: Actor, changes: Partial<Profile>): Promise<void> {
  const before = profileOf(actor);
  const profile = readers.readProfile(JSON.parse(JSON.stringify({ ...before, ...changes })));
  checkFormulas(profile.options, RULESETS, isValidFormula);
  if (sameData(profile, before)) return;
  await update(actor, replacing(flagPath("profile"), { format: FORMAT, ...profile }));
  await runtime.play.settle(actor);
}
