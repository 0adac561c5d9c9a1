import type { ActionInput } from "../core/model/ruleset";
import type { AvailableButton } from "../core/service/actions";
import { localize } from "../foundry/i18n";
import { warnIfRefused } from "../foundry/notify";
import { runtime } from "../foundry/runtime";
import { once } from "./actions";

export const buttonView = ({ action, input, label, unavailable }: AvailableButton) => ({
  action,
  input: JSON.stringify(input ?? {}),
  label: localize(label),
  why: unavailable && localize(unavailable),
});

export const inputOf = ({ dataset }: HTMLElement) => JSON.parse(dataset.input ?? "{}") as ActionInput;

/** The handlers of the buttons that `buttonView` describes, and of undo. */
export const actionHandlers = (actor: Actor) => ({
  act: (button: HTMLElement) =>
    once(button, async () =>
      warnIfRefused(await runtime.casters.actByName(actor, button.dataset.name ?? "", inputOf(button))),
    ),
  undo: (button: HTMLElement) =>
    once(button, async () => warnIfRefused(await runtime.casters.undo(actor, button.dataset.key ?? ""))),
});
