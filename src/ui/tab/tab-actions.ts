import { phrase, type Refused } from "../../core/model/phrase";
import type { Receipt } from "../../core/service/chat-card";
import { openHandout } from "../../features/handout/page";
import { openActorRules, openHouseRules } from "../../features/windows";
import { warnIfRefused } from "../../foundry/notify";
import { confirm } from "../../foundry/prompts";
import { runtime } from "../../foundry/runtime";
import { resetStored, saveProfile } from "../../foundry/saving";
import { rest } from "../../foundry/time";
import { once, type Handlers } from "../actions";
import { actionHandlers, inputOf } from "../buttons";
import { raiseCastDialog } from "../cast/dialog";
import { poolHandlers } from "../pool-bar";
import { spellNotesDialog } from "./spell-notes-dialog";
import { studyDialog } from "./study-dialog";

/** Hands on a typed number. The field shows the stored number until the new one has landed. */
async function takeNumber(element: HTMLElement, save: (value: number) => Promise<Receipt | Refused>): Promise<void> {
  const field = element as HTMLInputElement;
  const { value, defaultValue } = field;
  if (value === defaultValue || !field.reportValidity()) return;
  field.value = defaultValue;
  if (value !== "") warnIfRefused(await save(Number(value)));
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
    activity: async ({ value }) => warnIfRefused(await casters.act(actor, "activity", { target: value })),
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
    counter: (field) => takeNumber(field, (amount) => casters.act(actor, "setCounter", { ...inputOf(field), amount })),
    levelDice: (field) =>
      takeNumber(field, (total) => casters.act(actor, "setRolls", { rolls: { [field.dataset.level ?? ""]: total } })),
    profile: ({ dataset, value }) => game.user.isGM && saveProfile(actor, { [dataset.name ?? ""]: value.trim() }),
    ruleset: ({ value }) => game.user.isGM && saveProfile(actor, { ruleset: value }),
    rules: () => openActorRules(actor),
    houseRules: () => openHouseRules(),
    handout: openHandout,
    reset: (button) => once(button, () => reset(actor, button.dataset.part ?? "")),
  };
}
