/** Draws docs/charts from the balance lab's own figures. */
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import Handlebars from "handlebars";
import { runnerImport } from "vite";
import { isMain, ROOT } from "./project.js";

export const CHART_DIR = path.join(ROOT, "docs", "charts");

const ADND_WIZARD = "an AD&D wizard with Intelligence 16";
const FULL_CASTER = "a fifth-edition full caster";

const CHARTS = [
  { file: "mana", name: "Mana", id: "mana", edition: "adnd", who: ADND_WIZARD },
  { file: "spell-points", name: "Spell Points", id: "spell-points", edition: "adnd", who: ADND_WIZARD },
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

const LARGE = { width: 720, height: 190, labelEvery: 1 };
const SMALL = { width: 232, height: 112, labelEvery: 5 };

const read = (...parts) => readFileSync(path.join(ROOT, ...parts), "utf8");

const PAGE = `
<svg xmlns="http://www.w3.org/2000/svg" width="760" height="750" viewBox="0 0 760 750" role="img" color="#222"
  fill="#222" font-family="Helvetica, Arial, sans-serif" font-size="13">
  <title>{{name}} beside spell slots, for {{who}}</title>
  <rect width="760" height="750" rx="8" fill="#fdfcf9"/>
  <text x="20" y="30" font-size="17" font-weight="bold">{{name}} beside slots, for {{who}}</text>
  {{#each key}}
  <g transform="translate({{x}} 42)">{{> key}}<text x="34" y="13">{{label}}</text></g>
  {{/each}}
  <text x="20" y="84" font-weight="bold">Spell levels cast in a day, highest spells first, by caster level</text>
  <g transform="translate(20 90)">{{> chart wholeDay}}</g>
  <text x="20" y="310" font-weight="bold">Casts in a day spent on one spell level alone, by caster level</text>
  {{#each panels}}
  <g transform="translate({{x}} {{y}})"><text x="34" y="-2">Level {{spellLevel}} spells</text>{{> chart chart}}</g>
  {{/each}}
</svg>`;

async function loadLab() {
  const files = [
    "features/lab/model/figures",
    "features/lab/model/subject",
    "core/model/house-rules",
    "core/rulesets/index",
    "features/lab/chart",
  ];
  const lab = {};
  for (const file of files) Object.assign(lab, (await runnerImport(path.join(ROOT, "src", `${file}.ts`))).module);
  return lab;
}

async function draw(lab, { name, id, edition, who, options }) {
  const ruleset = lab.RULESETS.find((each) => each.id === id);
  const { levels } = await lab.figuresOf({
    ruleset,
    edition,
    options: lab.resolveOptions(ruleset, edition, { [id]: options }),
    build: lab.USUAL_BUILD,
    // The default rules have no formulas.
    formulaRange: () => undefined,
  });
  const wholeDay = lab.chartOf(levels, lab.WHOLE_DAY, LARGE);
  const key = [
    { x: 14, bar: true, label: "Slots" },
    { x: 110, line: true, label: wholeDay.band ? `${name}, average dice` : name },
    ...(wholeDay.band ? [{ x: 330, band: true, label: "Worst to best level dice" }] : []),
  ];
  const panels = levels.at(-1).spells.map(({ spellLevel }, index) => ({
    spellLevel,
    x: 20 + (index % 3) * 244,
    y: 338 + Math.floor(index / 3) * 142,
    chart: lab.chartOf(levels, spellLevel, SMALL),
  }));
  const partials = { chart: read("templates", "lab-chart.hbs"), key: read("templates", "lab-key.hbs") };
  const svg = Handlebars.compile(PAGE)({ name, who, key, wholeDay, panels }, { partials });
  return `${svg.replace(/>\s+</g, "><").replace(/\s+/g, " ").trim()}\n`;
}

/** The text of each chart, by file name. */
export async function drawCharts() {
  const lab = await loadLab();
  const charts = {};
  for (const chart of CHARTS) charts[`${chart.file}.svg`] = await draw(lab, chart);
  return charts;
}

if (isMain(import.meta.url)) {
  mkdirSync(CHART_DIR, { recursive: true });
  for (const [file, svg] of Object.entries(await drawCharts())) writeFileSync(path.join(CHART_DIR, file), svg);
}
