import type { HouseRules } from "../../core/model/house-rules";
import { runtime } from "../../foundry/runtime";
import { saveHouseRules, saveProfile } from "../../foundry/saving";
import { houseRules, profileOf } from "../../foundry/settings";
import { classControl, classesInWorld, optionControls, rulesetControl, SECTIONS, type Control } from "./controls";

/** Whose rules are being edited. Reading throws `InvalidData`. */
export interface RulesSource {
  stored(): HouseRules;
  save(draft: HouseRules): Promise<unknown>;
  controls(draft: HouseRules): Control[];
  /** The rules that would be played by. */
  inForce(draft: HouseRules): HouseRules;
}

export const worldScope: RulesSource = {
  stored: () => houseRules(),
  save: (draft) => saveHouseRules(draft),
  controls({ classes }) {
    const names = [...new Set([...classesInWorld(), ...Object.keys(classes)])].sort();
    return [rulesetControl(), ...names.map(classControl), ...optionControls({})];
  },
  inForce: (draft) => draft,
};

/** An actor overrides single options, and inherits the rest from the world. */
export const actorScope = (actor: Actor): RulesSource => ({
  stored() {
    const snapshot = runtime.casters.read(actor);
    const { ruleset } = houseRules();
    return {
      ruleset: snapshot.status === "caster" ? snapshot.ruleset.id : ruleset,
      classes: {},
      options: profileOf(actor).options,
    };
  },
  save: ({ options }) => saveProfile(actor, { options }),
  controls: () => optionControls(houseRules().options),
  inForce(draft) {
    const world = houseRules().options;
    const layered = Object.keys(SECTIONS).map((id) => [id, { ...world[id], ...draft.options[id] }] as const);
    return { ...draft, options: Object.fromEntries(layered) };
  },
});
