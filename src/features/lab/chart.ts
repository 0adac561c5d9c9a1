import { range } from "../../core/model/tables";
import { CASTER_LEVELS } from "./model/figures";

/** The geometry of templates/lab-chart.hbs. It touches nothing of Foundry's, since the docs' charts use it too. */

export interface Frame {
  width: number;
  height: number;
}

/** One amount for each caster level, from 1. Those that are still being worked out are missing. */
export type Series = ({ amount: number; error?: number } | undefined)[];

/** Lines differ in their dashes as well as their colour. Each colour is legible on both themes. */
export const LINE_STYLES = [
  { colour: "#d1603d", dashes: "none" },
  { colour: "#3d8fd1", dashes: "7 4" },
  { colour: "#3f9e6b", dashes: "2 4" },
];

const MARGIN = { left: 30, right: 4, top: 8, bottom: 20 };
const MOST_GRID_LINES = 5;

/** The least round step that covers `most` with few enough lines. */
function gridStep(most: number): number {
  const unit = 10 ** Math.max(0, Math.floor(Math.log10(most / MOST_GRID_LINES)));
  return unit * ([1, 2, 5].find((times) => unit * times * MOST_GRID_LINES >= most) ?? 10);
}

const tidy = (position: number): number => Number(position.toFixed(1));

const pointsOf = (series: Series) =>
  series.flatMap((point, index) =>
    point ? [{ amount: point.amount, error: point.error ?? 0, casterLevel: index + 1 }] : [],
  );

/** Slots are drawn as bars, and each set of rules as a line. */
export function chartOf(slots: Series, lines: Series[], { width, height }: Frame) {
  const most = Math.max(1, ...[slots, ...lines].flatMap(pointsOf).map(({ amount, error }) => amount + error));
  const step = gridStep(most);
  const steps = Math.ceil(most / step - 1e-9);
  const [floor, right] = [height - MARGIN.bottom, width - MARGIN.right];
  const column = (right - MARGIN.left) / CASTER_LEVELS.length;
  const x = (casterLevel: number, shift = 0) => tidy(MARGIN.left + (casterLevel - 0.5 + shift) * column);
  const y = (amount: number) => tidy(floor - (amount / (steps * step)) * (floor - MARGIN.top));

  function lineOf(series: Series, index: number) {
    const points = pointsOf(series);
    const trace = (errors: number) =>
      points.map((each) => `${x(each.casterLevel)},${y(each.amount + errors * each.error)}`);
    return {
      ...LINE_STYLES[index],
      points: trace(0).join(" "),
      band: points.some(({ error }) => error > 0) ? [...trace(1), ...trace(-1).toReversed()].join(" ") : "",
      dots: points.map(({ casterLevel, amount }) => ({ x: x(casterLevel), y: y(amount) })),
    };
  }

  return {
    width,
    height,
    left: MARGIN.left,
    labelsLeft: MARGIN.left - 6,
    right,
    labelsBelow: floor + 15,
    column: tidy(column),
    barWidth: tidy(column * 0.6),
    grid: range(0, steps).map((line) => ({ y: y(line * step), label: line * step })),
    columns: CASTER_LEVELS.map((casterLevel) => ({ casterLevel, x: x(casterLevel), from: x(casterLevel, -0.5) })),
    bars: pointsOf(slots).map(({ casterLevel, amount }) => ({
      x: x(casterLevel, -0.3),
      y: y(amount),
      tall: tidy(floor - y(amount)),
    })),
    lines: lines.map(lineOf),
  };
}
