import { range } from "../../core/model/tables";
import type { Comparison, LevelFigures } from "./model/figures";

/** The geometry of templates/lab-chart.hbs. It touches nothing of Foundry's, since the docs' charts use it too. */

export interface Frame {
  width: number;
  height: number;
  /** The caster levels that get a label. */
  labelEvery: number;
}

/** Stands where a spell level would, for the whole day. */
export const WHOLE_DAY = 0;

const MARGIN = { left: 34, right: 4, top: 10, bottom: 20 };
const MOST_GRID_LINES = 5;

export const comparisonFor = (level: LevelFigures, spellLevel: number): Comparison | undefined =>
  spellLevel === WHOLE_DAY ? level.wholeDay : level.spells[spellLevel - 1];

/** The least round step that covers `most` with few enough lines. */
function gridStep(most: number): number {
  const unit = 10 ** Math.max(0, Math.floor(Math.log10(most / MOST_GRID_LINES)));
  return unit * ([1, 2, 5].find((times) => unit * times * MOST_GRID_LINES >= most) ?? 10);
}

const tidy = (position: number): number => Number(position.toFixed(1));

export function chartOf(levels: LevelFigures[], spellLevel: number, { width, height, labelEvery }: Frame) {
  const shown = levels.flatMap((level) => {
    const amounts = comparisonFor(level, spellLevel);
    return amounts ? [{ ...amounts, casterLevel: level.casterLevel }] : [];
  });
  const most = Math.max(1, ...shown.flatMap(({ best, slots }) => [best, slots]).filter(Number.isFinite));
  const step = gridStep(most);
  const lines = Math.ceil(most / step - 1e-9);
  const [floor, right] = [height - MARGIN.bottom, width - MARGIN.right];
  const column = (right - MARGIN.left) / levels.length;

  const x = (casterLevel: number, shift = 0) => tidy(MARGIN.left + (casterLevel - 0.5 + shift) * column);
  const y = (amount: number) => tidy(floor - Math.min(1, amount / (lines * step)) * (floor - MARGIN.top));
  const trace = (luck: keyof Comparison) => shown.map((each) => `${x(each.casterLevel)},${y(each[luck])}`);
  const varies = shown.some(({ worst, best }) => worst !== best);

  return {
    left: MARGIN.left,
    labelsLeft: MARGIN.left - 6,
    right,
    floor,
    labelsBelow: floor + 15,
    column: tidy(column),
    barWidth: tidy(column * 0.6),
    radius: tidy(Math.min(3.5, column / 5)),
    grid: range(0, lines).map((line) => ({ y: y(line * step), label: line * step })),
    columns: levels.map(({ casterLevel }) => ({
      casterLevel,
      x: x(casterLevel),
      from: x(casterLevel, -0.5),
      labelled: casterLevel === 1 || casterLevel % labelEvery === 0,
    })),
    bars: shown.map(({ casterLevel, slots }) => ({
      x: x(casterLevel, -0.3),
      y: y(slots),
      tall: tidy(floor - y(slots)),
    })),
    band: varies ? [...trace("best"), ...trace("worst").toReversed()].join(" ") : "",
    line: trace("average").join(" "),
    dots: shown.map(({ casterLevel, average }) => ({
      x: x(casterLevel),
      y: y(average),
      endless: average === Infinity,
    })),
  };
}
