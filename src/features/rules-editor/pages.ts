import { deburr, differenceBy, groupBy, uniqBy } from "es-toolkit";
import { MOST_RULES } from "../../core/custom-rules/schema";
import { COMMON } from "../../core/model/house-rules";
import { compact } from "../../core/model/phrase";
import { list, t } from "../../foundry/i18n";
import { runtime } from "../../foundry/runtime";
import { checkRule } from "./builder/check-rule";
import { ruleLines } from "./builder/sentences";
import { starterGroups } from "./builder/starters";
import { idOf, rulesetControl, type Control } from "./controls";
import { groupOptions, subjectOf } from "./groups";
import { isBare, SECTIONS } from "./options";
import type { RulesForm } from "./rules-form";
import { rulesetName, sectionName } from "./words";

/** The editor draws one page at a time. `id` is a section, a class, a rule's index or the words searched for. */
export interface Page {
  kind: "section" | "classes" | "class" | "rules" | "rule" | "changed" | "search";
  id: string;
}

/** Controls under one heading. With a `subject` they are folded away. */
export interface Block {
  label?: string;
  subject?: string;
  controls: Control[];
}

/** More than this would be slow to draw at each keystroke, and nobody reads so far. */
const MOST_FOUND = 12;

const nameOf = ({ path }: Control) => path.at(-1) ?? "";
const sectionOf = ({ path }: Control) => (path.length > 2 ? path.at(-2) : undefined) ?? COMMON;

export function pageOf({ path }: Control): Page {
  const [top, id = COMMON] = path;
  return { kind: top === "classOptions" ? "class" : top === "classes" ? "classes" : "section", id };
}

function bySubject(controls: Control[]): Block[] {
  return groupOptions(controls.map(nameOf), runtime.system.edition).map(({ subject, names }) => ({
    subject,
    label: subject && t(`editor.group.${subject}`),
    controls: controls.filter((control) => names.includes(nameOf(control))),
  }));
}

/** Where a control is found, such as "Sorcerer, DMG Points". */
function placeOf(control: Control, form: RulesForm): string {
  const { kind, id } = pageOf(control);
  if (kind === "classes") return t("editor.classes.label");
  return list(compact([kind === "class" && form.casters.className(id), sectionName(sectionOf(control))]), "commas");
}

const byPlace = (controls: Control[], form: RulesForm): Block[] =>
  Object.entries(groupBy(controls, (control) => placeOf(control, form))).map(([label, controls]) => ({
    label,
    controls,
  }));

const isWorld = (form: RulesForm) => !form.source.actor;

/** The ruleset in play or, where it has no pool or check of its own, the custom rules that do the work. */
export function firstPage({ draft }: RulesForm): Page {
  const { ruleset } = draft.rules;
  return isBare(ruleset) && draft.customRules.length > 0 ? { kind: "rules", id: "" } : { kind: "section", id: ruleset };
}

function sectionPage(form: RulesForm, section: string) {
  const blocks = bySubject(form.optionControls(section));
  if (section === COMMON) {
    const first = isWorld(form) ? [{ controls: [rulesetControl()] }] : [];
    return { title: sectionName(section), blocks: [...first, ...blocks] };
  }
  const unused =
    !form.sectionsInPlay().includes(section) && t(isWorld(form) ? "editor.unused" : "editor.unusedByActor");
  return { title: sectionName(section), hint: t(`ruleset.${section}.blurb`), notice: unused, blocks };
}

/** The options of the class's ruleset, the general ones, and any that it has been given under another ruleset. */
function classPage(form: RulesForm, id: string) {
  const { ruleset, classes } = form.draft.rules;
  const section = classes[id] ?? ruleset;
  const others = form
    .changedOptions()
    .filter(
      (each) => each.path[0] === "classOptions" && each.path[1] === id && ![section, COMMON].includes(sectionOf(each)),
    );
  const general = {
    subject: COMMON,
    label: sectionName(COMMON),
    controls: form.optionControls(COMMON, id).filter((each) => nameOf(each) !== "tide"),
  };
  return {
    title: form.casters.className(id),
    hint: t("editor.classes.pageHint", { ruleset: rulesetName(section) }),
    back: { kind: "classes", label: t("editor.classes.label") },
    blocks: [...bySubject(form.optionControls(section, id)), general, ...byPlace(others, form)],
  };
}

function rulesList(form: RulesForm, keep: (words: string) => boolean = () => true) {
  return form.draft.customRules.flatMap((each, index) => {
    const { rule, problem } = checkRule(form.draft, index);
    const [text, ...steps] = rule ? ruleLines(rule, form.casters) : [];
    return keep([each.name, text, ...steps].join(" "))
      ? { index, name: each.name, text, steps, problem: problem?.text }
      : [];
  });
}

