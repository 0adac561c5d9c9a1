import { expect } from "vitest";
import { openTable } from "../table/browser.js";

const WINDOWS = { firstRun: "#unslotted-first-run", party: "#unslotted-party", houseRules: "#unslotted-rules" };

export const windowOf = (client, name) => client.page.locator(WINDOWS[name]);

/** Opens one of the module's windows as its button in the settings does. */
export async function openWindow(client, name) {
  await client.run(
    (key) => void new (game.settings.menus.get(`unslotted.${key}`).type)().render({ force: true }),
    name,
  );
  await windowOf(client, name).waitFor();
  await client.table.settle();
  return windowOf(client, name);
}

/** A table with its GM seated. `rules` are stored as the editor would store them. */
export async function openDesk({ ruleset = "dmg-points", rules, ...options } = {}) {
  const stored = rules && { "unslotted.rules": { format: 1, classes: {}, options: {}, ...rules } };
  const table = await openTable({ shell: false, ...options, settings: { "unslotted.ruleset": ruleset, ...stored } });
  return { table, gm: await table.join("gm") };
}

export const setting = (client, key) => client.run((key) => game.settings.get("unslotted", key), key);

/** An icon counts towards the name that Playwright gives a button. */
export async function press(client, within, name) {
  await within.getByRole("button", { name: new RegExp(`^\\P{L}*${name}$`, "u") }).click();
  await client.table.settle();
}

export const api = (client, method, uuid, ...rest) =>
  client.run(
    (method, uuid, rest) => game.modules.get("unslotted").api[method](fromUuidSync(uuid), ...rest),
    method,
    uuid,
    rest,
  );

export const configure = (client, rules) =>
  client.run((rules) => game.modules.get("unslotted").api.configure(rules), rules);

export const messagesTo = async (client) => (await client.notifications()).map(({ message }) => message);

/** Windows redraw a moment after a change. */
export const soon = (read) => expect.poll(read, { timeout: 10_000 });
