import { phrase } from "../../core/model/phrase";
import { openActorRules, openHouseRules } from "../../features/windows";
import { canObserve } from "../../foundry/actors";
import { warnIfRefused } from "../../foundry/notify";
import { confirm } from "../../foundry/prompts";
import { runtime } from "../../foundry/runtime";
import { resetStored, saveProfile } from "../../foundry/saving";
import { render } from "../../foundry/templates";
import { rest } from "../../foundry/time";
import { actionHandlers } from "../buttons";
import { holdKeyboard } from "../keyboard";
import { bindActions, once, replaceHtml, subscribe } from "../live";
import { poolHandlers } from "../pool-bar";
import { panels } from "./panels";
import { spellNotesDialog } from "./spell-notes-dialog";
import { studyDialog } from "./study-dialog";
import { tabView } from "./tab-view";

function tabHandlers(actor: Actor): Parameters<typeof bindActions>[1] {
  const { system, casters } = runtime;
  return {
    ...actionHandlers(actor),
    ...poolHandlers(actor),
    activity: async ({ value }) => warnIfRefused(await casters.act(actor, "activity", { target: value })),
    rest: (button) => once(button, () => rest(actor, button.dataset.kind === "long" ? "long" : "short")),
    cast: ({ dataset }) => system.cast(actor, dataset.spell ?? "", {}),
    study: () => studyDialog(actor),
    notes({ dataset }) {
      const item = system.spellItem(actor, dataset.spell ?? "");
      return item && spellNotesDialog(actor, item);
    },
    profile: ({ dataset, value }) => game.user.isGM && saveProfile(actor, { [dataset.name ?? ""]: value.trim() }),
    ruleset: ({ value }) => game.user.isGM && saveProfile(actor, { ruleset: value }),
    rules: () => openActorRules(actor),
    houseRules: () => openHouseRules(),
    async reset({ dataset: { part = "" } }) {
      const question = phrase(`reset.${part}`, { name: actor.name });
      if (game.user.isGM && (await confirm(phrase("reset.title"), [question], phrase("reset.button"))))
        await resetStored(actor, part);
    },
  };
}

/** Draws the tab into an empty element, and keeps it current. */
export function mountTab(element: HTMLElement, actor: Actor): void {
  const part = (className: string) => Object.assign(element.ownerDocument.createElement("div"), { className });
  const id = `unslotted-${foundry.utils.randomID(8)}`;
  const root = part("unslotted unslotted-tab");
  const main = part("unslotted-stack");
  const extras = panels.map((panel) => ({ panel, holder: part("unslotted-panel") }));
  root.append(main, ...extras.map(({ holder }) => holder));
  element.replaceChildren(root);

  async function draw() {
    const visible = canObserve(actor);
    for (const { panel, holder } of extras) {
      holder.hidden = !visible || !panel.shows(actor);
      if (!holder.hidden) panel.draw(holder, actor);
    }
    const snapshot = runtime.casters.read(actor);
    // A player's fighter may have the tab for a panel alone.
    main.hidden = !visible || (snapshot.status === "slots" && !game.user.isGM);
    replaceHtml(main, main.hidden ? "" : await render("tab", tabView(actor, snapshot, id)));
  }
  holdKeyboard(root);
  bindActions(main, tabHandlers(actor));
  subscribe(root, actor, draw);
  void draw();
}
