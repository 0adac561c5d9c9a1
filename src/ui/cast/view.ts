import { countOf, listOf, type Choice, type Choices } from "../../core/model/choices";
import { LONGEST_TEXT } from "../../core/model/option";
import type { Quote } from "../../core/model/ruleset";
import { range } from "../../core/model/tables";
import { localize, t } from "../../foundry/i18n";
import { factRows } from "../parts";

/** Draws a ruleset's description of a choice. Its words are under `choice.<name>`, or `choice.<ruleset>.<name>`. */
function control(ruleset: string, choice: Choice, chosen: Choices) {
  const { name, unavailable } = choice;
  const hint = [`choice.${name}.${ruleset}`, `choice.${name}.hint`].find((key) => game.i18n.has(`UNSLOTTED.${key}`));
  const common = {
    name,
    label: t(`choice.${name}.label`),
    hint: unavailable ? localize(unavailable) : hint && t(hint),
    disabled: !!unavailable,
    [choice.kind]: true,
  };
  if (choice.kind === "count") {
    const options = range(0, choice.max).map((value) => ({ value, selected: value === countOf(chosen, name) }));
    return { ...common, options };
  }
  if (choice.kind !== "several") return { ...common, value: chosen[name], maxLength: LONGEST_TEXT };
  const ticked = listOf(chosen, name);
  const items = choice.items.map((item) => ({
    value: item.name,
    label: t(`choice.${name}.${item.name}`),
    why: item.unavailable && !unavailable && localize(item.unavailable),
    checked: ticked.includes(item.name),
    disabled: !!(unavailable ?? item.unavailable) || (ticked.length >= choice.most && !ticked.includes(item.name)),
  }));
  return { ...common, items };
}

export function castView(ruleset: string, offered: Choice[], chosen: Choices, quote: Quote) {
  return {
    title: t(`ruleset.${ruleset}.name`),
    facts: factRows(quote.facts),
    refusal: quote.refusal && localize(quote.refusal),
    risks: quote.refusal ? [] : (quote.risks?.map(localize) ?? []),
    ways: quote.alternatives?.map(({ label }, index) => ({ index, label: localize(label) })),
    controls: offered
      .filter((choice) => !(choice.kind === "toggle" && choice.irrelevant))
      .map((choice) => control(ruleset, choice, chosen)),
    free: chosen.free === true,
  };
}
