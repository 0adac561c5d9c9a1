import { MODULE } from "../../foundry/runtime";

/** Fixed ids, so that publishing again finds the page wherever the GM has moved it, and two GMs cannot make two. */
export const HANDOUT_IDS = { entry: `${MODULE}Journal`, page: `${MODULE}Handout` };

/** The published page of house rules, if there is one that this user may read. */
export function handoutPage(): JournalEntryPage | undefined {
  const page = game.journal.get(HANDOUT_IDS.entry)?.pages.get(HANDOUT_IDS.page);
  return page?.testUserPermission(game.user, "OBSERVER") ? page : undefined;
}

export function openHandout(): void {
  const sheet = handoutPage()?.parent?.sheet;
  const options = { force: true, pageId: HANDOUT_IDS.page };
  // A system or module may still give journals a sheet of the first application framework.
  if (sheet instanceof foundry.applications.api.ApplicationV2) void sheet.render(options);
  else sheet?.render(true, options);
}
