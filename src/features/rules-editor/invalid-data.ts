import { defaultRuleset } from "../../core/model/house-rules";
import { phrase } from "../../core/model/phrase";
import type { InvalidData } from "../../core/model/stored";
import { RULESET_CHOICES } from "../../core/rulesets";
import { invalidDataPhrase } from "../../core/service/reader";
import { localize } from "../../foundry/i18n";
import { confirm } from "../../foundry/prompts";
import { MODULE, runtime } from "../../foundry/runtime";
import { saveHouseRules } from "../../foundry/saving";

/** An actor's own invalid settings are reset from its tab, so only the world's get buttons here. */
export const invalidDataView = (error: InvalidData) => ({
  problem: localize(invalidDataPhrase(error)),
  inWorld: error.path.startsWith("rules"),
});

export function exportStored(): void {
  const text = JSON.stringify(game.settings.get(MODULE, "rules"), null, 2);
  foundry.utils.saveDataToFile(text, "application/json", "unslotted-stored-rules.json");
}

/** The choice of ruleset is stored apart, and stays if it is valid. */
export async function resetStored(): Promise<void> {
  const action = phrase("editor.damaged.reset");
  if (!(await confirm(action, [phrase("editor.damaged.confirm")], action))) return;
  const chosen = game.settings.get(MODULE, "ruleset");
  const ruleset = RULESET_CHOICES.includes(chosen) ? chosen : defaultRuleset(runtime.system.edition);
  await saveHouseRules({ ruleset, classes: {}, options: {} });
}
