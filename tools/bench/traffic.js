/** What crosses the network. These are counts, so the clients run in Node. */
import { NodeTable } from "../../test/table/harness/node-table.js";
import { measureAt } from "./page.js";
import { median } from "./profile.js";
import { freshWizard, partyOf, PLATFORM, SPELL } from "./worlds.js";

const LATENCY_MS = 50;

const inNode = ({ saved }, { user = "player", ...options }, measure) =>
  measureAt(new NodeTable({ ...PLATFORM, saved, ...options }), user, measure);

/** Runs in the client, and gives the milliseconds until the card is there. */
function timeToCard(uuid, spell) {
  const actor = fromUuidSync(uuid);
  const start = performance.now();
  void standIn.driver.cast(actor, actor.items.getName(spell));
  return new Promise((resolve) => Hooks.once("createChatMessage", () => resolve(performance.now() - start)));
}

async function castIn(world, options) {
  const runs = [];
  while (runs.length < 5) {
    const measure = async (client, table) => ({
      time: await client.run(timeToCard, world.uuid, SPELL),
      ...table.traffic,
    });
    runs.push(await inNode(world, { latency: LATENCY_MS, ...options }, measure));
  }
  return { ...runs[0], time: median(runs.map(({ time }) => time)) };
}

export async function trips() {
  const plain = await freshWizard();
  const slots = await castIn(plain, { module: false });
  const casts = {
    "with slots, and the module off": slots,
    "from a pool": await castIn(plain),
    "with a mana check": await castIn(await freshWizard({ ruleset: "mana-check" }, { level: 1 })),
    "that brings fatigue": await castIn(await freshWizard({ ruleset: "mana" }, { level: 1 })),
  };
  const rest = async (client, table) => {
    await client.run(timeToCard, plain.uuid, SPELL);
    table.resetCounts();
    await client.run((uuid) => void standIn.driver.rest(fromUuidSync(uuid), "long"), plain.uuid);
    return table.traffic.requests;
  };
  const added = (await inNode(plain, {}, rest)) - (await inNode(plain, { module: false }, rest));
  const writes = await inNode(await partyOf(500), { user: "gm" }, async (client, table) => {
    await client.run(() => game.time.advance(3600));
    return table.counts.writes + table.counts.messages;
  });
  return [
    ...Object.entries(casts).map(([what, { requests, waitsForCard, time }]) => [
      `A cast ${what}`,
      `${requests} requests, ${waitsForCard} waits, ${time.toFixed(0)} ms`,
      ...(casts[what] === slots ? [] : ["no more waits than slots", waitsForCard <= slots.waitsForCard]),
    ]),
    ["Requests added to a long rest", added, "0", added <= 0],
    ["Writes when the clock moves, with 500 casters", writes, "0", writes === 0],
  ];
}
