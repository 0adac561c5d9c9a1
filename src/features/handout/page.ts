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

/** Has open tabs redrawn when their link to the handout comes or goes. */
export function watchHandout(): void {
  const onChange = ({ id }: { id: string | null }) => {
    if (id === HANDOUT_IDS.entry || id === HANDOUT_IDS.page) Hooks.callAll("unslotted.change");
  };
  Hooks.on("createJournalEntry", onChange);
  Hooks.on("updateJournalEntry", onChange);
  Hooks.on("deleteJournalEntry", onChange);
  Hooks.on("createJournalEntryPage", onChange);
  Hooks.on("deleteJournalEntryPage", onChange);
}
