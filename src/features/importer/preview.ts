import { compact } from "../../core/model/phrase";
import { localize, t } from "../../foundry/i18n";
import { hasWork, type Import, type Row } from "./convert";
import { refillsOnShortRest } from "./old-pool";
import { OLD_MODULE } from "./old-settings";
import { remark } from "./options";
import type { Answers, Points } from "./plan";
import { oldMacros } from "./scan";

/** The importer's view model. */

const distinct = (texts: string[]): string[] => [...new Set(texts)];

const nameOf = ({ name, token }: Actor): string =>
  token ? t("import.token", { name: token.name, scene: token.parent?.name ?? "" }) : name;

const points = ({ value, max }: Points): string => `${value} / ${max}`;

function rowView({ actor, plan }: Row) {
  if (plan.skipped) return { name: nameOf(actor), skipped: true, remarks: [localize(plan.skipped)] };
  const remarks = plan.remarks.map((each) => localize(each));
  return { name: nameOf(actor), before: points(plan.before), after: points(plan.after), remarks };
}

function rulesView({ options }: NonNullable<Import["world"]>) {
  const { costs, maxFormula, maxTable, pact, hpPerPoint, privateBalance } = options;
  const yesOrNo = (yes: boolean) => t(yes ? "import.yes" : "import.no");
  const usesTable = !maxFormula || maxFormula.includes("@base");
  const values = {
    costs: costs.join(", "),
    maxTable: usesTable && maxTable.join(", "),
    maxFormula,
    pact: yesOrNo(pact),
    blood: yesOrNo(hpPerPoint > 0),
    private: yesOrNo(privateBalance),
  };
  return Object.entries(values).flatMap(([name, value]) => (value ? [{ label: t(`import.rule.${name}`), value }] : []));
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
    .map((name) => ({
      name,
      checked: setup.answers[name],
      label: t(`import.question.${name}.label`),
      hint: t(`import.question.${name}.hint`),
    }));
}

export function previewOf(plan: Import) {
  const { world, rows, pointers, done } = plan;
  const macros = oldMacros().join(", ");
  const canImport = hasWork(plan);
  const lost = compact([
    ...(world?.remarks ?? []),
    ...pointers.flatMap(({ remarks }) => remarks),
    macros && remark("macros", { macros }),
    canImport && remark("compendiums"),
    world && remark("looks"),
  ]);
  return {
    canImport,
    summary: canImport ? t("import.intro") : t(done > 0 ? "import.finished" : "import.nothing", { count: done }),
    questions: questions(plan),
    rules: world && rulesView(world),
    rows: rows.map(rowView),
    pointers: distinct(pointers.flatMap(({ name, changes }) => (changes ? [name] : []))).join(", "),
    lost: distinct(lost.map((each) => localize(each))),
    stillActive: game.modules.get(OLD_MODULE)?.active,
  };
}
