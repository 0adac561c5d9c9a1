/** What the GM sets about where the party is: the scene's own rules, and the magical tide. */
import { commonOptions } from "../../core/model/common-options";
import { COMMON, fileOptions, resolveOptions } from "../../core/model/house-rules";
import { tryRead } from "../../core/model/stored";
import { RULESETS } from "../../core/rulesets";
import { t } from "../../foundry/i18n";
import { placesOn } from "../../foundry/places";
import { runtime } from "../../foundry/runtime";
import { saveHouseRules } from "../../foundry/saving";
import { houseRules } from "../../foundry/settings";
import { formInput } from "../../ui/form-group";

export const currentScene = (): Scene | undefined => game.scenes.viewed ?? game.scenes.active;

export function placesView() {
  const scene = currentScene();
  const rules = tryRead(houseRules)?.customRules?.filter(({ place }) => place) ?? [];
  if (!scene || rules.length === 0) return undefined;
  const on = placesOn(scene);
  return { scene: scene.name, rules: rules.map(({ name }) => ({ name, on: on.includes(name) })) };
}

export function tideInput(): string | undefined {
  const options = tryRead(houseRules)?.options;
  const { field } = commonOptions.tide;
  if (!options || field.kind !== "number") return undefined;
  const value = resolveOptions(undefined, runtime.system.edition, options).tide;
  return formInput({ name: "tide", field, value, required: true, ariaLabel: t("option.tide.label") });
}

export async function saveTide(tide: number): Promise<void> {
  const rules = houseRules();
  await saveHouseRules({ ...rules, options: fileOptions(rules.options, { tide: tide || null }, RULESETS, COMMON) });
}
