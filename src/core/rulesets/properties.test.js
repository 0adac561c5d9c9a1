import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { setUpCaster } from "../../../test/unit/support/caster.js";

const RUNS = { seed: 20270102, numRuns: 200 };

const CHOICES = {
  mana: fc.record({
    boost: fc.nat(4),
    limits: fc.subarray(["reduced-power", "prolonged", "condition"], { maxLength: 2 }),
  }),
  "spell-points": fc.record({ boost: fc.nat(2), speed: fc.nat(2), extra: fc.subarray(["save", "damage"]) }),
  "dmg-points": fc.constant({}),
  "mana-check": fc.record({ burnout: fc.boolean() }),
};

const activity = fc.constantFrom("exertion", "walking", "resting", "sleeping");

const caster = fc.record({
  level: fc.integer({ min: 3, max: 20 }),
  int: fc.integer({ min: 9, max: 19 }),
  hp: fc.integer({ min: 1, max: 20 }),
  school: fc.constantFrom("", "evocation"),
});

const cast = (ruleset) => fc.record({ level: fc.integer({ min: 0, max: 5 }), choices: CHOICES[ruleset] });

const step = (ruleset) =>
  fc.oneof(
    { weight: 4, arbitrary: cast(ruleset) },
    fc.record({ seconds: fc.nat(20_000), activity }),
    fc.record({ rest: fc.constantFrom("short", "long") }),
    fc.record({ restore: fc.nat(200) }),
    fc.record({ int: fc.integer({ min: 9, max: 19 }) }),
  );

const days = (ruleset) => fc.array(step(ruleset), { minLength: 5, maxLength: 15 });

async function withBook(ruleset, who, options = { burnout: true }) {
  const wizard = await setUpCaster(ruleset, who, options);
  for (let level = 0; level <= 5; level++)
    wizard.spell({ level, time: "4", school: level % 2 ? "Evocation" : "Illusion" });
  return wizard;
}

async function take(wizard, { level, choices, seconds, activity, rest, restore, int }) {
  if (choices) return wizard.cast(`Spell ${level}`, choices);
  if (activity) return wizard.pass(seconds / 3600, activity);
  if (rest) return wizard.rest(rest);
  return int ? wizard.set({ int }) : wizard.act("restore", { amount: restore });
}

const inHand = ({ points = 0, schoolPoints = 0 }) => points + schoolPoints;

describe.each(Object.keys(CHOICES))("under %s", (ruleset) => {
  it("the quote is the charge, and a pool stays within its maximum", () =>
    fc.assert(
      fc.asyncProperty(caster, days(ruleset), async (who, steps) => {
        const wizard = await withBook(ruleset, who);
        for (const each of steps) {
          const before = wizard.read();
          const quote = each.choices && wizard.quote(`Spell ${each.level}`, each.choices);
          const done = await take(wizard, each);
          const after = wizard.read();
          if (quote) expect([done.refused, done.cost]).toEqual([quote.refused, quote.refused ? undefined : quote.cost]);
          // A drained ability lowers the pool as well.
          if (quote && before.max === after.max) expect(inHand(before) - inHand(after)).toBe(done.cost ?? 0);
          expect(after.points ?? 0).toBeLessThanOrEqual(after.max ?? 0);
          expect(after.schoolPoints ?? 0).toBeLessThanOrEqual(after.schoolMax ?? 0);
        }
      }),
      RUNS,
    ));

  it("undo restores the state and the actor", () =>
    fc.assert(
      fc.asyncProperty(caster, days(ruleset), cast(ruleset), async (who, steps, last) => {
        const wizard = await withBook(ruleset, who);
        for (const each of steps) await take(wizard, each);
        const snapshot = () => [wizard.read(), JSON.stringify(wizard.actor.creature), wizard.actor.statuses];
        const before = snapshot();
        const { key } = await take(wizard, last);
        if (key) await wizard.gm.undo(key);
        expect(snapshot()).toEqual(before);
      }),
      RUNS,
    ));
});

describe.each([
  ["mana", { fatigue: false }],
  ["spell-points", {}],
])("under %s", (ruleset, options) => {
  it("splitting a span of time changes nothing, even with entries between the parts", () =>
    fc.assert(
      fc.asyncProperty(
        caster,
        activity,
        fc.array(fc.integer({ min: 1, max: 7000 }), { minLength: 2, maxLength: 8 }),
        async (who, target, parts) => {
          const after = async (spans) => {
            const wizard = await setUpCaster(ruleset, who, { levelUp: "max", ...options });
            await wizard.act("set", { amount: 0 });
            await wizard.act("activity", { target });
            for (const seconds of spans) {
              await wizard.advance(seconds);
              await wizard.act("restore", { amount: 0 });
            }
            return wizard.read();
          };
          expect(await after(parts)).toEqual(await after([parts.reduce((a, b) => a + b)]));
        },
      ),
      RUNS,
    ));
});
