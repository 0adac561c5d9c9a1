/** The lab's figures beside days played through the built module. */
import { mean, sumBy } from "es-toolkit";
import { expect, it } from "vitest";
import { wholeDay } from "../../../src/features/lab/model/figures";
import { stepsOf } from "../../../src/features/lab/model/day";
import { experiment } from "../../support/lab.js";
import { setUpCaster } from "../../support/node.js";

const LEVEL = 5;

/** Gives a function that plays the experiment's day as the lab's caster would, and adds up the spell levels. */
async function dayPlayer({ rules, edition, day }) {
  const { gm } = await setUpCaster({
    system: edition === "5e" ? "dnd5e" : "plain",
    ruleset: rules.ruleset,
    options: rules.options[rules.ruleset],
    rules: rules.customRules && { customRules: rules.customRules },
    caster: { class: "wizard", level: LEVEL, int: 16, hp: 30 },
    rolls: rules.ruleset === "mana" ? { 2: 5, 3: 5, 4: 5, 5: 5 } : undefined,
    spells: [1, 2, 3],
    seed: 2024,
  });

  async function castHighest() {
    const level = [3, 2, 1].find((each) => !gm.quote(`Spell ${each}`).refused);
    return level && (await gm.cast(`Spell ${level}`)).goesOff ? level : 0;
  }

  return async () => {
    let spellLevels = 0;
    for (const { kind, seconds } of stepsOf(day)) {
      if (kind === "round") spellLevels += await castHighest();
      if (kind === "shortRest") await gm.rest("short");
      if (kind === "travel") await gm.passTime(seconds / 3600, "walking");
    }
    await gm.rest("long");
    return spellLevels;
  };
}

it.each([
  { ruleset: "mana", edition: "adnd", options: { fatigue: false }, day: { travelHours: 3 } },
  { ruleset: "dmg-points", options: { maxFormula: "9", shortRest: "@max" } },
  { ruleset: "dmg-points", edition: "adnd", options: { hourly: { walking: "2" } }, day: { travelHours: 6 } },
])("agrees exactly where no dice are rolled: $ruleset $options", async (given) => {
  const playDay = await dayPlayer(experiment(given));
  expect(await playDay()).toBe((await wholeDay(experiment(given), LEVEL)).mean.spellLevels);
});

it.each([{ ruleset: "mana-check" }, { preset: "roll-to-cast", edition: "adnd" }])(
  "agrees over 40 days of dice: %o",
  async (given) => {
    const played = experiment({
      ...given,
      spellsPerLevel: 1,
      day: { fights: 2, rounds: 3, shortRests: 1, travelHours: 0 },
    });
    const playDay = await dayPlayer(played);
    const days = [];
    while (days.length < 40) days.push(await playDay());
    const variance = sumBy(days, (each) => (each - mean(days)) ** 2) / (days.length - 1);
    const miss = Math.abs(mean(days) - (await wholeDay(played, LEVEL)).mean.spellLevels);
    // An honest sample misses by more than three standard errors once in 370 seeds.
    expect(miss).toBeLessThan(3 * Math.sqrt(variance / days.length));
  },
);