function changedPage(form: RulesForm) {
  const classes = isWorld(form) ? form.classControls().filter((control) => form.isChanged(control)) : [];
  const blocks = byPlace([...classes, ...form.changedOptions()], form);
  const rules = rulesList(form);
  const hint = blocks.length + rules.length === 0 && t("editor.noChanges");
  return { title: t("editor.changedPage"), hint, blocks, rules };
}

function searchPage(form: RulesForm, query: string) {
  const fold = (text: string) => deburr(text).toLocaleLowerCase();
  const words = fold(query).split(/\s+/);
  const matches = (text: string) => words.every((word) => fold(text).includes(word));
  const wordsOf = (control: Control) => {
    const { label, hint, field, labelOf } = control;
    const subject = subjectOf(nameOf(control), runtime.system.edition);
    const values = field.kind === "choice" && control.hint ? field.values.map(labelOf) : [];
    return [label, hint, nameOf(control), subject && control.hint && t(`editor.group.${subject}`), ...values].join(" ");
  };
  const controlsOf = (sections: string[]) => sections.flatMap((section) => form.optionControls(section));
  const played = controlsOf([...form.sectionsInPlay(), COMMON]);
  // Rulesets share many options, and a copy that nobody plays by would only be in the way.
  const options = [...played, ...differenceBy(controlsOf(Object.keys(SECTIONS)), played, nameOf)];
  const others = isWorld(form) ? [rulesetControl(), ...form.classControls(), ...form.changedOptions()] : [];
  const found = uniqBy([...options, ...others], idOf).filter((control) => matches(wordsOf(control)));
  const rules = rulesList(form, matches);
  const count = found.length + rules.length;
  return {
    title: t("editor.search.found", { count, query }),
    hint: count > MOST_FOUND && t("editor.search.more", { shown: MOST_FOUND }),
    blocks: byPlace(found.slice(0, MOST_FOUND), form),
    rules: rules.slice(0, Math.max(0, MOST_FOUND - found.length)),
  };
}

/** What a page shows. A rule's own page is the builder's. */
export function pageContent(form: RulesForm, { kind, id }: Page): { blocks: Block[] } & Record<string, unknown> {
  switch (kind) {
    case "section":
      return sectionPage(form, id);
    case "classes": {
      const blocks = [{ controls: form.classControls() }];
      return { title: t("editor.classes.label"), hint: t("editor.classes.hint"), blocks, addsClass: true };
    }
    case "class":
      return classPage(form, id);
    case "rules": {
      const rules = rulesList(form);
      const adds = {
        starters: starterGroups(),
        full: rules.length >= MOST_RULES && t("builder.full", { most: MOST_RULES }),
      };
      return { title: t("builder.title"), hint: t("builder.hint"), blocks: [], rules, adds };
    }
    case "rule":
      return { back: { kind: "rules", label: t("builder.title") }, blocks: [] };
    case "changed":
      return changedPage(form);
    case "search":
      return searchPage(form, id);
  }
}

/** The links to the pages, each with how much has been changed there. */
export function navigation(form: RulesForm, current: Page) {
  const { classes, customRules = [] } = form.draft.rules;
  const changed = form.changedOptions().map(pageOf);
  const ofClasses = Object.keys(classes).length + changed.filter(({ kind }) => kind === "class").length;
  const currentKind = current.kind === "class" ? "classes" : current.kind === "rule" ? "rules" : current.kind;
  const link = (kind: Page["kind"], label: string, count: number, id = "") => {
    const active = kind === currentKind && (kind !== "section" || id === current.id);
    return { kind, id, label, count, active, description: t("editor.changedCount", { count }) };
  };
  const section = (id: string) =>
    link("section", sectionName(id), changed.filter((page) => page.kind === "section" && page.id === id).length, id);
  const inPlay = form.sectionsInPlay();
  const total = changed.length + Object.keys(classes).length + customRules.length;
  const general = compact([
    section(COMMON),
    isWorld(form) && link("classes", t("editor.classes.label"), ofClasses),
    isWorld(form) && link("rules", t("builder.title"), customRules.length),
    link("changed", t("editor.changedPage"), total),
  ]);
  const others = Object.keys(SECTIONS).filter((id) => id !== COMMON && !inPlay.includes(id));
  return [
    { label: t("editor.inPlay"), links: inPlay.map(section) },
    { links: general },
    { label: t("editor.otherRulesets"), links: others.map(section) },
  ].filter(({ links }) => links.length > 0);
}
