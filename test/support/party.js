import { openTable } from "../table/node.js";

/** What the Dungeon Master's Guide charges for each spell level, and its pool at caster level 5. */
export const COST = { 1: 2, 2: 3, 3: 5 };
export const POOL = 27;

export const spellOfLevel = (level) => `Level ${level}`;

/** Gives a level 5 wizard a prepared spell of each level from 1 to 3, and returns the wizard's UUID. */
export async function addWizard(gm, { owner, ...caster } = {}) {
  const uuid = await gm.addCaster({ level: 5, ...caster }, { owner });
  for (const level of [1, 2, 3])
    await gm.driver.addSpell(gm.actor(uuid), { name: spellOfLevel(level), level, time: "1", prepared: true });
  await gm.table.settle();
  return uuid;
}

/** A GM, and a player with a wizard, under DMG Points unless `ruleset` says otherwise. */
export async function seatParty({ ruleset = "dmg-points", options, owner = "player", ...tableOptions } = {}) {
  const table = await openTable(tableOptions);
  const gm = await table.join("gm");
  await gm.api.configure({ ruleset, options });
  const uuid = await addWizard(gm, { owner });
  return { table, gm, player: await table.join("player"), uuid };
}

export async function cast(client, uuid, level) {
  const result = await client.api.cast(client.actor(uuid), spellOfLevel(level));
  await client.table.settle();
  return result;
}

export const read = (client, uuid) => client.api.read(client.actor(uuid));

export const pointsOf = (client, uuid) => read(client, uuid).points;

export const ourFlags = (table, uuid) => table.source(uuid).flags.unslotted;
