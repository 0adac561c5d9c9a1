import { openTable } from "../table/node.js";

/** Dice totals for every level from `from` to `to`. */
export const rollsOf = (total, from, to) =>
  Object.fromEntries(Array.from({ length: to - from + 1 }, (_, index) => [from + index, total]));

/**
 * Seats one AD&D caster at a fresh table, under the built module. Everything is done by its player through the API,
 * or by the GM through `gm`.
 */
export async function seat(ruleset, { rolls, ...caster }, options = {}, tableOptions = {}) {
  const table = await openTable(tableOptions);
  const [gmClient, client] = [await table.join("gm"), await table.join("player")];
  await gmClient.api.configure({ ruleset, options });
  const uuid = await gmClient.addCaster({ class: "wizard", ...caster }, { owner: "player" });

  const settled = async (work) => {
    const result = await work;
    await table.settle();
    return result;
  };

  function controls(user) {
    const { api } = user;
    const actor = user.actor(uuid);
    const spell = async ({ level, name = `Spell ${level}`, prepared = true, learned, notes, ...rest }) => {
      const owned = gmClient.actor(uuid);
      const item = await settled(gmClient.driver.addSpell(owned, { name, level, prepared, ...rest }));
      if (notes || learned === false) await settled(gmClient.api.configureSpell(item, { learned, ...notes }));
      return name;
    };
    return {
      api,
      actor,
      client: user,
      spell,
      read: () => api.read(actor),
      quote: (name, choices) => api.quote(actor, name, choices),
      /** Confirms a risk, if there is one. */
      async cast(name, choices, ...faces) {
        await user.dice(...faces);
        if (api.quote(actor, name, choices)?.risks.length) await user.answer(true);
        return settled(api.cast(actor, name, choices));
      },
      async act(name, input, ...faces) {
        await user.dice(...faces);
        return settled(api.act(actor, name, input));
      },
      async rest(kind, ...faces) {
        await user.dice(...faces);
        return settled(api.rest(actor, kind));
      },
      undo: (key) => settled(api.undo(actor, key)),
      prepare: (name, prepared = true) => settled(api.setPrepared(actor, name, prepared)),
    };
  }

  const gm = controls(gmClient);
  if (rolls) await gm.act("setRolls", { rolls });
  return {
    ...controls(client),
    table,
    gm,
    settled,
    set: (changes) => settled(gmClient.driver.set(gm.actor, changes)),
    configure: (changes) => settled(gm.api.configure(changes)),
    profile: (changes) => settled(gm.api.configureActor(gm.actor, changes)),
    async pass(hours, activity, ...faces) {
      await gmClient.dice(...faces);
      await settled(gm.api.passTime({ hours, activity, actors: [gm.actor] }));
    },
    /** Moves the world clock and nothing else. */
    advance: (seconds) => settled(gmClient.game.time.advance(seconds)),
    async fight() {
      const combat = await gmClient.globals.Combat.create({ active: true, combatants: [{ actorId: gm.actor.id }] });
      await settled(combat.startCombat());
      return { nextRound: () => settled(combat.nextRound()), end: () => settled(combat.delete()) };
    },
  };
}
