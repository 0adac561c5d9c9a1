import { describe, expect, it } from "vitest";
import { setUpCaster } from "../../../test/unit/support/caster.js";
import { offeredChoices } from "./quote";

const RULESETS = ["mana", "spell-points", "mana-check", "dmg-points", "free"];
const FIFTH = { edition: "5e" };
const FREE = { free: true };

describe.each(RULESETS)("under %s", (ruleset) => {
  it("No cost goes above the highest level only for a GM, or with the spell's own use", async () => {
    const wizard = await setUpCaster(ruleset, { level: 1 });
    const [near, far] = [wizard.spell({ level: 2 }), wizard.spell({ level: 6 })];
    const own = wizard.spell({ level: 6, name: "Own", ownUse: true });
    expect([near, far, own].map((spell) => wizard.quote(spell, FREE).code)).toEqual([
      "aboveHighest",
      "aboveHighest",
      undefined,
    ]);
    expect(wizard.gm.quote(far, FREE).refused).toBe(false);
  });

  it("No cost waives the price, the check and the fatigue, unless the GM keeps it", async () => {
    const wizard = await setUpCaster(ruleset, {}, { fatigue: true });
    const before = wizard.read();
    expect(await wizard.cast(wizard.spell({ level: 3 }), FREE)).toMatchObject({ cost: 0, card: { dice: [] } });
    expect(wizard.read()).toEqual(before);
    await wizard.configure({ options: { playersNoCost: false } });
    expect([wizard.quote("Spell 3", FREE).code, wizard.gm.quote("Spell 3", FREE).refused]).toEqual([
      "noCostIsGms",
      false,
    ]);
  });

  it("a ritual is free, only for a ritual, and only at its own level", async () => {
    const wizard = await setUpCaster(ruleset, {}, { playersNoCost: false }, FIFTH);
    const ritual = wizard.spell({ level: 1, name: "Alarm", ritual: true, prepared: false });
    expect(await wizard.cast(ritual, { ritual: true })).toMatchObject({ cost: 0, lines: ["Cast as a ritual."] });
    expect(wizard.quote(ritual, { ritual: true, level: 2 }).code).toBe("wrongLevel");
    expect(wizard.quote(wizard.spell({ level: 1 }), { ritual: true }).code).toBe("noSuchChoice");
  });

  it("a slot from an item raises the highest level", async () => {
    const wizard = await setUpCaster(ruleset, { highestSlot: 4 }, { fatigue: false }, FIFTH);
    expect(wizard.quote(wizard.spell({ level: 4 }))).toMatchObject({ refused: false, risks: [] });
  });

  it("casting specialisation counts", async () => {
    const wizard = await setUpCaster(ruleset, { level: 20 }, { castingMastery: true });
    await wizard.profile({ castingSlots: 7 });
    expect(await wizard.cast(wizard.spell({ level: 1 }))).toMatchObject({ perDie: 3, savePenalty: 2 });
  });
});

it.each([...RULESETS, "slots"])("fatigue can be switched on under %s", async (ruleset) => {
  const wizard = await setUpCaster(ruleset, {}, { fatigue: true });
  await wizard.cast(wizard.spell({ level: 3 }));
  expect(wizard.read().fatigue).toBe("heavy");
});

it("a low pool can add to fatigue", async () => {
  const wizard = await setUpCaster(
    "dmg-points",
    {},
    {
      fatigue: true,
      maxFormula: "40",
      drainRaise: [
        [25, 2],
        [50, 1],
      ],
    },
  );
  const seen = [];
  for (const amount of [21, 20, 10]) {
    await wizard.act("set", { amount });
    seen.push(wizard.quote(wizard.spell({ level: 1 })).fatigue);
  }
  expect(seen).toEqual(["moderate", "heavy", "severe"]);
});

it.each(["dmg-points", "mana-check"])("No cost does not lift once a day under %s, and the GM can", async (ruleset) => {
  const wizard = await setUpCaster(ruleset, { level: 12 });
  await wizard.cast(wizard.spell({ level: 6 }));
  expect(wizard.quote("Spell 6", FREE).code).toBe("onceADay");
  await wizard.gm.act("reopen", { target: wizard.summary().checkGroups.find(({ open }) => !open).id });
  expect(wizard.quote("Spell 6").refused).toBe(false);
});

it("a boost that cannot help is marked, and a card does not claim it", async () => {
  const wizard = await setUpCaster("spell-points", { level: 9 }, {}, FIFTH);
  const armour = wizard.spell({ level: 1, time: "1 action", scales: false, hasSave: false, hasDamage: false });
  const { ruleset, ctx } = wizard.snapshot();
  const shown = offeredChoices(ruleset, ctx, wizard.actor.book[0], { level: 1 }).filter(
    ({ irrelevant }) => !irrelevant,
  );
  expect(shown.map(({ name }) => name)).toEqual(["speed"]);
  expect((await wizard.cast(armour, { boost: 1, extra: ["save", "damage"] })).lines).toEqual([
    "Spent 5 spell points.",
    "Takes 3 rounds to cast.",
    "This spell has no use for a boost that was paid for.",
  ]);
});
