import { note, type Note } from "../core/model/phrase";
import { escaped, say } from "./i18n";

/** Asks a yes-or-no question. Closing it, or pressing Enter, is a no. */
export async function confirm(title: Note, paragraphs: Note[], yes: Note): Promise<boolean> {
  const answer = await foundry.applications.api.DialogV2.confirm({
    window: { title: say(title), icon: "fa-solid fa-triangle-exclamation" },
    classes: ["unslotted"],
    content: paragraphs.map((paragraph) => `<p>${escaped(paragraph)}</p>`).join(""),
    yes: { label: say(yes) },
    no: { default: true },
  });
  return answer === true;
}

export const confirmRisks = (actor: Actor, risks: Note[]): Promise<boolean> =>
  confirm(note("risk.title", { name: actor.name }), risks, note("risk.accept"));
