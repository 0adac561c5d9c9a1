import { expect, it } from "vitest";
import { openTable } from "../node.js";

const join = async () => (await openTable({ module: false })).join("gm");

it.each([
  ["2d20kh + 3", [4, 15], 18],
  ["2d20kl + @bonus", [4, 15], 6],
  ["10 - 2 * 3 + -1", [], 3],
  ["floor((1d6 + 1) / 2)[fire]", [6], 3],
  ["(min(5, ceil(@bonus / 2)) + 1)d4", [1, 4], 5],
  ["@missing + 1", [], 1],
])("%s with the faces %j is %i, also after a trip through JSON", async (formula, faces, total) => {
  const client = await join();
  const { Roll } = client.globals;
  await client.dice(...faces);
  const roll = await new Roll(formula, { bonus: 2 }).evaluate();
  const copy = Roll.fromJSON(JSON.stringify(roll));
  expect([roll.total, copy.total, await client.diceLeft()]).toEqual([total, total, 0]);
  expect(copy.dice.flatMap((die) => die.results.map(({ result }) => result))).toEqual(faces);
});

it("tells good formulas from bad, and will not roll dice synchronously", async () => {
  const { Roll } = (await join()).globals;
  expect(["1d6 + @a.b", "2 +", "two", "(1", "nope(1)"].map((formula) => Roll.validate(formula))).toEqual([
    true,
    false,
    false,
    false,
    false,
  ]);
  expect(() => new Roll("1d6").evaluateSync()).toThrow("synchronously");
  expect(() => Roll.safeEval("1d6")).toThrow();
});
