import * as v from "valibot";
import { plainEffect } from "../../../src/core/model/quote";
import { fact, note, refuse } from "../../../src/core/model/phrase";
import { number } from "../../../src/core/model/option";
import { settled } from "../../../src/core/model/ruleset";
import { count } from "../../../src/core/model/stored";

const left = ({ options, state }) => options.candles - state.burnt;

/** A ruleset for tests alone: any spell burns one candle, or two if it is cast brightly. */
export const candles = {
  id: "candles",
  options: { candles: number(3, 1, 99) },
  stateFields: { burnt: v.optional(count, 0) },
  changeFields: { burn: v.optional(count), buy: v.optional(v.literal(true)) },

  covers: () => true,
  pays: (_scene, _spell, level) => level > 0,
  apply: ({ burnt }, { burn = 0, buy, rest }) => ({ burnt: buy || rest === "long" ? 0 : burnt + burn }),
  choices: () => [{ kind: "toggle", name: "bright" }],

  quote(scene, spell, { level, bright }) {
    const cost = bright ? 2 : 1;
    const preview = { cost, tag: note("candles.tag", { cost }), facts: [fact("cost", cost)] };
    if (cost > left(scene)) return { ...preview, ...refuse("dark") };
    const result = { ...plainEffect(scene, spell, level), cost, goesOff: true };
    return {
      ...preview,
      resolve: () => ({ change: { burn: cost }, lines: [note("candles.burnt", { cost })], result }),
    };
  },

  actions: { buy: { offers: () => [{ label: note("kind.buy") }], plan: () => settled({ buy: true }) } },
  summary: (scene) => ({ pools: [{ id: "general", name: "candles", value: left(scene), max: scene.options.candles }] }),
  describe: ({ burn }) => (burn ? [note("candles.burnt", { cost: burn })] : []),
};
