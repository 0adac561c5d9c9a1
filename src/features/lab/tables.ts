import { compact, percent } from "../../core/model/phrase";
import { range } from "../../core/model/tables";
import { t } from "../../foundry/i18n";
import type { ByLuck, Comparison, LevelFigures, SpellFigures } from "./model/figures";
import { rounded } from "./model/warnings";

interface Cell {
  text: string;
  aside?: string;
  below?: string;
  /** How much of the cell is filled, as a bar. */
  share?: string;
}

export interface TableView {
  id: string;
  title: string;
  hint: string;
  head: (string | number)[];
  rows: { label: number; chosen?: boolean; cells: Cell[] }[];
}

/** The counts of casts that get a column in the spread. */
const SPREAD_COLUMNS = [...range(1, 8), 10, 15, 20];

export const amountText = (amount: number): string => (amount === Infinity ? "∞" : String(rounded(amount)));

export const rangeText = ({ worst, best }: ByLuck): string | undefined =>
  worst === best ? undefined : `${amountText(worst)}–${amountText(best)}`;

/** Rounding must not pass off a likely thing as a certain one. */
function chanceText(chance: number): string {
  const [shown, certain] = [percent(chance), Math.abs(chance - Math.round(chance)) < 1e-12];
  if (certain || shown % 100 !== 0) return `${shown}%`;
  return shown === 0 ? "<1%" : ">99%";
}

const luckCell = (amounts: ByLuck): Cell => ({ text: amountText(amounts.average), below: rangeText(amounts) });

const comparisonCell = (amounts: Comparison | undefined): Cell =>
  amounts ? { ...luckCell(amounts), aside: `(${amounts.slots})` } : { text: "" };

/** A column is drawn only if some spell level has something to put in it. */
const DETAILS: Record<string, (spell: SpellFigures) => string | undefined> = {
  cost: ({ cost }) => cost?.toString(),
  chance: ({ chance }) => (chance === undefined ? undefined : chanceText(chance)),
  casts: ({ average }) => amountText(average),
  range: rangeText,
  slots: ({ slots }) => String(slots),
  beforeMortal: ({ beforeMortal }) => (beforeMortal === Infinity ? t("lab.neverMortal") : beforeMortal?.toString()),
};

function detailTable({ casterLevel, spells, pool }: LevelFigures): TableView {
  const columns = Object.entries(DETAILS).filter(([, textOf]) => spells.some((spell) => textOf(spell) !== undefined));
  const hints = [
    pool && t(rangeText(pool) ? "lab.detail.rolledPool" : "lab.detail.pool", { ...pool }),
    t("lab.detail.hint"),
    spells.some(({ beforeMortal }) => beforeMortal !== undefined) && t("lab.detail.fatigue"),
  ];
  return {
    id: "detail",
    title: t("lab.detail.title", { casterLevel }),
    hint: compact(hints).join(" "),
    head: [t("lab.spellLevel"), ...columns.map(([name]) => t(`lab.column.${name}`))],
    rows: spells.map((spell) => ({
      label: spell.spellLevel,
      cells: columns.map(([, textOf]) => ({ text: textOf(spell) ?? "" })),
    })),
  };
}

function spreadTable({ casterLevel, spells }: LevelFigures): TableView {
  const cell = (chance = 0): Cell => ({ text: chanceText(chance), share: `${percent(chance)}%` });
  return {
    id: "spread",
    title: t("lab.spread.title", { casterLevel }),
    hint: t("lab.spread.hint"),
    head: [t("lab.spellLevel"), ...SPREAD_COLUMNS],
    rows: spells.flatMap(({ spellLevel, dry }) =>
      dry ? [{ label: spellLevel, cells: SPREAD_COLUMNS.map((casts) => cell(dry[casts])) }] : [],
    ),
  };
}

function allLevelsTable(levels: LevelFigures[], chosen: LevelFigures): TableView {
  const spellLevels = range(1, Math.max(...levels.map(({ spells }) => spells.length)));
  return {
    id: "levels",
    title: t("lab.levels.title"),
    hint: t(levels.some(({ wholeDay }) => rangeText(wholeDay)) ? "lab.levels.rolledHint" : "lab.levels.hint"),
    head: compact([t("lab.casterLevel"), chosen.pool && t("lab.column.pool"), ...spellLevels, t("lab.column.day")]),
    rows: levels.map((level) => ({
      label: level.casterLevel,
      chosen: level === chosen,
      cells: compact([
        level.pool && luckCell(level.pool),
        ...spellLevels.map((spellLevel) => comparisonCell(level.spells[spellLevel - 1])),
        comparisonCell(level.wholeDay),
      ]),
    })),
  };
}

export const tablesOf = (levels: LevelFigures[], chosen: LevelFigures): TableView[] =>
  [detailTable(chosen), spreadTable(chosen), allLevelsTable(levels, chosen)].filter(({ rows }) => rows.length > 0);
