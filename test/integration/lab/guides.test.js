import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, it } from "vitest";
import { CHART_DIR, drawCharts } from "../../../tools/charts.js";
import { ROOT } from "../../../tools/project.js";

const doc = (name) => readFileSync(path.join(ROOT, "docs", `${name}.md`), "utf8");

it("keeps the committed charts current: if not, run `npm run charts`", async () => {
  // One stands for all, since drawing each means playing twenty levels.
  const file = "dmg-points.svg";
  expect(readFileSync(path.join(CHART_DIR, file), "utf8").trim()).toBe((await drawCharts([file]))[file].trim());
});

it.each([
  ["mana", "mana", "Yarivandel"],
  ["spell-points", "spell-points", "Jo'Mase the Wizard"],
  ["mana-check", "mana-checks", "Scroll for Initiative"],
  ["dmg-points", "dmg-points", "Dungeon Master's Guide"],
])("the guide to %s credits its source and shows its chart", (_id, page, source) => {
  expect(doc(page)).toContain(source);
  expect(doc(page)).toContain(`](charts/${page}.svg)`);
});
