import { runtime } from "../foundry/runtime";
import { render } from "../foundry/templates";
import { report, say, t } from "../foundry/words";
import { planAction } from "../play/steps";
import { ownBook } from "../rules/points/memory";
import { byLevel } from "./book-view";

const tickedIn = (form: ParentNode): string[] =>
  [...form.querySelectorAll<HTMLInputElement>("input:checked")].map(({ value }) => value);

/** Lets the player tick the spells to hold in mind, and says as they do so what it takes. */
export async function studyDialog(actor: Actor): Promise<void> {
  const { play } = runtime;
  const reading = play.read(actor);
  const memory = reading.status === "caster" && reading.ruleset.memory?.(reading.scene);
  if (!memory || !actor.isOwner) return;

  const placed = ownBook(reading.scene).filter((spell) => memory.places(spell) > 0);
  const levels = byLevel(placed).map(({ title, spells }) => ({
    title,
    places: spells[0] && Math.min(memory.places(spells[0]), spells.length),
    spells: spells.map((spell) => ({ ...spell, held: memory.holds(spell), known: memory.knows(spell) || game.user.isGM })),
  }));

  const showVerdict = (dialog: HTMLElement) => {
    const now = play.read(actor);
    const verdict = now.status === "caster" ? planAction(now, "study", { targets: tickedIn(dialog) }) : undefined;
    const words = verdict?.refusal ?? verdict?.preview;
    dialog.querySelector(".unslotted-verdict")?.replaceChildren(words ? say(words) : "");
    dialog.querySelector("button[data-action=ok]")?.toggleAttribute("disabled", !!verdict?.refusal);
  };

  const targets = await foundry.applications.api.DialogV2.prompt({
    window: { title: t("study.title", { verb: memory.label, name: actor.name }), icon: "fa-solid fa-book-open" },
    classes: ["unslotted", "unslotted-study"],
    position: { width: 420 },
    content: await render("study", { levels }),
    ok: { label: say(memory.label), callback: (_event, button) => tickedIn(button.form ?? button) },
    render(_event, { element }) {
      element.addEventListener("change", () => showVerdict(element));
      showVerdict(element);
    },
  });
  if (Array.isArray(targets)) report(await play.act(actor, "study", { targets }));
}
