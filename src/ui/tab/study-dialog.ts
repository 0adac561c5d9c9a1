import { ownBook } from "../../core/rulesets/pools/preparation";
import { planAction } from "../../core/service/actions";
import { localize, t } from "../../foundry/i18n";
import { warnIfRefused } from "../../foundry/notify";
import { runtime } from "../../foundry/runtime";
import { render } from "../../foundry/templates";
import { byLevel } from "./book-view";

const tickedIn = (form: ParentNode): string[] =>
  [...form.querySelectorAll<HTMLInputElement>("input:checked")].map(({ value }) => value);

/** Lets the player tick the spells to hold in mind, and says as they do so what it takes. */
export async function studyDialog(actor: Actor): Promise<void> {
  const { casters } = runtime;
  const snapshot = casters.read(actor);
  const preparation = snapshot.status === "caster" && snapshot.ruleset.preparation?.(snapshot.ctx);
  if (!preparation || !actor.isOwner) return;

  const placed = ownBook(snapshot.ctx).filter((spell) => preparation.capacity(spell) > 0);
  const levels = byLevel(placed).map(({ title, spells }) => ({
    title,
    places: spells[0] && Math.min(preparation.capacity(spells[0]), spells.length),
    spells: spells.map((spell) => ({
      ...spell,
      held: preparation.isPrepared(spell),
      known: preparation.knows(spell) || game.user.isGM,
    })),
  }));

  let targets: string[] = [];
  const showPlan = (dialog: HTMLElement) => {
    targets = tickedIn(dialog);
    const now = casters.read(actor);
    const plan = now.status === "caster" ? planAction(now, "study", { targets }) : undefined;
    const words = plan?.refusal ?? plan?.preview;
    dialog.querySelector(".unslotted-verdict")?.replaceChildren(words ? localize(words) : "");
    dialog.querySelector("button[data-action=ok]")?.toggleAttribute("disabled", !!plan?.refusal);
  };

  const answer: unknown = await foundry.applications.api.DialogV2.wait({
    window: { title: t("study.title", { verb: preparation.label, name: actor.name }), icon: "fa-solid fa-book-open" },
    classes: ["unslotted", "unslotted-study"],
    position: { width: 420 },
    content: await render("study", { levels }),
    buttons: [{ action: "ok", label: localize(preparation.label), icon: "fa-solid fa-check", default: true }],
    render(_event, { element }) {
      element.addEventListener("change", () => showPlan(element));
      showPlan(element);
    },
  });
  if (answer === "ok") warnIfRefused(await casters.act(actor, "study", { targets }));
}
