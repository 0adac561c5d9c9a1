// Sample data and shorthands for casting on dnd5e.
import { describe } from "vitest";
import { setUpCaster } from "../../support/node.js";
import { character } from "../../table/systems/dnd5e/samples/casters.js";
import { consuming, feature } from "../../table/systems/dnd5e/samples/features.js";
import { idOf } from "../../table/systems/dnd5e/samples/spells.js";

const BOOK = ["Fire Bolt", "Mage Armor", "Shield", "Misty Step", "Flaming Sphere", "Fireball", "Haste", "Disintegrate"];

export const caster = (classes, rest) => character({ classes, spells: BOOK, ...rest });
export const wizard = (level = 5, rest) => caster({ wizard: level }, rest);
export const withItems = (data, ...items) => ({ ...data, items: [...data.items, ...items] });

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

/** On Foundry 14 and dnd5e 6, unless the options say otherwise. */
export const setUp = (data = wizard(), options) => setUpCaster({ system: "dnd5e", generation: 14, data, ...options });

/** The same, with the pool at `points`. */
export async function setUpAt(points, data, options) {
  const users = await setUp(data, options);
  await users.gm.act("set", { amount: points });
  users.table.resetCounts();
  return users;
}

/** Runs a suite on dnd5e 6 and on 5.3, handing it the options for each. */
export const onBothVersions = (name, suite) =>
  describe.each([
    ["6", 14],
    ["5", 13],
  ])(`${name}, on dnd5e %s`, (systemVersion, generation) => suite({ systemVersion, generation }));

export const restWith = (user, kind, config) =>
  user.settled(user.actor.initiateRest({ type: kind, dialog: false, ...config }));

export const usesOf = (user, name) => user.item(name).system.uses.value;

export const buttonOf = (user, action) =>
  user
    .cards()
    .findLast((card) => card.querySelector(".chat-card"))
    .querySelector(`[data-action="${action}"]`);

export const undoLatest = (user) => user.undo(user.api.history(user.actor).find(({ undone }) => !undone).key);
