import { BrowserTable } from "../../test/table/harness/browser-table.js";
import { PLATFORM } from "./worlds.js";

export const kB = (bytes) => `${(bytes / 1000).toFixed(1)} kB`;
export const ms = (time) => `${time.toFixed(time < 10 ? 1 : 0)} ms`;

/** Joins the table for as long as `measure` takes, and then closes it. */
export async function measureAt(table, user, measure) {
  try {
    const client = await table.join(user);
    table.resetCounts();
    return await measure(client, table);
  } finally {
    await table.close();
  }
}

/** Opens a saved world in a page of its own. */
export const inPage = async (browser, { saved }, { user = "player", ...options }, measure) =>
  measureAt(await BrowserTable.open(browser, { ...PLATFORM, saved, shell: false, ...options }), user, measure);
