import { on } from "../../foundry/hooks";
import { runtime } from "../../foundry/runtime";
import { warnIfRefused, t } from "../../foundry/i18n";
import { planAction } from "../../core/service/steps";
import { defenceLimit, type SaveConfig, type SaveDialog } from "./d20-rolls";
import { casterOf } from "./read";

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
