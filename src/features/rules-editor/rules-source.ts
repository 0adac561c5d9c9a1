import type { HouseRules, Overrides } from "../../core/model/house-rules";
import { runtime } from "../../foundry/runtime";
import { saveHouseRules, saveProfile } from "../../foundry/saving";
import { houseRules, profileOf } from "../../foundry/settings";
import { overridesBetween } from "./options";

/** Whose rules are being edited: the world's, or one actor's. Reading throws `InvalidData`. */
export interface RulesSource {
  /** Missing for the world. */
  actor?: Actor;
  stored(): HouseRules;
  save(draft: HouseRules): Promise<unknown>;
  /** The layers of options that the draft's own override. */
  above(): Overrides[];
  /** A draft as rules for a whole world, which is what the lab takes and gives back. */
  toWorld(draft: HouseRules): HouseRules;
  fromWorld(rules: HouseRules): HouseRules;
}

export const worldSource: RulesSource = {
  stored: () => houseRules(),
  save: (draft) => saveHouseRules(draft),
  above: () => [],
  toWorld: (draft) => draft,
  fromWorld: (rules) => rules,
};

/** An actor overrides single options, and inherits the rest from its class and the world. */
export function actorSource(actor: Actor): RulesSource {
  const { casters, system } = runtime;
  const withOptions = (options: Overrides): HouseRules => {
    const ruleset = casters.casterOf(actor)?.ruleset.id ?? houseRules().ruleset;
    return { ruleset, classes: {}, options };
  };
  const above = () => {
    const { options, classOptions = {} } = houseRules();
    const [main] = casters.casterOf(actor)?.ctx.caster.classes ?? [];
    return [options, (main && classOptions[main.id]) ?? {}];
  };
  return {
    actor,
    above,
    stored: () => withOptions(profileOf(actor).options),
    save: ({ options }) => saveProfile(actor, { options }),
    toWorld: (draft) => ({
      ...draft,
      options: overridesBetween([], [...above(), draft.options], system.edition),
      customRules: houseRules().customRules,
    }),
    fromWorld: ({ options }) => withOptions(overridesBetween(above(), [options], system.edition)),
  };
}
