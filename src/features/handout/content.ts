/** Puts the house rules into words for players: what templates/handout.hbs draws. */
import { chunk, mapValues } from "es-toolkit";
import { COMMON, SLOTS, type HouseRules, type Overrides } from "../../core/model/house-rules";
import type { Field } from "../../core/model/option";
import { compact } from "../../core/model/phrase";
import { sameData, tryRead } from "../../core/model/stored";
import type { Table } from "../../core/model/tables";
import { localize, t } from "../../foundry/i18n";
import { runtime } from "../../foundry/runtime";
import { profileOf } from "../../foundry/settings";
import { ruleLines } from "../rules-editor/builder/sentences";
import { WorldCasters } from "../rules-editor/casters";
import { optionAt, optionNames, valueUnder } from "../rules-editor/options";
import {
  cellsOf,
  formulaWords,
  optionLabel,
  placeName,
  rulesetName,
  valueText,
  type Cell,
} from "../rules-editor/words";
import { isSet, TOPICS, type Values } from "./topics";

/** A long list is drawn as several tables, so that it fits the page. */
const MOST_COLUMNS = 10;

/** Settings that only a GM has a use for, or that change from day to day. */
const UNTOLD = ["npcs", "privateBalance", "tide"];

const hasString = (code: string) => game.i18n.has(`UNSLOTTED.${code}`);
const cellText = (cell: Cell) => (typeof cell === "number" ? localize(cell) : formulaWords(cell) || "0");

function tablesOf(field: Field, value: unknown) {
  if (field.kind === "table") {
    const headings = field.columns.map((column) => t(`column.${column}`));
    return [{ headings, rows: (value as Table).map((row) => row.map((cell) => (cell < 0 ? "–" : cellText(cell)))) }];
  }
  if (!("index" in field)) return [];
  const columns = cellsOf(field, value).map((cell, place) => ({
    heading: placeName(field.index, place),
    text: cellText(cell),
  }));
  return chunk(columns, MOST_COLUMNS).map((part) => ({
    headings: part.map(({ heading }) => heading),
    rows: [part.map(({ text }) => text)],
  }));
}

/** A ruleset's options on this system, and those common to all, under some layers of overrides. */
function optionsUnder(ruleset: string, layers: Overrides[]) {
  const { edition } = runtime.system;
  const entries = [COMMON, ruleset].flatMap((section) =>
    optionNames(section, edition).flatMap((name) => {
      const field = optionAt(section, name)?.field;
      return field ? [[name, { field, value: valueUnder(layers, section, name, edition) }] as const] : [];
    }),
  );
  return Object.fromEntries(entries);
}
type Options = ReturnType<typeof optionsUnder>;

function differences(options: Options, usual: Options, told: string[] = []) {
  return Object.entries(options)
    .filter(([name, { value }]) => !sameData(value, usual[name]?.value) && ![...told, ...UNTOLD].includes(name))
    .map(([name, { field, value }]) => {
      const tables = tablesOf(field, value);
      const label = optionLabel(name);
      const text = field.kind === "formula" && value ? formulaWords(value as string) : valueText(name, field, value);
      return {
        text: tables.length > 0 ? t("handout.listed", { label }) : t("handout.setting", { label, value: text }),
        tables,
      };
    });
}

function topicsOf(ruleset: string, layers: Overrides[], { customRules = [] }: HouseRules) {
  const options = optionsUnder(ruleset, layers);
  const tiredByRule = customRules.some(({ then }) => then.some(({ fatigue }) => fatigue));
  const values: Values = { ...mapValues(options, ({ value }) => value), tiredByRule };
  const blanks = mapValues(options, ({ field, value }) =>
    field.kind === "formula" ? formulaWords(value as string) : typeof value === "number" ? value : String(value),
  );
  const told: string[] = [];

  const paragraph = (name: string) => {
    const option = options[name];
    if (!option || !isSet(option.value)) return undefined;
    const code = `handout.option.${name}${option.field.kind === "choice" ? `.${String(option.value)}` : ""}`;
    if (!hasString(code)) return undefined;
    told.push(name, ...(t(code).match(/(?<=\{)\w+/g) ?? []));
    return { text: t(code, blanks), tables: tablesOf(option.field, option.value) };
  };
  const topics = TOPICS.map(({ id, options: entries }) => {
    const names = entries.flatMap((entry) => (typeof entry === "string" ? entry : entry[1](values) ? entry[0] : []));
    // What a long rest does by itself is the ruleset's, and no option's.
    const ownRest = id === "recovery" && !values.longRest && `handout.longRest.${ruleset}`;
    const first = ownRest && hasString(ownRest) && { text: t(ownRest) };
    return { title: t(`handout.topic.${id}`), paragraphs: compact([first, ...names.map(paragraph)]) };
  });
  if (told.includes("fatigueTable")) told.push("fatigue");
  const others = {
    title: t("handout.topic.others"),
    paragraphs: differences(options, optionsUnder(ruleset, []), told),
  };
  return [...topics, others].filter(({ paragraphs }) => paragraphs.length > 0);
}

/** Rulesets that players' characters have been given for themselves. */
function ownRulesets(): string[] {
  const played = game.actors.filter(({ hasPlayerOwner }) => hasPlayerOwner);
  return compact(played.map((actor) => tryRead(() => profileOf(actor))?.ruleset));
}

export function handoutContent(rules: HouseRules) {
  const { ruleset, classes, options, classOptions = {}, customRules = [] } = rules;
  const casters = new WorldCasters();
  const ofClasses = Object.keys({ ...classes, ...classOptions }).map((id) => {
    const own = classes[id] ?? ruleset;
    const layers = [options, classOptions[id] ?? {}];
    const values = { name: casters.className(id), ruleset: rulesetName(own) };
    if (own !== ruleset)
      return {
        title: t("handout.classTitle", values),
        summary: t(`ruleset.${own}.blurb`),
        topics: topicsOf(own, layers, rules),
      };
    const paragraphs = differences(optionsUnder(own, layers), optionsUnder(own, [options]));
    return (
      paragraphs.length > 0 && {
        title: values.name,
        summary: t("handout.classDiffers", values),
        topics: [{ paragraphs }],
      }
    );
  });
  const whole = (id: string) => ({
    title: rulesetName(id),
    summary: id !== SLOTS && t(`ruleset.${id}.blurb`),
    topics: topicsOf(id, [options], rules),
  });
  const covers = `handout.covers.${ruleset}`;
  const others = [...new Set(ownRulesets())].filter((id) => id !== ruleset && id !== SLOTS);
  return {
    rules: customRules.map((rule) => {
      const [text, ...steps] = ruleLines(rule, casters);
      return { name: rule.name, text, steps };
    }),
    sections: compact([
      { ...whole(ruleset), covers: hasString(covers) && t(covers) },
      ...ofClasses,
      ...others.map(whole),
    ]).filter(({ summary, topics }) => summary || topics.length > 0),
  };
}
