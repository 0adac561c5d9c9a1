import { unionBy } from "es-toolkit";
import type { Choices } from "../../core/model/choices";
import { castLevels } from "../../core/model/quote";
import { isOurCast } from "../../core/service/queries";
import type { CasterSnapshot } from "../../core/service/reader";
import { quote } from "../../core/service/steps";
import { localize, t } from "../../foundry/i18n";
import { replacesSlot } from "./managed-cast";
import { readSpell } from "./spells";
import { config } from "./system";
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
export function pricedLevels(
  snapshot: CasterSnapshot,
  activity: Activity,
  usage: Usage,
  chosen?: string,
): SlotOption[] {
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

/** dnd5e's options for the slots that are still spent. A custom rule may allow a level whose slots are gone or lacking. */
function slotLevels(snapshot: CasterSnapshot, activity: Activity, systemOptions: SlotOption[]): SlotOption[] {
  const spell = readSpell(activity.item, activity);
  const { spells } = activity.actor.system;
  const allowed = castLevels(snapshot.ctx, spell)
    .filter((level) => isOurCast(snapshot, spell, level) && !quote(snapshot, spell, { level }).refusal)
    .map((level) => ({ value: `spell${level}`, label: String(config().spellLevels[level]) }));
  const isAllowed = (slot: string) => allowed.some(({ value }) => value === slot);
  const options = systemOptions.map((option) => (isAllowed(option.value) ? { ...option, disabled: false } : option));
  return unionBy<SlotOption, string>(options, allowed, ({ value }) => value).filter(
    ({ value }) => !replacesSlot(snapshot, spell, spells[value]?.type, spells[value]?.level ?? 0),
  );
}

/** The whole menu, with the use's own slot chosen if it can be, and otherwise the first that can. */
export function levelOptions(
  snapshot: CasterSnapshot,
  activity: Activity,
  usage: Usage,
  systemOptions: SlotOption[],
): SlotOption[] {
  const slots = slotLevels(snapshot, activity, systemOptions);
  const usable = [...pricedLevels(snapshot, activity, usage), ...slots].filter(({ disabled }) => !disabled);
  const chosen = (usable.find(({ value }) => value === usage.spell?.slot) ?? usable[0])?.value;
  const options = [...pricedLevels(snapshot, activity, usage, chosen), ...slots];
  return options.map((option) => ({ ...option, selected: option.value === chosen }));
}
