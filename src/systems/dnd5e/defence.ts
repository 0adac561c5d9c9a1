import { mostDefence } from "../../core/service/queries";
import { planAction } from "../../core/service/steps";
import { on } from "../../foundry/hooks";
import { t } from "../../foundry/i18n";
import { warnIfRefused } from "../../foundry/notify";
import { runtime } from "../../foundry/runtime";
import { casterOf } from "./read";
import type { Activity, Actor5e } from "./types";

/** Defence on saving throws, and attacks made during the wait after a hurried spell. */

export interface SaveConfig {
  subject: Actor5e;
  hookNames?: string[];
}

export interface SaveDialog {
  config: SaveConfig;
}

/** Concentration and death saves pass through the same dialog, and are not saves against magic. */
export function defenceLimit({ subject, hookNames = [] }: SaveConfig): number {
  const isPlainSave =
    hookNames.includes("SavingThrow") && !hookNames.some((name) => /^(concentration|deathSave)$/.test(name));
  const snapshot = isPlainSave && subject.isOwner && casterOf(subject);
  return snapshot ? mostDefence(snapshot) : 0;
}

function offerDefence({ config }: SaveDialog, element: HTMLElement): void {
  const most = defenceLimit(config);
  if (most) addDefenceField(element, most);
}

function onAttack(_rolls: unknown, { subject }: { subject?: Partial<Activity> }): void {
  if (subject?.actor) runtime.casters.recordAttack(subject.actor);
}

export function listenToD20Rolls(): void {
  on("renderD20RollConfigurationDialog", offerDefence);
  on("dnd5e.rollAttack", onAttack);
}

/** Points put on a saving throw, from the field in dnd5e's dialog to the charge. */

const FIELD = "unslottedDefence";

interface Defended {
  options: { [FIELD]?: number };
}

export function addDefenceField(element: HTMLElement, most: number): void {
  if (element.querySelector(`[name="${FIELD}"]`)) return;
  const label = t("dnd5e.defence.label");
  element
    .querySelector('[data-application-part="configuration"]')
    ?.insertAdjacentHTML(
      "beforeend",
      `<div class="form-group unslotted-defence"><label>${label}</label><div class="form-fields">` +
        `<input type="number" name="${FIELD}" value="0" min="0" max="${most}" step="1" aria-label="${label}">` +
        `</div><p class="hint">${t("dnd5e.defence.hint", { most })}</p></div>`,
    );
}

function addDefence(
  { config }: SaveDialog,
  roll: Defended & { parts: string[] },
  form: FormData | undefined,
  index: number,
) {
  const amount = Math.min(Math.floor(Number(form?.get(FIELD))), defenceLimit(config));
  if (index > 0 || !(amount > 0)) return;
  roll.parts.push(String(amount));
  roll.options[FIELD] = amount;
}

/** The points may have gone while the dialog stood open. */
function checkDefence([roll]: Defended[], { subject }: SaveConfig): boolean {
  const amount = roll?.options[FIELD];
  const snapshot = amount && casterOf(subject);
  const refusal = snapshot ? planAction(snapshot, "defend", { amount }).refusal : undefined;
  if (refusal) warnIfRefused({ refusal });
  return !refusal;
}

async function chargeDefence([roll]: Defended[], { subject }: SaveConfig): Promise<void> {
  const amount = roll?.options[FIELD];
  if (amount) warnIfRefused(await runtime.casters.act(subject, "defend", { amount }));
}

export function listenToDefence(): void {
  on("dnd5e.buildSavingThrowRollConfig", addDefence);
  on("dnd5e.postSavingThrowRollConfiguration", checkDefence);
  on("dnd5e.rollSavingThrow", chargeDefence);
}
