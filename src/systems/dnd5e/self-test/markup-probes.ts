import { eventually, expectFound, expectSame, listening } from "../../../features/self-test/expect";
import { FULL_POOL, SKIPPED, SPELL_COST, type Probes } from "../../../features/self-test/types";
import { system } from "../system";
import type { Data } from "../types";
import { activityOf, NO_ROLL } from "./caster";

interface Application {
  element: HTMLElement;
  render(options: Data): Promise<unknown>;
  close(): Promise<unknown>;
}

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      renderActivityUsageDialog: (dialog: Application) => void;
    }
  }
}

/** Those of the selectors that nothing has come to match. */
async function missingFrom(root: HTMLElement, selectors: string[]): Promise<string[]> {
  const missing = () => selectors.filter((selector) => !root.querySelector(selector));
  await eventually(() => missing().length === 0);
  return missing();
}

const SHEET_PARTS = [
  ".tab-body .unslotted-tab",
  ".unslotted-sheet-bar",
  "[data-item-id] .unslotted-tag",
  ".pips .unslotted-tag",
  "[data-favorite-id] .unslotted-tag",
];

const DIALOG_PARTS = [".unslotted-cast", '[name="spell.slot"] [value="spell2"]', '[data-action="use"]'];

/** What the adapter assumes of dnd5e's markup. */
export const markupProbes: Probes = {
  async sheet({ actor }) {
    const Sheet: unknown = expectFound("the sheet", system().applications.actor.CharacterActorSheet);
    const sheet = new (Sheet as new (options: Data) => Application)({ document: actor });
    await sheet.render({ force: true });
    const missing = await missingFrom(sheet.element, SHEET_PARTS);
    await sheet.close();
    expectSame("parts missing", missing, []);
  },

  async dialog(fixture) {
    const seen: { dialog?: Application; hasEnded?: true } = {};
    const openAndClose = async () => {
      const use = activityOf(fixture)
        .use(NO_ROLL, {})
        .finally(() => (seen.hasEnded = true));
      await eventually(() => seen.dialog ?? seen.hasEnded);
      const missing = seen.dialog && (await missingFrom(seen.dialog.element, DIALOG_PARTS));
      await seen.dialog?.close();
      await use;
      return missing;
    };
    const see = (dialog: Application) => void (seen.dialog = dialog);
    const missing = await listening("renderActivityUsageDialog", see, openAndClose);
    // Midi-QOL skips the dialog.
    if (!missing && fixture.points() === FULL_POOL - SPELL_COST) return SKIPPED;
    expectSame("parts missing", expectFound("the dialog", missing), []);
    expectSame("points after closing it", fixture.points(), FULL_POOL);
    return undefined;
  },

  async oneUndo(fixture) {
    const { message } = await fixture.cast();
    const card = await message.renderHTML();
    const missing = await missingFrom(card, ['[data-unslotted-action="undo"]']);
    const refunds = card.querySelectorAll('[data-action*="refund" i]').length;
    expectSame("parts missing, and Refund buttons", [missing, refunds], [[], 0]);
  },
};
