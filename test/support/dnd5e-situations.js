// A dnd5e table under DMG Points, and what users do at it.
import { openTable } from "../table/node.js";
import { character } from "../table/systems/dnd5e/samples/casters.js";
import { consuming, feature } from "../table/systems/dnd5e/samples/features.js";
import { idOf } from "../table/systems/dnd5e/samples/spells.js";

const BOOK = ["Fire Bolt", "Mage Armor", "Shield", "Misty Step", "Flaming Sphere", "Fireball", "Haste", "Disintegrate"];

export const caster = (classes, rest) => character({ classes, spells: BOOK, ...rest });
export const wizard = (level = 5, rest) => caster({ wizard: level }, rest);

/** A feature that spends points, or with a negative cost restores them. */
export const costing = (name, value) =>
  feature(name, "", [consuming("Use", [{ type: "unslotted", target: "", value }])]);

export const change = (key, value, mode = 2) => ({ key: `flags.unslotted.${key}`, mode, value });

export const worn = (name, changes, attuned = true) => ({
  _id: idOf(name),
  name,
  type: "equipment",
  system: { equipped: true, attunement: "required", attuned, properties: ["mgc"] },
  effects: [{ name, transfer: true, changes }],
});

/** One user's hands on one actor. Each act waits until the table is quiet. */
export function seat(client, uuid) {
  const actor = () => client.actor(uuid);
  const item = (name) => actor().items.getName(name);
  const act = async (deed) => {
    const result = await deed;
    await client.table.settle();
    return result;
  };
  const enter = (field, values) =>
    Object.assign(field, values).dispatchEvent(new client.globals.Event("change", { bubbles: true }));
  return {
    uuid,
    item,
    act,
    get actor() {
      return actor();
    },
    get state() {
      return client.api.read(actor());
    },
    /** Such as "22/27", or null for an actor with no pool. */
    get pool() {
      const { points, max } = this.state ?? {};
      return max === undefined ? null : `${points}/${max}`;
    },
    /** The ordinary slots that are left. */
    get slots() {
      return client.driver.read(actor()).slots;
    },
    cast: (name, level) => act(client.driver.cast(actor(), item(name), { level })),
    rest: (kind) => act(client.driver.rest(actor(), kind)),
    cost: (name, choices) => client.api.quote(actor(), item(name), choices).cost,
    setPoints: (amount) => act(client.api.act(actor(), "set", { amount })),
    configure: (profile) => act(client.api.configureActor(actor(), profile)),
    give: (data) => act(actor().createEmbeddedDocuments("Item", [data])),
    click: (within, selector) => act(within.querySelector(selector).click()),
    type: (field, value) => act(enter(field, { value })),
    choose: (select, label) => act(enter(select, { selectedIndex: [...select.options].map(textOf).indexOf(label) })),
    get dialog() {
      return client.document.querySelector(".activity-usage");
    },
    /** Starts a use and leaves its dialog open. */
    async openDialog(name) {
      void item(name).use({ subsequentActions: false });
      await client.table.settle();
      return this.dialog;
    },
    async openSheet() {
      await act(actor().sheet.render(true));
      return actor().sheet.element;
    },
  };
}

/** A GM, a player and the player's caster. `rules: null` leaves the settings unsaved, and `version` is dnd5e's. */
export async function sitDown(data = wizard(), { rules = {}, version, ...options } = {}) {
  const table = await openTable({ system: "dnd5e", ...options });
  if (version) table.world.packages.system = { ...table.world.packages.system, version };
  const gm = await table.join("gm");
  if (rules) await gm.api.configure({ ruleset: "dmg-points", ...rules });
  const player = await table.join("player");
  const add = async (actor) => seat(player, await table.addActor(actor, { owner: "player" }));
  const me = await add(data);
  table.resetCounts();
  return { table, gm, player, me, add, asGm: seat(gm, me.uuid) };
}

export const textOf = (element) => element.textContent.replace(/\s+/g, " ").trim();

export const cardsOf = (client) => [...client.document.querySelectorAll(".chat-message")];

/** Opens one of the module's windows from the settings. */
export async function openMenu(client, key) {
  await client.run((key) => void new (game.settings.menus.get(`unslotted.${key}`).type)().render({ force: true }), key);
}
