import { runtime } from "../../foundry/runtime";
import { report, t } from "../../foundry/words";
import { mostDefence } from "../../play/queries";
import { planAction } from "../../play/steps";
import { casterOf } from "./claim";
import { on } from "./system";
import type { Activity, Actor5e } from "./types";

/** Defence on saving throws, and attacks made during the wait after a hurried spell. */

const FIELD = "unslottedDefence";

interface SaveConfig {
  subject: Actor5e;
  hookNames?: string[];
}

interface SaveDialog {
  config: SaveConfig;
}

interface Defended {
  options: { [FIELD]?: number };
}

/** Concentration and death saves pass through the same dialog, and are not saves against magic. */
function defenceLimit({ subject, hookNames = [] }: SaveConfig): number {
  const isPlainSave =
    hookNames.includes("SavingThrow") && !hookNames.some((name) => /^(concentration|deathSave)$/.test(name));
  const reading = isPlainSave && subject.isOwner && casterOf(subject);
  return reading ? mostDefence(reading) : 0;
}

function offerDefence({ config }: SaveDialog, element: HTMLElement): void {
  const most = defenceLimit(config);
  if (!most || element.querySelector(`[name="${FIELD}"]`)) return;
  const label = t("dnd5e.defence.label");
  element
    .querySelector('[data-application-part="configuration"]')
    ?.insertAdjacentHTML(
      "beforeend",
      `<div class="form-group"><label>${label}</label><div class="form-fields">` +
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
  const reading = amount && casterOf(subject);
  const refusal = reading ? planAction(reading, "defend", { amount }).refusal : undefined;
  if (refusal) report({ refusal });
  return !refusal;
}

async function chargeDefence([roll]: Defended[], { subject }: SaveConfig): Promise<void> {
  const amount = roll?.options[FIELD];
  if (amount) report(await runtime.play.act(subject, "defend", { amount }));
}

function noteAttack(_rolls: unknown, { subject }: { subject?: Partial<Activity> }): void {
  if (subject?.actor) runtime.play.noteAttack(subject.actor);
}

export function listenToD20Rolls(): void {
  on("renderD20RollConfigurationDialog", offerDefence);
  on("dnd5e.buildSavingThrowRollConfig", addDefence);
  on("dnd5e.postSavingThrowRollConfiguration", checkDefence);
  on("dnd5e.rollSavingThrow", chargeDefence);
  on("dnd5e.rollAttack", noteAttack);
}
