import { USUAL_DAY } from "../../src/features/lab/model/day";
import { imaginaryCaster } from "../../src/features/lab/model/sample-caster";
import { PRESETS, rulesOf } from "../../src/features/presets";

/** An experiment for the lab, on a preset or on a ruleset with its `options` and `customRules`. */
export function experiment({ preset, ruleset, options, customRules, day, classId = "wizard", score = 16, ...rest }) {
  const edition = rest.edition ?? "5e";
  const rules = preset
    ? rulesOf(
        PRESETS.find(({ id }) => id === preset),
        edition,
      )
    : { ruleset, classes: {}, options: { [ruleset]: options }, customRules };
  const caster = imaginaryCaster(edition, classId, score);
  return { rules, edition, caster, day: { ...USUAL_DAY, ...day }, daring: "lastResort", spellsPerLevel: 3, ...rest };
}

/** One fight with no rest, long enough for a caster of low level to run dry. */
export const oneFight = (rounds = 20) => ({ fights: 1, rounds, shortRests: 0, travelHours: 0 });
