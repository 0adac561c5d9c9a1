import { phrase, type Phrase } from "../core/model/phrase";
import { escaped, localize } from "./i18n";

/** Asks a yes-or-no question. Closing it, or pressing Enter, is a no. */
export async function confirm(title: Phrase, paragraphs: Phrase[], yes: Phrase): Promise<boolean> {
  const answer = await foundry.applications.api.DialogV2.confirm({
    window: { title: localize(title), icon: "fa-solid fa-triangle-exclamation" },
    classes: ["unslotted"],
    content: paragraphs.map((paragraph) => `<p>${escaped(paragraph)}</p>`).join(""),
    yes: { label: localize(yes) },
    no: { default: true },
  });
  return answer === true;
}

export const confirmRisks = (actor: Actor, risks: Phrase[]): Promise<boolean> =>
  confirm(phrase("risk.title", { name: actor.name }), risks, phrase("risk.accept"));
