/** The importer's view model. */
import { uniq } from "es-toolkit";
import { SLOTS } from "../../core/model/house-rules";
import { compact } from "../../core/model/phrase";
import { poolsOf } from "../../core/service/queries";
import type { CasterLookup } from "../../core/service/reader";
import { list, localize, t } from "../../foundry/i18n";
import { houseRules } from "../../foundry/settings";
import { textOf } from "../../foundry/untyped";
import { formGroup } from "../../ui/form-group";
import { hasWork, type Import, type OtherCaster, type Row } from "./convert";
import { refillsOnShortRest } from "./old-pool";
import { OLD_MODULE } from "./old-settings";
import { warning } from "./options";
import type { Answers, Points } from "./plan";
import { oldMacros } from "./scan";

const nameOf = ({ name, token }: Actor): string =>
  token ? t("import.token", { name: token.name, scene: token.parent?.name ?? "" }) : name;

const points = ({ value, max }: Points): string => `${value} / ${max}`;

function rowView({ actor, plan }: Row) {
  if (plan.skipped) return { name: nameOf(actor), skipped: true, warnings: [localize(plan.skipped)] };
  const warnings = plan.warnings.map(localize);
  return { name: nameOf(actor), before: points(plan.before), after: points(plan.after), warnings };
}

function paysWith(lookup: CasterLookup): string {
  const ruleset = t(`ruleset.${lookup.status === "caster" ? lookup.ruleset.id : SLOTS}.name`);
  const [pool] = poolsOf(lookup);
  return pool ? t("import.rulesetAndPool", { ruleset, pool: points(pool) }) : ruleset;
}

function otherView({ actor, before, after }: OtherCaster) {
  const [from, to] = [paysWith(before), paysWith(after)];
  return { name: nameOf(actor), change: from === to ? t("import.followsSettings") : t("import.change", { from, to }) };
}

function valueText(value: unknown): string {
  if (typeof value === "boolean") return t(value ? "import.yes" : "import.no");
  return (Array.isArray(value) ? list(value.map(textOf), "commas") : textOf(value)) || t("import.blank");
}

function settingView(label: string, from: string, to: string) {
  return { label, change: t("import.change", { from, to }) };
}

function rulesView({ rules, settings }: NonNullable<Import["world"]>) {
  const [from, to] = [houseRules().ruleset, rules.ruleset];
  const shown = (name: string, value: unknown) =>
    name === "repeats" ? t(`option.repeats.values.${textOf(value)}`) : valueText(value);
  return compact([
    from !== to && settingView(t("import.ruleset"), t(`ruleset.${from}.name`), t(`ruleset.${to}.name`)),
    ...settings.map(({ name, ...values }) =>
      settingView(t(`option.${name}.label`), shown(name, values.from), shown(name, values.to)),
    ),
  ]);
}

/** Only the questions that make a difference in this world. */
function questions({ world, rows, setup }: Import) {
  const converted = rows.filter(({ plan }) => !plan.skipped);
  const matters: Record<keyof Answers, boolean> = {
    shortRestRefills: converted.some(({ pool }) => refillsOnShortRest(pool.recovery)),
    keepMaximums: converted.some(({ plan }) => !plan.skipped && plan.odd),
    everyone: !!world,
  };
  return (Object.keys(matters) as (keyof Answers)[])
    .filter((name) => matters[name])
    .map((name) =>
      formGroup({
        name,
        field: { kind: "flag" },
        value: setup.answers[name],
        rootId: "unslotted-import",
        label: t(`import.question.${name}.label`),
        hint: t(`import.question.${name}.hint`),
      }),
    );
}

export function previewOf(plan: Import) {
  const { world, rows, references, done } = plan;
  const macros = list(oldMacros());
  const canImport = hasWork(plan);
  const lost = compact([
    ...(world?.warnings ?? []),
    ...references.flatMap(({ warnings }) => warnings),
    macros && warning("macros", { macros }),
    canImport && warning("compendiums"),
    world && warning("looks"),
  ]);
  return {
    canImport,
    summary: canImport ? t("import.intro") : t(done > 0 ? "import.finished" : "import.nothing", { count: done }),
    questions: questions(plan),
    rules: world && rulesView(world),
    rows: rows.map(rowView),
    others: plan.others.map(otherView),
    references: list(uniq(references.flatMap(({ name, changes }) => (changes ? [name] : [])))),
    lost: uniq(lost.map(localize)),
    stillActive: game.modules.get(OLD_MODULE)?.active,
  };
}
