import { compact, percent } from "../../core/model/phrase";
import { formatNumber, localize, t } from "../../foundry/i18n";
import { chartOf, LINE_STYLES, type Series } from "./chart";
import { CASTER_LEVELS, type LevelDetails, type SpellLevelFigures } from "./model/figures";
import { levelNotes, overallNotes, rounded } from "./model/notes";
import { SAMPLED_DAYS, type DayFigures } from "./model/play-day";
import type { Measure } from "./model/play-step";
import type { LabRun, Line } from "./run";

const FRAME = { width: 520, height: 170 };

/** Shown as the share of days on which they happen. */
const CHANCES: Measure[] = ["ranDry", "down"];
const ALWAYS_SHOWN: Measure[] = ["spellLevels", "casts", "ranDry"];
/** Shown only under rules that bring them. */
const HARMS: Measure[] = ["lost", "damage", "exhaustion", "down"];

/** Rounding must not pass off a likely thing as a certain one. */
function chanceText(chance: number): string {
  const shown = percent(chance);
  const isCertain = Math.abs(chance - Math.round(chance)) < 1e-9;
  if (isCertain || shown % 100 !== 0) return t("lab.percent", { percent: shown });
  return shown === 0 ? `<${t("lab.percent", { percent: 1 })}` : `>${t("lab.percent", { percent: 99 })}`;
}

function cellOf(day: DayFigures | undefined, measure: Measure): { text: string; error?: string } {
  if (!day) return { text: "…" };
  const [amount, error = 0] = [day.mean[measure], day.error?.[measure]];
  const isChance = CHANCES.includes(measure);
  const shownError = isChance ? percent(error) : rounded(error);
  return {
    text: isChance ? chanceText(amount) : formatNumber(rounded(amount)),
    error: shownError > 0 ? `±${formatNumber(shownError)}` : undefined,
  };
}

/** Each line beside slots, at one caster level. It is the chart's key too. */
function comparisonTable({ lines, slots }: LabRun, casterLevel: number) {
  const happens = (measure: Measure) => lines.some(({ days }) => (days.get(casterLevel)?.mean[measure] ?? 0) > 0);
  const measures = [...ALWAYS_SHOWN, ...HARMS.filter(happens)];
  return {
    head: measures.map((measure) => t(`lab.measure.${measure}`)),
    rows: [...lines, slots].map((line, index) => ({
      label: line.label,
      style: line === slots ? undefined : LINE_STYLES[index],
      cells: measures.map((measure) => cellOf(line.days.get(casterLevel), measure)),
    })),
  };
}

/** A column is drawn only if some spell level has something to put in it. */
const SPELL_COLUMNS: Record<string, (figures: SpellLevelFigures) => ReturnType<typeof cellOf> | undefined> = {
  cost: ({ cost }) => (cost === undefined ? undefined : { text: formatNumber(cost) }),
  chance: ({ chance }) => (chance === undefined ? undefined : { text: chanceText(chance) }),
  casts: ({ day }) => cellOf(day, "casts"),
  slots: ({ slots }) => ({ text: formatNumber(rounded(slots)) }),
};

function spellTable({ spellLevels, pool }: LevelDetails) {
  const columns = Object.entries(SPELL_COLUMNS).filter(([, cell]) => spellLevels.some(cell));
  return {
    pool: pool === undefined ? undefined : t("lab.pool", { pool }),
    head: columns.map(([name]) => t(`lab.column.${name}`)),
    rows: spellLevels.map((figures) => ({
      label: figures.spellLevel,
      cells: columns.map(([, cell]) => cell(figures)),
    })),
  };
}

const seriesOf = ({ days }: Line): Series =>
  CASTER_LEVELS.map((level) => days.get(level)).map(
    (day) => day && { amount: day.mean.spellLevels, error: day.error?.spellLevels },
  );

function notesOf({ lines: [first], slots, details }: LabRun, casterLevel: number): string[] {
  const comparisons = CASTER_LEVELS.flatMap((level) => {
    const [rules, onSlots] = [first.days.get(level), slots.days.get(level)];
    return rules && onSlots ? [{ casterLevel: level, rules, slots: onSlots }] : [];
  });
  const [day, level] = [first.days.get(casterLevel), details.get(casterLevel)];
  return compact([
    ...(comparisons.length === CASTER_LEVELS.length ? overallNotes(comparisons) : []),
    ...(day && level ? levelNotes(day, level) : []),
  ]).map(localize);
}

export function resultsView(run: LabRun, casterLevel: number) {
  const details = run.details.get(casterLevel);
  if (details?.problem) return { problem: localize(details.problem) };
  const isSampled = run.lines.some(({ days }) => [...days.values()].some(({ error }) => error));
  return {
    busy: !run.isComplete || !details,
    chart: chartOf(seriesOf(run.slots), run.lines.map(seriesOf), FRAME),
    comparison: comparisonTable(run, casterLevel),
    notes: notesOf(run, casterLevel),
    spells: details && spellTable(details),
    accuracy: isSampled ? t("lab.sampled", { days: SAMPLED_DAYS }) : t("lab.exact"),
  };
}
