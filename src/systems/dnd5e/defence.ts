/** Points spent on a saving throw, from the field in dnd5e's dialog to the charge. */
import { planAction } from "../../core/service/actions";
import { mostDefence } from "../../core/service/queries";
import { t } from "../../foundry/i18n";
import { reportError, warnIfRefused } from "../../foundry/notify";
import { runtime } from "../../foundry/runtime";
import { formGroup } from "../../ui/form-group";
import type { Actor5e, Data, RollProcess } from "./types";

/** The name of the field, and of the option that carries its amount on the roll. */
const FIELD = "unslottedDefence";

/** Concentration and death saves pass through the same dialog, and are not saves against magic. */
function defenceLimit({ subject, hookNames = [] }: RollProcess<Actor5e>): number {
  const isPlainSave =
    hookNames.includes("SavingThrow") && !hookNames.some((name) => /^(concentration|deathSave)$/.test(name));
  return isPlainSave && subject?.isOwner ? mostDefence(runtime.casters.read(subject)) : 0;
}

/** The browser will not submit the form with more than the most, so the dialog stays open. */
function addField(element: HTMLElement, max: number): void {
  if (!max || element.querySelector(`[name="${FIELD}"]`)) return;
  const group = formGroup({
    name: FIELD,
    label: t("dnd5e.defence.label"),
    hint: t("dnd5e.defence.hint", { most: max }),
    field: { kind: "number", min: 0, max },
    value: 0,
    rootId: element.id,
    classes: ["unslotted-defence"],
  });
  element.querySelector('[data-application-part="configuration"]')?.insertAdjacentHTML("beforeend", group);
}

const amountOn = ([roll]: Roll[]): number => Number((roll?.options as Data | undefined)?.[FIELD] ?? 0);

/** The chat mode of each defended save, so that our card is as private as the save's. */
const modes = new WeakMap<Roll, string | undefined>();

export function listenToDefence(): void {
  Hooks.on("renderD20RollConfigurationDialog", ({ config }, element) => addField(element, defenceLimit(config)));

  Hooks.on("dnd5e.buildSavingThrowRollConfig", (_dialog, roll, form, index) => {
    const amount = Math.floor(Number(form?.get(FIELD)));
    if (index > 0 || !(amount > 0)) return;
    roll.parts.push(String(amount));
    roll.options[FIELD] = amount;
  });

  // The points may have gone while the dialog stood open.
  Hooks.on("dnd5e.postSavingThrowRollConfiguration", (rolls, { subject }, _dialog, { rollMode }) => {
    if (rolls[0]) modes.set(rolls[0], rollMode);
    const amount = amountOn(rolls);
    const snapshot = amount > 0 && subject && runtime.casters.casterOf(subject);
    const refusal = snapshot ? planAction(snapshot, "defend", { amount }).refusal : undefined;
    if (refusal) warnIfRefused({ refusal });
    return !refusal;
  });

  Hooks.on("dnd5e.rollSavingThrow", (rolls, { subject }) => {
    const amount = amountOn(rolls);
    // The save has been seen by now, so a player cannot have the points back.
    const options = { rolled: true, messageMode: rolls[0] && modes.get(rolls[0]) };
    if (amount) runtime.casters.act(subject, "defend", { amount }, options).then(warnIfRefused, reportError);
  });
}
