import { readFileSync } from "node:fs";
import { openTable, sharedPath } from "../table/node.js";

export const RULESETS = ["mana", "spell-points", "mana-check", "dmg-points"];

export const exported = (path) => JSON.parse(readFileSync(sharedPath("data", "dnd5e", path), "utf8"));

/** No template to place and no attack or damage dialog afterwards. */
const QUIET = { create: false, subsequentActions: false };

/** One client's hold on one actor. */
function handsOn(table, client, uuid) {
  const actor = client.actor(uuid);
  const settled = async (work) => {
    const result = await work;
    await table.settle();
    return result;
  };
  const item = (name) => actor.items.find((each) => each.name === name && !each.flags.dnd5e?.cachedFor);
  const activity = (name, which = 0) => item(name).system.activities.contents[which];
  const find = (selector) => client.document.querySelector(selector);

  const hands = {
    actor,
    item,
    activity,
    find,
    client,
    read: () => client.api.read(actor),
    points: () => hands.read().points,
    slots: () => client.driver.read(actor).slots,
    uses: (name) => item(name).system.uses.value,
    warnings: async () => (await client.notifications()).map(({ message }) => message).join("\n"),

    /** Uses an activity with the dialog skipped, as a macro would. */
    use: (name, usage = {}, which = 0) =>
      settled(activity(name, which).use({ ...QUIET, ...usage }, { configure: false })),
    cast: (name, choices = {}) => settled(client.api.cast(actor, item(name), choices)),
    rest: (kind, config) => settled(actor[`${kind}Rest`]({ dialog: false, ...config })),
    update: (changes) => settled(actor.update(changes)),
    undo: (key) => settled(client.api.undo(actor, key)),

    /** Starts a use and leaves its dialog open. */
    open: (name, which = 0) => settled(void activity(name, which).use(QUIET)),
    sheet: async () => (await settled(actor.sheet.render({ force: true }))).element,
    card: () =>
      [...client.document.querySelectorAll(".chat-message")].findLast((each) => each.querySelector(".activation-card")),
    button: (action) => hands.card().querySelector(`[data-action="${action}"]`),
    click: (target) => settled((typeof target === "string" ? find(target) : target).click()),
    choose(selector, value) {
      const field = Object.assign(find(selector), typeof value === "boolean" ? { checked: value } : { value });
      return settled(field.dispatchEvent(new client.globals.Event("change", { bubbles: true })));
    },
  };
  return hands;
}

/** A dnd5e world with a GM, and a player who owns the given actor. Pools are at their largest, so that none is rolled. */
export async function seat(data, { ruleset = "dmg-points", options, ...world } = {}) {
  const table = await openTable({ system: "dnd5e", ...world });
  const [gmClient, playerClient] = [await table.join("gm"), await table.join("player")];
  const dice = ["mana", "spell-points"].includes(ruleset) && { levelUp: "max" };
  await gmClient.api.configure({ ruleset, options: { ...dice, ...options } });
  const uuid = await table.addActor(data, { owner: "player" });
  table.resetCounts();
  const hold = (other, client = gmClient) => handsOn(table, client, other);
  return { table, uuid, hold, gm: hold(uuid), player: hold(uuid, playerClient) };
}
