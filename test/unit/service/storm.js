import assert from "node:assert/strict";
import { AFTER_REST } from "../../../src/core/service/caster-service";
import { castingOf, poolsOf, summaryOf, timersOf } from "../../../src/core/service/queries";
import { pick, seededRandom } from "../../table/common/random.js";
import { formulas } from "../support/formulas.js";
import { memoryTable, spellOf } from "./memory-table.js";
import { COSTS, MAX, Model } from "./storm-model.js";

const HOUR = 3600;
const RULESETS = ["mana", "mana", "mana", "dmg-points", "dmg-points", "spell-points", "mana-check", "slots"];
const PACES = ["exertion", "walking", "resting", "sleeping"];

const restOf = (kind, seconds = (kind === "long" ? 8 : 1) * HOUR, onClock = false) => ({
  time: { seconds, pace: kind === "long" ? "sleeping" : "resting", onClock },
  refills: kind === "long",
});

const castOf = (pool, level) => ({ pool, spends: COSTS[pool]?.[level], casts: true });

/** Each tells the model what it means to do, by `intend`, and does it. It gives something false if nothing came of it. */
export const ACTIONS = {
  async cast({ user, actor, pool, any, intend }) {
    const level = any([1, 2, 3]);
    const messageMode = any([undefined, undefined, "gm", "blind", "self"]);
    const name = `${messageMode ? "Secret" : "Open"} ${level}`;
    intend(castOf(pool, level));
    return (await user.cast(actor, spellOf(level, { name, time: any(["1", "3 rounds"]) }), {}, { messageMode })).key;
  },

  async castTogether({ users, actor, pool, intend }) {
    intend(castOf(pool, 1));
    return (await Promise.all(users.map((user) => user.cast(actor, spellOf(1))))).every(({ key }) => key);
  },

  /** Points turned into something else and back, as Font of Magic does, and perhaps taken back. */
  async roundTrip({ user, actor, pool, any, intend, points }) {
    const before = points();
    intend({ pool, spends: 3 });
    const { key } = await user.act(actor, "spend", { amount: 3 });
    if (!key) return false;
    intend({ pool, spends: -3 });
    const back = await user.act(actor, "restore", { amount: 3 });
    if (any([true, false]) && !(await user.undo(actor, back.key))) await user.undo(actor, key);
    assert.ok(points() <= before, "a round of spending, restoring and undoing gained points");
    return true;
  },

  async undo({ user, actor, any }) {
    const rows = user.casterOf(actor) ? user.history(user.read(actor)) : [];
    return rows.length > 0 && !(await user.undo(actor, any([rows[0], any(rows)]).key));
  },

  async release({ gm, actors }) {
    const actor = actors.find((each) => gm.ledgerOf(each).state.body.heldSpell);
    return actor && (await gm.act(actor, "release")).key;
  },

  async pace({ user, actor, any, intend }) {
    const pace = any(PACES);
    intend({ pace });
    return (await user.act(actor, "activity", { target: pace })).key;
  },

  async ownRest({ user, actor, any, intend }) {
    const kind = any(["short", "short", "long"]);
    intend(restOf(kind));
    return (await user.rest(actor, { kind })).key;
  },

  /** The system's rest, of any length or none that makes sense, with the clock moved before it, after it or not at all. */
  async systemRest({ table, user, actor, any, intend }) {
    const [kind, seconds] = [any(["short", "short", "long"]), any([300, HOUR, 8 * HOUR, "8h", -60, NaN, undefined])];
    const makesSense = seconds > 0;
    const clock = makesSense && any([false, "before", "after"]);
    const startedAt = table.now;
    if (clock === "before") table.now += seconds;
    intend(restOf(kind, makesSense ? seconds : undefined, !!clock), startedAt);
    const entry = user.buildRestEntry(actor, { kind, seconds, movesClock: !!clock }, startedAt);
    const saved = entry && (await user.save(actor, entry));
    if (clock === "after") table.now += seconds;
    return entry && (await user.confirmSaved(actor, entry, saved)).key;
  },

  async passTime({ table, gm, actor, any, intend }) {
    const time = { seconds: any([600, HOUR, 2 * HOUR]), pace: any(PACES), onClock: true };
    intend({ time });
    const step = { action: "pass", input: { amount: time.seconds, target: time.pace } };
    const { key } = await gm.perform(actor, [step, ...AFTER_REST]);
    table.now += time.seconds;
    return key;
  },

  advance: ({ table, any }) => (table.now += any([1, 60, 600, HOUR])) || true,

  rewind: ({ table, any }) => (table.now -= any([60, HOUR, 2 * HOUR])) || true,

  async restartClock({ table, gm, actor }) {
    const isBehind = gm.ledgerOf(actor).state.time > table.now;
    if (isBehind) await gm.record(actor, "restartClock", { restart: true });
    return isBehind;
  },

  /** Starts a combat, moves its tracker or ends it. Many are left open. */
  async combat({ gm, actor, any }) {
    const fighting = ((actor.original ?? actor).fighting = any([true, false]));
    await gm.runUpkeep(actor, { trackerMoved: fighting });
    return true;
  },

  async changeRuleset({ table, gm, actors, any }) {
    table.setRules({ ruleset: any(RULESETS) });
    for (const actor of actors) await gm.runUpkeep(actor);
    return true;
  },
};

