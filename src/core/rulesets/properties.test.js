import * as fc from "fast-check";
import { expect, it } from "vitest";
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

const RULES = [
  { name: "Dearer", counter: { each: "spell", max: 3 }, then: [{ cost: "@counter" }, { counter: 1 }] },
  { name: "Overcast", when: "short", above: 1, then: [{ damage: "(@spellLevel)d4" }, { exhaustion: 1 }] },
  {
    name: "Risky",
    roll: { formula: "1d20", target: "5 + @spellLevel", fumble: 2 },
    then: [
      { if: "fail", lose: true },
      { if: "fail", close: "level", rounds: "1d4" },
      { if: "fumble", hitDice: 1 },
    ],
  },
];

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

const day = fc.constantFrom(...Object.keys(CHOICES)).chain((ruleset) =>
  fc.record({
    ruleset: fc.constant(ruleset),
    customRules: fc.oneof(fc.constant([]), fc.subarray(RULES)),
    who: caster,
    steps: fc.array(step(ruleset), { minLength: 4, maxLength: 10 }),
    last: cast(ruleset),
  }),
);

async function take(wizard, { level, choices, seconds, activity, rest, restore, int }) {
  if (choices) return wizard.cast(`Spell ${level}`, choices);
  if (activity) return wizard.pass(seconds / 3600, activity);
  if (rest) return wizard.rest(rest);
  return int ? wizard.set({ int }) : wizard.act("restore", { amount: restore });
}

const inHand = ({ points = 0, schoolPoints = 0 }) => points + schoolPoints;

it("the quote is the charge, a pool stays within its maximum, and undo restores the state and the actor", () =>
  fc.assert(
    fc.asyncProperty(day, async ({ ruleset, customRules, who, steps, last }) => {
      const wizard = await setUpCaster(ruleset, who, { burnout: true }, { customRules });
      for (let level = 0; level <= 5; level++)
        wizard.spell({ level, time: "4", school: level % 2 ? "Evocation" : "Illusion" });
      let before = wizard.read();
      for (const each of steps) {
        const quote = each.choices && wizard.quote(`Spell ${each.level}`, each.choices);
        const done = await take(wizard, each);
        const after = wizard.read();
        if (quote) expect([done.refused, done.cost]).toEqual([quote.refused, quote.refused ? undefined : quote.cost]);
        // A drained ability lowers the pool as well.
        if (quote && before.max === after.max) expect(inHand(before) - inHand(after)).toBe(done.cost ?? 0);
        expect(after.points ?? 0).toBeLessThanOrEqual(after.max ?? 0);
        expect(after.schoolPoints ?? 0).toBeLessThanOrEqual(after.schoolMax ?? 0);
        before = after;
      }

      const actor = () => [JSON.stringify(wizard.actor.creature), wizard.actor.statuses];
      const untouched = actor();
      const { key } = await take(wizard, last);
      if (key) await wizard.gm.undo(key);
      expect([wizard.read(), actor()]).toEqual([before, untouched]);
    }),
    RUNS,
  ));

it("splitting a span of time changes nothing, even with entries between the parts", () =>
  fc.assert(
    fc.asyncProperty(
      fc.constantFrom(["mana", {}], ["spell-points", {}], ["dmg-points", { hourly: { walking: 1, sleeping: 2.5 } }]),
      caster,
      activity,
      fc.array(fc.integer({ min: 1, max: 14_000 }), { minLength: 2, maxLength: 4 }),
      async ([ruleset, options], who, target, parts) => {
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
