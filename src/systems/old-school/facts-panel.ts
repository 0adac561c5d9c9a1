import { LONGEST_TEXT } from "../../core/model/option";
import { phrase } from "../../core/model/phrase";
import { shortName } from "../../core/model/quote";
import { update } from "../../foundry/flags";
import { t } from "../../foundry/i18n";
import { warn } from "../../foundry/notify";
import { render } from "../../foundry/templates";
import { bindActions, replaceHtml } from "../../ui/live";
import { textAt } from "./data";
import { readCreature, typedPath, USUAL_SAVE } from "./read";
import type { FactName, OldSchoolSystem } from "./system";

const ASSUMED: Partial<Record<FactName, number>> = { int: 10, wis: 10, save: USUAL_SAVE };

function isReadable(fact: FactName, text: string): boolean {
  if (fact === "class" || text === "") return text.length <= LONGEST_TEXT;
  return (fact === "level" ? /^\d{1,2}( ?\/ ?\d{1,2}){0,3}$/ : /^-?\d{1,4}$/).test(text);
}

/** What was made of the class and level, in words. */
export function castsAs(system: OldSchoolSystem, actor: Actor): string {
  const classes = readCreature(system, actor)?.classes ?? [];
  if (classes.length === 0) return t("host.facts.noCaster");
  if (classes.every(({ level }) => level < 1)) return t("host.facts.noLevel");
  const each = classes.map(({ calling, level }) => `${t(`column.${calling}`)} ${level}`);
  return t("host.facts.castsAs", { classes: each.join(", ") });
}

function save(actor: Actor, input: HTMLInputElement): void {
  const fact = input.dataset.keep as FactName;
  const text = input.value.trim();
  if (isReadable(fact, text)) void update(actor, { [typedPath(fact)]: text });
  else {
    input.value = input.defaultValue;
    warn(phrase("host.facts.unreadable", { field: t(`host.field.${fact}`), text: shortName(text) }));
  }
}

/** Fields for what the system does not hold. The sheet's own value, or the one assumed, shows through a blank. */
export async function drawFacts(element: HTMLElement, actor: Actor, system: OldSchoolSystem): Promise<void> {
  const fields = system.typed(actor).map((fact) => ({
    fact,
    label: t(`host.field.${fact}`),
    value: textAt(actor, typedPath(fact)),
    placeholder: textAt(actor, system.paths(actor)?.[fact]) || ASSUMED[fact],
  }));
  const open = !readCreature(system, actor)?.classes.some(({ level }) => level > 0);
  bindActions(element, { fact: (input) => save(actor, input as HTMLInputElement) });
  replaceHtml(element, await render("typed-facts", { fields, open, summary: castsAs(system, actor) }));
}
