/**
 * What a level 5 wizard's two pools should hold, worked out from docs/common-rules.md with none of the module's code.
 * It keeps a list of what went on record, and plays it through for each answer.
 */

const HOUR = 3600;

export const MAX = { "dmg-points": 27, mana: 36 };
export const COSTS = { "dmg-points": [0, 2, 3, 5], mana: [0, 1, 3, 5] };
const MANA_AN_HOUR = { exertion: 0, walking: 2, resting: 4, sleeping: 8 };

function regain(state, seconds, pace) {
  state.spent.mana = Math.max(0, state.spent.mana - (MANA_AN_HOUR[pace] * seconds) / HOUR);
}

/** Only hours beyond `paidUntil` pay, and the first of them may still be combat. */
function runClock(state, to) {
  const seconds = Math.max(0, to - (state.paidUntil ?? to));
  const fought = Math.min(seconds, state.fightLeft);
  regain(state, seconds - fought, state.pace);
  state.fightLeft -= fought;
  state.paidUntil = Math.max(state.paidUntil ?? to, to);
}

function spendTime(state, at, { seconds, pace, onClock }) {
  const unpaid = onClock ? Math.max(0, at + seconds - state.paidUntil) : seconds;
  regain(state, unpaid, pace);
  state.fightLeft = Math.max(0, state.fightLeft - unpaid);
  if (onClock) state.paidUntil += unpaid;
}

function play(state, { at, inCombat = state.inCombat, resumes, restarts, undone, deed = {} }) {
  if (restarts) state.paidUntil = at;
  runClock(state, at);
  if (inCombat !== state.inCombat || resumes) state.fightLeft = inCombat ? HOUR : 0;
  state.inCombat = inCombat;
  if (state.fightLeft > 0) state.fightLeft = HOUR;
  if (undone) return;

  const { pool, spends, time, refills, pace, casts } = deed;
  if (time) spendTime(state, at, time);
  if (state.fightLeft > 0) state.fightLeft = HOUR;
  if (spends && pool in MAX) state.spent[pool] = Math.max(0, state.spent[pool] + spends);
  if (refills) state.spent["dmg-points"] = 0;
  state.pace = pace ?? (casts && state.pace === "sleeping" ? "resting" : state.pace);
}

export class Model {
  #start = { spent: { "dmg-points": 0, mana: 0 }, pace: "walking", inCombat: false, fightLeft: 0 };
  #events = [];

  record(event) {
    this.#events.push(event);
    // Nothing this old can be undone.
    if (this.#events.length > 60) play(this.#start, this.#events.shift());
  }

  undo(key) {
    this.#events.findLast((event) => event.key === key).undone = true;
  }

  points(pool, now) {
    const state = { ...this.#start, spent: { ...this.#start.spent } };
    for (const event of this.#events) play(state, event);
    runClock(state, now);
    return Math.max(0, Math.floor(MAX[pool] - state.spent[pool] + 1e-6));
  }
}
