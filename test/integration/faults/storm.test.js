import { expect, it, vi } from "vitest";
import { pick } from "../../table/common/random.js";
import { controlsOf, setUpCaster } from "../../support/node.js";
import { COST, ourFlags, spellOfLevel, spells } from "./wizard.js";
import { storm } from "./storm.js";

vi.setConfig({ testTimeout: 300_000 });

const OWNERS = ["player", "player2"];

/** So large, and so far drained, that no cast is unaffordable and no restored point overflows. */
const [MAX, DRAINED] = [100_000, 10_000];
const [SPENT, RESTORED] = [7, 4];

/** The keys of recent entries, newest first, but for the one that drained the pool. */
const deedsOf = (api, actor) => api.history(actor).flatMap(({ key, kind }) => (kind === "set" ? [] : key));

const DEEDS = [
  ...[1, 1, 2, 2, 3].map((level) => (api, actor) => api.cast(actor, spellOfLevel(level))),
  (api, actor) => api.spend(actor, SPENT),
  (api, actor) => api.restore(actor, RESTORED),
  (api, actor) => api.undo(actor, deedsOf(api, actor)[0] ?? "none"),
  (api, actor, random) => api.undo(actor, pick(random, deedsOf(api, actor)) ?? "none"),
];

const priceOf = ({ kind = "cast", name }) => ({ spend: SPENT, restore: -RESTORED, cast: COST[name?.at(-1)] })[kind];

/** Every entry that the server ever accepted for one ledger, with later changes merged in, whatever was folded since. */
function acceptedEntries(table, ledger) {
  const entries = {};
  for (const { flags } of table.log.flatMap(({ type, entries }) => (type === "Actor" ? entries : [])))
    for (const [key, fields] of Object.entries(flags?.unslotted?.[ledger]?.entries ?? {}))
      if (!key.startsWith("-=")) entries[key] = { ...entries[key], ...fields };
  return entries;
}

// The rules are stormed at length in ../service/storm.test.js. These storm the network and Foundry's side.
it.each([
  ["plain", 13, 1],
  ["plain", 14, 2],
  ["dnd5e", 13, 3],
  ["dnd5e", 14, 4],
])("counts every accepted charge once in 1,000 actions, on %s under v%i", async (system, generation, seed) => {
  const options = { maxFormula: String(MAX) };
  const { table, gm, uuid } = await setUpCaster({ spells, system, generation, seed, options, owner: OWNERS });
  const casters = { ledger: uuid, tokenLedger: await table.addToken(uuid, { actorLink: false }) };
  const uuids = Object.values(casters);
  for (const each of uuids) await gm.with(each).act("set", { amount: MAX - DRAINED });
  table.resetCounts();

  const choose = (client, random) => pick(random, DEEDS)(client.api, client.actor(pick(random, uuids)), random);
  const { clients, results, trouble } = await storm(table, { seed, actions: 1000, choose });
  expect(Math.min(...Object.values(trouble))).toBeGreaterThan(0);

  const accepted = {};
  for (const [ledger, each] of Object.entries(casters)) {
    const entries = acceptedEntries(table, ledger);
    Object.assign(accepted, entries);
    const standing = Object.values(entries).filter((entry) => entry.seq && entry.live > 0);
    const points = MAX - DRAINED - standing.reduce((sum, entry) => sum + priceOf(entry), 0);
    expect(clients.map((client) => controlsOf(client, each).read().points)).toEqual([points, points, points]);
    for (const client of clients) expect(client.actor(each).toObject().flags.unslotted).toEqual(ourFlags(table, each));
    expect(Object.keys(ourFlags(table, each)[ledger].entries).length).toBeLessThan(200);
  }

  // A refused write means no spell: whatever was reported done, or has a card, was accepted.
  const carded = table.messages.map(({ flags }) => flags.unslotted?.card?.key);
  expect(results.filter(({ refused }) => !refused).length).toBeGreaterThan(600);
  expect(results.filter(({ refused, key }) => !refused && !accepted[key])).toEqual([]);
  expect(carded.filter((key) => !accepted[key])).toEqual([]);
  expect(new Set(carded).size).toBe(carded.length);
  expect(results.filter(({ code }) => code === "notWritten").length).toBeGreaterThan(0);
});

const DAY = [
  ...[1, 1, 1, 2, 3].map((level) => (client, actor) => client.api.cast(actor, spellOfLevel(level))),
  (client, actor) => client.api.undo(actor),
  (client, actor, random) => client.api.rest(actor, pick(random, ["short", "long"])),
  (client, actor, random) => client.api.act(actor, "activity", { target: pick(random, ["walking", "resting"]) }),
  async (client, actor, random) => client.game.user.isGM && client.game.time.advance(pick(random, [60, 3600, -600])),
];

it.each(["mana", "spell-points", "mana-check"])("leaves all clients agreed under %s, dice and all", async (ruleset) => {
  const { table, uuid } = await setUpCaster({ spells, ruleset, owner: OWNERS });
  const choose = (client, random) => {
    // Risks are declined, or the wizard would spend most of the storm dead.
    client.standIn.answers = Array(100).fill(false);
    return pick(random, DAY)(client, client.actor(uuid), random);
  };
  const { clients, results } = await storm(table, { seed: 5, actions: 400, choose });
  const gm = await table.join("gm");
  const state = controlsOf(gm, uuid).read();
  expect(results.filter((result) => result?.level).length).toBeGreaterThan(30);
  for (const client of clients) expect(controlsOf(client, uuid).read()).toEqual(state);
  expect(gm.actor(uuid).statuses.has("unslotted-fatigue")).toBe(state.fatigue !== "none");
});
