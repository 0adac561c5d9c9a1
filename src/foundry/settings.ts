import { defaultRuleset, rulesReaders, type HouseRules, type Profile } from "../core/model/house-rules";
import { isRecord } from "../core/model/stored";
import { RULESET_CHOICES, RULESETS } from "../core/rulesets";
import { storedFlag } from "./flags";
import { MODULE, runtime } from "./runtime";

export let readers: ReturnType<typeof rulesReaders>;
let cached: HouseRules | undefined;
let saving = false;
let onSaved: () => Promise<unknown>;

/** The ruleset is a setting of its own, so that a GM who wants nothing more sees one choice. */
export function registerSettings(afterChange: typeof onSaved): void {
  const { edition } = runtime.system;
  readers = rulesReaders(RULESETS, edition);
  onSaved = afterChange;
  const onChange = () => {
    cached = undefined;
    Hooks.callAll("unslotted.change");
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

/** Unvalidated. */
function rawHouseRules(): unknown {
  const stored: unknown = game.settings.get(MODULE, "rules");
  return isRecord(stored) ? { ...stored, ruleset: game.settings.get(MODULE, "ruleset") } : stored;
}

/** Throws `InvalidData`. */
export const houseRules = (): HouseRules => (cached ??= readers.readRules(rawHouseRules()));

/** Throws `InvalidData`. */
export const profileOf = (actor: Actor): Profile => readers.readProfile(storedFlag(actor, "profile"));

/** Makes several writes to the settings. Between them the world has half of its new rules, so no upkeep runs. */
export async function asOneChange(write: () => Promise<void>): Promise<void> {
  saving = true;
  try {
    await write();
  } finally {
    saving = false;
  }
  await onSaved();
}
