import { LONGEST_TEXT } from "../../core/model/option";
import { compact } from "../../core/model/phrase";
import type { Summary } from "../../core/model/ruleset";
import { SCHOOLS } from "../../core/model/school";
import { RULESET_CHOICES } from "../../core/rulesets";
import type { CasterLookup, CasterSnapshot } from "../../core/service/reader";
import { t } from "../../foundry/i18n";

function rulesetChoices(selected = "") {
  const rulesets = RULESET_CHOICES.map((id) => [id, t(`ruleset.${id}.name`)] as const);
  return { selected, choices: Object.fromEntries([["", t("tab.inherited")], ...rulesets]) };
}

/** A player sees a school only once it is set, since only a GM can set it. */
function schoolFields({ ctx: { caster } }: CasterSnapshot, { uses }: Summary) {
  return (["school", "opposedSchools"] as const)
    .filter((name) => uses?.[name] && (game.user.isGM || caster[name]))
    .map((name) => ({ name, label: t(`tab.${name}`), value: caster[name], maxLength: LONGEST_TEXT }));
}

const levelDiceRows = ({ levelDice = [] }: Summary) =>
  levelDice.map((dice) => ({
    ...dice,
    label: t("book.level", { level: dice.level }),
    reroll: t("tab.reroll", { level: dice.level }),
    input: JSON.stringify({ levels: [dice.level] }),
  }));

/** What is set once for a caster. Gives nothing where this user has nothing to see. */
export function setupView(actor: Actor, lookup: CasterLookup, summary: Summary = {}) {
  if (lookup.status === "invalid" || !actor.isOwner) return undefined;
  const view = {
    rulesets: game.user.isGM && rulesetChoices(lookup.profile?.ruleset),
    schoolFields: lookup.status === "caster" ? schoolFields(lookup, summary) : [],
    schools: SCHOOLS,
    levelDice: levelDiceRows(summary),
  };
  return compact([view.rulesets, ...view.schoolFields, ...view.levelDice]).length > 0 ? view : undefined;
}
