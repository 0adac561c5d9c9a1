import { openTable } from "../table/node.js";

/**
 * A GM and a player at a table, with one actor that the player owns: `data`, or else a level 5 wizard with the
 * changes in `caster`. Level dice come up at their highest, so that pools are known.
 */
export async function seat({ ruleset = "mana", options = {}, caster, data, ...tableOptions }) {
  const table = await openTable(tableOptions);
  const gm = await table.join("gm");
  const player = await table.join("player");
  await gm.api.configure({ ruleset, options: ruleset === "mana-check" ? options : { levelUp: "max", ...options } });
  await table.settle();
  const uuid = data
    ? await table.addActor(data, { owner: "player" })
    : await gm.addCaster({ level: 5, ...caster }, { owner: "player" });
  const actor = player.actor(uuid);
  const item = (name) => actor.items.getName(name);

  /** Waits for everything that some work sets off. */
  async function settled(work) {
    const result = await work;
    await table.settle();
    return result;
  }

  return {
    table,
    gm,
    player,
    uuid,
    actor,
    item,
    settled,
    state: () => player.api.read(actor),
    sheet: () => player.driver.read(actor),
    lastCard: () => table.messages.at(-1),
    warnings: async () => (await player.notifications()).map(({ message }) => message),
    asGm: (method, ...args) => settled(gm.api[method](gm.actor(uuid), ...args)),
    update: (changes) => settled(gm.actor(uuid).update(changes)),
    cast: (name, choices) => settled(player.api.cast(actor, name, choices)),

    /** As from the sheet with the dialog skipped, or from our own list where the system has no way to cast. */
    click: (name) => settled((player.driver.cast ?? player.api.cast)(actor, item(name))),

    async learn(name, level, more) {
      await settled(gm.driver.addSpell(gm.actor(uuid), { name, level, time: "1", prepared: true, ...more }));
    },
  };
}

/** A message's words, without its markup. */
export const textOf = ({ content, flavor = "" }) =>
  `${flavor} ${content}`
    .replace(/<[^>]*>/g, " ")
    .replace(/\s+/g, " ")
    .trim();