const WEIGHTS = { cast: 8, castTogether: 2, undo: 2, release: 3, advance: 2 };
const DECK = Object.keys(ACTIONS).flatMap((name) => Array(WEIGHTS[name] ?? 1).fill(name));

/**
 * Plays seeded actions on a caster, its shape and its unlinked token, while writes are refused and clients drop out.
 * After each: the ledger can be read, the pools are the model's, and an observer is shown no private spell.
 *
 * @returns how often each action took effect, and each kind of trouble struck
 */
export async function storm({ seed, actions }) {
  const random = seededRandom(seed, 1);
  const any = (list) => pick(random, list);
  const options = { mana: { levelUp: "max", fatigue: false, freeMagicFactor: 1 } };
  const table = memoryTable({ rules: { ruleset: "mana", options }, formulas, seed });
  const [base, token, shape] = [table.addActor(), table.addActor(), table.addActor()];
  Object.assign(token, { base });
  Object.assign(shape, { original: base });
  const actors = [base, token, shape];
  const models = new Map([base, token].map((actor) => [actor, new Model()]));
  const modelOf = (actor) => models.get(actor.original ?? actor);

  const done = {};
  const count = (what) => (done[what] = (done[what] ?? 0) + 1);
  let [intent, dropOut] = [];

  /** The model hears of each write that lands: when it was, and what the action meant by it. */
  function tellModel(actor, { entries }) {
    const inCombat = table.rules.ruleset === "slots" ? undefined : (actor.original ?? actor).fighting;
    for (const [key, { seq, live, by, kind, permanent }] of Object.entries(entries)) {
      const { deed, at = table.now } = (by && kind !== "release" && intent) || {};
      if (kind === "restartClock") modelOf(actor).record({ at, restarts: true });
      else if (seq) modelOf(actor).record({ key, at, inCombat, resumes: permanent?.fighting, deed });
      else if (live === 0) modelOf(actor).undo(key);
    }
  }

  function join(id) {
    const { write } = table.gm.ports;
    const neverAnswered = (what) => new Promise(() => (count(what), dropOut()));
    return table.join(id, {
      reportError() {},
      async write(actor, patch, ...cost) {
        // Two clients that write at once are spared, so that one's dropping out leaves nothing of the other's in flight.
        const luck = dropOut ? random() : 1;
        if (luck < 0.02) throw new Error(`Refusal ${count("refusedWrite")}`);
        if (luck < 0.03) return neverAnswered("lostWrite");
        await write(actor, patch, ...cost);
        tellModel(actor, patch);
        if (luck < 0.04) return neverAnswered("lostCard");
      },
    });
  }

  const observer = table.join("observer");
  const pointsOf = (actor) => poolsOf(observer.read(actor))[0]?.value ?? 0;
  let users = [join("gm"), join("player")];

  for (let step = 0; step < actions; step++) {
    const [name, actor, user] = [any(DECK), any(actors), any(users)];
    const dropped = Promise.withResolvers();
    [intent, dropOut] = [undefined, name === "castTogether" ? undefined : () => dropped.resolve("dropped")];
    const intend = (deed, at) => (intent = { deed, at });
    const stage = { table, users, gm: users[0], user, actors, actor, any, intend, pool: table.rules.ruleset };
    const play = async () => {
      const result = await Promise.try(ACTIONS[name], { ...stage, points: () => pointsOf(actor) }).catch((error) => {
        if (!error.message.startsWith("Refusal")) throw error;
      });
      await Promise.all(users.flatMap((each) => actors.map((caster) => each.whenIdle(caster))));
      return result;
    };
    const result = await Promise.race([play(), dropped.promise]);
    if (result === "dropped") users = [join("gm"), join("player")];
    else if (result) count(name);

    for (const each of step % 10 === 0 ? actors : [actor]) {
      const where = `seed ${seed}, step ${step} (${name}), ${each.id}`;
      const snapshot = observer.read(each);
      assert.ok(snapshot.status === "caster" || observer.ledgerOf(each), `${where}: the ledger cannot be read`);
      if (snapshot.status !== "caster") continue;
      const pool = snapshot.ruleset.id;
      if (pool in MAX) assert.equal(poolsOf(snapshot)[0].value, modelOf(each).points(pool, table.now), where);
      const shown = [observer.history(snapshot), timersOf(snapshot), castingOf(snapshot), summaryOf(snapshot)];
      assert.doesNotMatch(JSON.stringify(shown), /Secret/, where);
    }
  }
  return done;
}
