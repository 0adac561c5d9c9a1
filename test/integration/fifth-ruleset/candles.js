import * as v from "valibot";
import { baseParameters } from "../../../src/core/model/spell";
import { phrase, refuse } from "../../../src/core/model/phrase";
import { number } from "../../../src/core/model/option";
import { fixedOutcome } from "../../../src/core/model/ruleset";
import { wholeNumber } from "../../../src/core/model/stored";

const left = ({ options, state }) => options.candles - state.burnt;

/** A ruleset for tests alone: any spell burns one candle, or two if it is cast brightly. */
export const candles = {
  id: "candles",
  options: { candles: number(3, 1, 99) },
  stateFields: { burnt: v.optional(wholeNumber, 0) },
  changeFields: { burn: v.optional(wholeNumber), buy: v.optional(v.literal(true)) },

  covers: () => true,
  pays: (_ctx, _spell, level) => level > 0,
  apply: ({ burnt }, { burn = 0, buy, rest }) => ({ burnt: buy || rest === "long" ? 0 : burnt + burn }),
  choices: () => [{ kind: "toggle", name: "bright" }],

  quote(ctx, spell, { level, bright }) {
    const cost = bright ? 2 : 1;
    const preview = { cost, tag: phrase("candles.tag", { cost }) };
    if (cost > left(ctx)) return { ...preview, ...refuse("dark") };
    const result = { ...baseParameters(ctx, spell, level), cost, goesOff: true };
    return {
      ...preview,
      resolve: () => ({ change: { burn: cost }, lines: [phrase("candles.burnt", { cost })], result }),
    };
  },

  actions: { buy: { buttons: () => [{ label: phrase("kind.buy") }], plan: () => fixedOutcome({ buy: true }) } },
  summary: (ctx) => ({ pools: [{ id: "general", name: "candles", value: left(ctx), max: ctx.options.candles }] }),
  describe: ({ burn }) => (burn ? [phrase("candles.burnt", { cost: burn })] : []),
};
