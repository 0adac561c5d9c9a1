/** Draws docs/charts from the balance lab's own figures. */
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import Handlebars from "handlebars";
import { runnerImport } from "vite";
import { isMain, ROOT } from "./project.js";

export const CHART_DIR = path.join(ROOT, "docs", "charts");

const ADND_WIZARD = "an AD&D wizard with Intelligence 16";
const FULL_CASTER = "a fifth-edition wizard";

const CHARTS = [
  { file: "mana", name: "Mana", id: "mana", edition: "adnd", who: ADND_WIZARD },
  { file: "spell-points", name: "Jo'Mase's Points", id: "spell-points", edition: "adnd", who: ADND_WIZARD },
  { file: "mana-checks", name: "Mana Checks (bands)", id: "mana-check", edition: "5e", who: FULL_CASTER },
  {
    file: "mana-checks-die",
    name: "Mana Checks (die)",
    id: "mana-check",
    edition: "5e",
    who: FULL_CASTER,
    options: { style: "die" },
  },
  { file: "dmg-points", name: "DMG Points", id: "dmg-points", edition: "5e", who: FULL_CASTER },
];

const FRAME = { width: 720, height: 190 };

const PAGE = `
<svg xmlns="http://www.w3.org/2000/svg" width="760" height="280" viewBox="0 0 760 280" role="img" color="#222"
  fill="#222" font-family="Helvetica, Arial, sans-serif" font-size="13">
  <title>{{name}} beside spell slots, for {{who}}</title>
  <rect width="760" height="280" rx="8" fill="#fdfcf9"/>
  <text x="20" y="30" font-size="17" font-weight="bold">{{name}} (line) beside slots (bars), for {{who}}</text>
  <text x="20" y="54">Spell levels cast in {{day.fights}} fights of {{day.rounds}} rounds, with {{day.shortRests}} short rests and
    {{day.travelHours}} hours of travel, by caster level</text>
  <g transform="translate(20 74)">{{> chart chart}}</g>
</svg>`;

async function loadLab() {
  const files = ["model/figures", "model/day", "model/sample-caster", "chart"];
  const lab = {};
  for (const file of files) {
    Object.assign(lab, (await runnerImport(path.join(ROOT, "src/features/lab", `${file}.ts`))).module);
  }
  return lab;
}

async function draw(lab, { name, id, edition, who, options }) {
  const experiment = {
    rules: { ruleset: id, classes: {}, options: { [id]: options } },
    edition,
    caster: lab.imaginaryCaster(edition, "wizard", 16),
    day: lab.USUAL_DAY,
    daring: "never",
    spellsPerLevel: 1,
  };
  async function seriesOf(experiment) {
    const series = [];
    for (const level of lab.CASTER_LEVELS) {
      const { mean, error } = await lab.wholeDay(experiment, level);
      series.push({ amount: mean.spellLevels, error: error?.spellLevels });
    }
    return series;
  }
  const chart = lab.chartOf(await seriesOf(lab.onSlots(experiment)), [await seriesOf(experiment)], FRAME);
  const partials = { chart: readFileSync(path.join(ROOT, "templates/lab-chart.hbs"), "utf8") };
  const svg = Handlebars.compile(PAGE)({ name, who, chart, day: lab.USUAL_DAY }, { partials });
  return `${svg.replace(/>\s+</g, "><").replace(/\s+/g, " ").trim()}\n`;
}

/** The text of each chart, by file name. */
export async function drawCharts(only) {
  const lab = await loadLab();
  const charts = {};
  for (const chart of CHARTS) {
    const file = `${chart.file}.svg`;
    if (!only || only.includes(file)) charts[file] = await draw(lab, chart);
  }
  return charts;
}

if (isMain(import.meta.url)) {
  mkdirSync(CHART_DIR, { recursive: true });
  for (const [file, svg] of Object.entries(await drawCharts())) writeFileSync(path.join(CHART_DIR, file), svg);
}
