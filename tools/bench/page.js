import { BrowserTable } from "../../test/table/harness/browser-table.js";
import { PLATFORM } from "./worlds.js";

export const kB = (bytes) => `${(bytes / 1000).toFixed(1)} kB`;
export const ms = (time) => `${time.toFixed(time < 10 ? 1 : 0)} ms`;

/** Opens a saved world in a page of its own, for as long as `measure` takes. */
export async function inPage(browser, { saved }, { user = "player", ...options }, measure) {
  const table = await BrowserTable.open(browser, { ...PLATFORM, saved, shell: false, ...options });
  try {
    const client = await table.join(user);
    table.resetCounts();
    return await measure(client, table);
  } finally {
    await table.close();
  }
}
