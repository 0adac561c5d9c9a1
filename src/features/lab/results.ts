import { compact } from "../../core/model/phrase";
import { localize, t } from "../../foundry/i18n";
import { chartOf, comparisonFor, WHOLE_DAY } from "./chart";
import type { Figures, LevelFigures } from "./model/figures";
import { findingsOf } from "./model/warnings";
import { amountText, rangeText, tablesOf } from "./tables";

/** The part of the figures that the GM is looking at. */
export interface Focus {
  spellLevel: number;
  casterLevel: number;
}

const FRAME = { width: 700, height: 230, labelEvery: 1 };

export const viewName = (spellLevel: number): string =>
  spellLevel === WHOLE_DAY ? t("lab.view.wholeDay") : t("lab.view.spellLevel", { spellLevel });

/** The chart's chosen column in a sentence. */
function readoutOf(level: LevelFigures, focus: Focus): string {
  const amounts = comparisonFor(level, focus.spellLevel);
  if (!amounts) return t("lab.readout.unreached", { ...focus });
  const [average, range] = [amountText(amounts.average), rangeText(amounts)];
  const amount = range ? t("lab.readout.range", { average, range }) : average;
  const key = focus.spellLevel === WHOLE_DAY ? "lab.readout.wholeDay" : "lab.readout.casts";
  return t(key, { ...focus, amount, slots: amounts.slots });
}

export function resultsView({ levels, problem, guessed }: Figures, rulesetName: string, focus: Focus) {
  const chosen = levels.find(({ casterLevel }) => casterLevel === focus.casterLevel);
  if (!chosen) return { problem: localize(problem ?? ""), readout: "" };
  const { spellLevel } = focus;
  const chart = chartOf(levels, spellLevel, FRAME);
  const findings = findingsOf(levels).map((finding) => localize(finding));
  return {
    title: spellLevel === WHOLE_DAY ? t("lab.chart.wholeDay") : t("lab.chart.casts", { spellLevel }),
    frame: FRAME,
    chart,
    key: compact([
      { line: true, label: rulesetName },
      chart.band && { band: true, label: t("lab.key.range") },
      chart.dots.some(({ endless }) => endless) && { endless: true, label: t("lab.key.endless") },
      { bar: true, label: t("lab.column.slots") },
    ]),
    readout: readoutOf(chosen, focus),
    findings: compact([
      guessed && t("lab.guessed", { formula: guessed }),
      ...findings,
      findings.length === 0 && t("lab.nothingFound"),
    ]),
    tables: tablesOf(levels, chosen),
  };
}
