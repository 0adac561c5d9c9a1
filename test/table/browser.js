import { afterAll, onTestFinished } from "vitest";
import { launchChromium } from "../../tools/chromium.js";
import { BrowserTable } from "./harness/browser-table.js";

export { SCENE_ID, USERS } from "./server/world.js";
export { hasShared, sharedPath } from "./harness/shared.js";

let launched;

/** One browser serves all the tests of a file. */
export const browser = () => (launched ??= launchChromium());

afterAll(async () => (await launched)?.close());

/** Opens a fresh world for the running test. It closes with the test, and fails it if any problem is left. */
export async function openTable(options = {}) {
  const table = await BrowserTable.open(await browser(), options);
  onTestFinished(() => table.close());
  return table;
}
