import type { ActionInput } from "../core/model/ruleset";
import type { AvailableButton } from "../core/service/steps";
import { localize } from "../foundry/i18n";
import { warnIfRefused } from "../foundry/notify";
import { runtime } from "../foundry/runtime";
import { once } from "./live";

export const offerButton = ({ action, input, label, unavailable }: AvailableButton) => ({
  action,
  input: JSON.stringify(input ?? {}),
  label: localize(label),
  why: unavailable && localize(unavailable),
});

/** The handlers of the buttons that `offerButton` describes, and of undo. */
export const actionHandlers = (actor: Actor) => ({
  act: (button: HTMLElement) =>
    once(button, async () => {
      const { name = "", input = "{}" } = button.dataset;
      warnIfRefused(await runtime.casters.act(actor, name, JSON.parse(input) as ActionInput));
    }),
  undo: (button: HTMLElement) =>
    once(button, async () => warnIfRefused(await runtime.casters.undo(actor, button.dataset.key ?? ""))),
});
