import { phrase } from "../../core/model/phrase";
import { tryRead } from "../../core/model/stored";
import { t } from "../../foundry/i18n";
import { inform } from "../../foundry/notify";
import { confirm } from "../../foundry/prompts";
import { MODULE } from "../../foundry/runtime";
import { houseRules } from "../../foundry/settings";
import { render } from "../../foundry/templates";
import { handoutContent } from "./content";
import { HANDOUT_IDS, handoutPage, openHandout } from "./page";

/** A page's words without its markup or spacing, both of which Foundry rewrites. */
const wordsOf = (html = ""): string =>
  new DOMParser().parseFromString(html, "text/html").body.textContent.replace(/\s+/g, "");

/** The page keeps the words that were published, which tells a GM's edits from a change of the rules. */
const PUBLISHED = `flags.${MODULE}.published`;
const publishedIn = (page: JournalEntryPage): unknown => foundry.utils.getProperty(page, PUBLISHED);

/** A journal would make rolls and links of `[[…]]` and `@Name[…]` in a GM's text, so an unseen character breaks them up. */
const drawHandout = async () =>
  (await render("handout", handoutContent(houseRules()))).replace(/(?<=[\w[])\[/g, "\u2060[");

/** Reminds the GM, after the rules have been saved, if the handout now says something else. */
export async function warnIfHandoutStale(): Promise<void> {
  const page = handoutPage();
  if (page && tryRead(houseRules) && publishedIn(page) !== wordsOf(await drawHandout())) inform(t("handout.stale"));
}

async function mayOverwrite(page: JournalEntryPage): Promise<boolean> {
  const words = (part: string) => phrase(`handout.overwrite.${part}`);
  return publishedIn(page) === wordsOf(page.text.content) || confirm(words("title"), [words("text")], words("yes"));
}

/** Writes the saved rules to one journal page that every player can read, in one request. */
export async function publishHandout(): Promise<void> {
  const entry = game.journal.get(HANDOUT_IDS.entry);
  const page = entry?.pages.get(HANDOUT_IDS.page);
  if (page && !(await mayOverwrite(page))) return;
  const content = await drawHandout();
  const written: object = { text: { content }, flags: { [MODULE]: { published: wordsOf(content) } } };
  const name = t("handout.title");
  const fresh = { _id: HANDOUT_IDS.page, name, type: "text" as const, ...written };
  const ownership = { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER };
  if (page) await page.update(written);
  else if (entry) await entry.createEmbeddedDocuments("JournalEntryPage", [fresh], { keepId: true });
  else
    await CONFIG.JournalEntry.documentClass.create(
      { _id: HANDOUT_IDS.entry, name, ownership, pages: [fresh] },
      { keepId: true },
    );
  // A GM may have hidden it since.
  if (entry && (entry.ownership.default ?? 0) < ownership.default) await entry.update({ ownership });
  inform(t("handout.published", { name: entry?.name ?? name }));
  openHandout();
}
