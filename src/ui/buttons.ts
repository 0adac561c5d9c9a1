import { runtime } from "../foundry/runtime";
import { report, say } from "../foundry/i18n";
import type { OpenOffer } from "../core/service/steps";
import type { ActionInput } from "../core/model/ruleset";
import { once } from "./live";

export const offerButton = ({ action, input, label, unavailable }: OpenOffer) => ({
  action,
  input: JSON.stringify(input ?? {}),
  label: say(label),
  why: unavailable && say(unavailable),
});

/** The handlers of the buttons that `offerButton` describes, and of undo. */
export const actionHandlers = (actor: Actor) => ({
  act: (button: HTMLElement) =>
    once(button, async () => {
      const { name = "", input = "{}" } = button.dataset;
      report(await runtime.play.act(actor, name, JSON.parse(input) as ActionInput));
    }),
  undo: (button: HTMLElement) =>
    once(button, async () => report(await runtime.play.undo(actor, button.dataset.key ?? ""))),
});
