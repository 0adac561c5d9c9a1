import { pick, seededRandom } from "../../table/common/random.js";

/** The network clears after this many actions, so no write is later than the 50 steps that can be undone. */
const ACTIONS_PER_GUST = 40;

const tick = () => new Promise((resolve) => setImmediate(resolve));

/**
 * Plays random actions from the GM and two players without waiting for any of them, while the network delays,
 * reorders and refuses writes, and clients drop out and come back. It ends with everyone online and nothing in flight.
 *
 * @param choose gives the promise of one action, from a client and a random number generator
 * @returns the clients, what every action that finished resolved to, and how often each kind of trouble struck
 */
export async function storm(table, { seed, actions, choose }) {
  const random = seededRandom(seed);
  const chance = (probability) => random() < probability;
  const trouble = { refusals: 0, disconnects: 0, withoutGm: 0 };
  const results = [];
  const surprises = [];

  const users = ["gm", "player", "player2"];
  const online = new Map();
  const rejoin = async (user) => online.has(user) || online.set(user, await table.join(user));
  for (const client of table.clients) await table.leave(client);
  table.network.chaos({ seed });

  for (let done = 0; done < actions; done += ACTIONS_PER_GUST) {
    for (const user of users) if (chance(0.5) || !online.size) await rejoin(user);
    table.network.refuse(({ type }) => type !== "ChatMessage" && chance(0.05) && ++trouble.refusals);
    if (chance(0.5)) table.network.hold(pick(random, [...online.values()]));

    for (let step = 0; step < ACTIONS_PER_GUST; step++) {
      const [user, client] = pick(random, [...online]);
      choose(client, random).then(
        (result) => results.push(result),
        (error) => /^The server refused/.test(error.message) || surprises.push(error),
      );
      if (!online.has("gm")) trouble.withoutGm++;
      while (chance(0.8)) await tick();
      if (online.size > 1 && chance(0.005)) {
        trouble.disconnects++;
        online.delete(user);
        await table.leave(client);
      }
    }
    table.network.release();
    await table.settle();
    table.network.refuse(null);
  }

  for (const user of users) await rejoin(user);
  if (surprises.length) throw surprises[0];
  return { clients: [...online.values()], results, trouble };
}
