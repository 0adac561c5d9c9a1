import type { Choices } from "../../core/model/choices";
import { castLevels, handlesCast } from "../../core/model/quote";
import type { CasterSnapshot } from "../../core/service/reader";
import { quote } from "../../core/service/steps";
import { localize, t } from "../../foundry/i18n";
import { replacesSlot } from "./managed-cast";
import { readSpell } from "./read";
import { config, isPact } from "./system";
import type { Activity, Usage } from "./types";

// The "Cast at Level" menu of dnd5e's usage dialog.

export interface SlotOption {
  /** A key of `system.spells`, such as "spell3" or "pact". */
  value: string;
  label: string;
  disabled?: boolean;
  selected?: boolean;
}

export function chooseSlot({ actor, item }: Activity, usage: Usage, slot: string): void {
  usage.spell = { slot };
  usage.scaling = Math.max(0, (actor.system.spells[slot]?.level ?? 0) - item.system.level);
}

/**
 * The levels that the module pays for, by slot. Each names its price with the choices made so far, except the chosen
 * one: the panel below shows that price, and a closed menu must not show a second.
 */
export function pricedLevels(snapshot: CasterSnapshot, activity: Activity, usage: Usage, chosen?: string): SlotOption[] {
  const spell = readSpell(activity.item, activity);
  const choices: Partial<Choices> = { ...usage.unslotted?.choices };
  return castLevels(snapshot.ctx, spell).flatMap((level) => {
    const value = `spell${level}`;
    if (!replacesSlot(snapshot, spell, activity.actor.system.spells[value]?.type, level)) return [];
    const name = String(config().spellLevels[level]);
    // A boost that was chosen for one level may not be on offer at another.
    const tag = quote(snapshot, spell, { ...choices, level }).tag ?? quote(snapshot, spell, { level }).tag;
    const label = value === chosen || !tag ? name : t("dnd5e.levelPrice", { level: name, price: localize(tag) });
    return [{ value, label }];
  });
}

/** The whole menu: our levels, then dnd5e's own options for the slots that are still spent. */
export function levelOptions(
  snapshot: CasterSnapshot,
  activity: Activity,
  usage: Usage,
  systemOptions: SlotOption[],
): SlotOption[] {
  const spell = readSpell(activity.item, activity);
  const kept = systemOptions.flatMap((option) => {
    const { type, level = 0 } = activity.actor.system.spells[option.value] ?? {};
    if (replacesSlot(snapshot, spell, type, level)) return [];
    // A custom rule may allow a cast when the slots have run out.
    const isAllowed = () =>
      !isPact(type) && handlesCast(snapshot.ruleset, snapshot.ctx, spell, level) && !quote(snapshot, spell, { level }).refusal;
    return [{ ...option, disabled: option.disabled && !isAllowed() }];
  });
  const usable = [...pricedLevels(snapshot, activity, usage), ...kept.filter(({ disabled }) => !disabled)];
  const chosen = (usable.find(({ value }) => value === usage.spell?.slot) ?? usable[0])?.value;
  return [...pricedLevels(snapshot, activity, usage, chosen), ...kept].map((option) => ({
    ...option,
    selected: option.value === chosen,
  }));
}
