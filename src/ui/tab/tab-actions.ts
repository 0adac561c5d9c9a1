import { phrase } from "../../core/model/phrase";
import type { ActionInput } from "../../core/model/ruleset";
import { openHandout } from "../../features/handout/page";
import { openActorRules, openHouseRules } from "../../features/windows";
import { warnIfRefused } from "../../foundry/notify";
import { confirm } from "../../foundry/prompts";
import { runtime } from "../../foundry/runtime";
import { resetStored, saveProfile } from "../../foundry/saving";
import { rest } from "../../foundry/time";
import { actionHandlers, inputOf } from "../buttons";
import { raiseCastDialog } from "../cast/dialog";
import { once, type Handlers } from "../actions";
import { poolHandlers } from "../pool-bar";
import { spellNotesDialog } from "./spell-notes-dialog";
import { studyDialog } from "./study-dialog";

/** Sends a typed number to an action. The field shows the stored number until the new one has landed. */
async function sendNumber(actor: Actor, element: HTMLElement, action: string, input: (value: number) => ActionInput) {
  const field = element as HTMLInputElement;
  const { value, defaultValue } = field;
  if (value === defaultValue || !field.reportValidity()) return;
  field.value = defaultValue;
  if (value !== "") warnIfRefused(await runtime.casters.actByName(actor, action, input(Number(value))));
}

async function reset(actor: Actor, part: string): Promise<void> {
  const question = phrase(`reset.${part}`, { name: actor.name });
  if (game.user.isGM && (await confirm(phrase("reset.title"), [question], phrase("reset.button"))))
    await resetStored(actor, part);
}

export function tabActions(actor: Actor): Handlers {
  const { system, casters } = runtime;
  return {
    ...actionHandlers(actor),
    ...poolHandlers(actor),
    activity: async ({ value }) => warnIfRefused(await casters.actByName(actor, "activity", { target: value })),
    rest: (button) => once(button, () => rest(actor, button.dataset.kind === "long" ? "long" : "short")),
    cast(button) {
      const { spell = "" } = button.dataset;
      return raiseCastDialog(actor, spell) || once(button, () => system.cast(actor, spell, {}));
    },
    study: (button) => once(button, () => studyDialog(actor)),
    notes(button) {
      const item = system.spellItem(actor, button.dataset.spell ?? "");
      return item && once(button, () => spellNotesDialog(actor, item));
    },
    counter: (field) => sendNumber(actor, field, "setCounter", (amount) => ({ ...inputOf(field), amount })),
    levelDice: (field) =>
      sendNumber(actor, field, "setRolls", (total) => ({ rolls: { [field.dataset.level ?? ""]: total } })),
    profile: ({ dataset, value }) => game.user.isGM && saveProfile(actor, { [dataset.name ?? ""]: value.trim() }),
    ruleset: ({ value }) => game.user.isGM && saveProfile(actor, { ruleset: value }),
    rules: () => openActorRules(actor),
    houseRules: () => openHouseRules(),
    handout: openHandout,
    reset: (button) => once(button, () => reset(actor, button.dataset.part ?? "")),
  };
}
