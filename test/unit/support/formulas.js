import { fillNames, parseFormula, rangeOfFormula, rollFormula } from "../../../src/core/model/formula";

const fill = (formula, data, missing) =>
  fillNames(formula, data).replace(/@([\w.-]+)/g, (whole, path) => {
    return path.split(".").reduce((value, key) => value?.[key], data) ?? missing ?? whole;
  });

/** Whole formulas for `memoryTable`, through the core's own reader. */
export const formulas = {
  range: (formula, data, lenient) => rangeOfFormula(fill(formula, data, lenient ? 0 : undefined)),
  roll(formula, data, nextFace) {
    const filled = fill(formula, data, 0);
    return { formula: filled, ...rollFormula(parseFormula(filled), nextFace) };
  },
};
