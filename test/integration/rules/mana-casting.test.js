import { describe, expect, it } from "vitest";
import { rollsOf, seat } from "../../support/rules.js";

const wizardOf = (level, caster) => seat("mana", { level, rolls: rollsOf(8, 2, 10), ...caster }, { fatigue: false });

describe("cost", () => {
  it("is twice the level less one, and double as free magic", async () => {
    const wizard = await wizardOf(18);
    for (let level = 1; level <= 9; level++) {
      const [fixed, free] = [
        await wizard.spell({ level }),
        await wizard.spell({ level, name: `Free ${level}`, prepared: false }),
      ];
      expect([wizard.quote(fixed).cost, wizard.quote(free).cost]).toEqual([2 * level - 1, 4 * level - 2]);
    }
  });

  it("is nothing for a cantrip", async () => {
    const wizard = await wizardOf(1);
    expect(await wizard.cast(await wizard.spell({ level: 0 }))).toMatchObject({ refused: false, cost: 0 });
  });

  it.each([
    [{ boost: 1 }, 8, 10],
    [{ boost: 4 }, 15, 13],
    [{ limits: ["condition"] }, 4, 9],
    [{ limits: ["reduced-power"] }, 4, 2],
    [{ boost: 3, limits: ["reduced-power", "condition"] }, 10, 3],
  ])("of a 3rd-level spell with %j is %i, at caster level %i", async (choices, cost, casterLevel) => {
    const wizard = await wizardOf(9);
    expect(await wizard.cast(await wizard.spell({ level: 3 }), choices)).toMatchObject({ cost, casterLevel });
  });

  it("leaves reduced power at caster level 1 at the least", async () => {
    const wizard = await wizardOf(2);
    expect(wizard.quote(await wizard.spell({ level: 1 }), { limits: ["reduced-power"] }).casterLevel).toBe(1);
  });

  it.each([
    [{ boost: 5 }, "tooMuch"],
    [{ boost: -1 }, "badChoice"],
    [{ boost: 1.5 }, "badChoice"],
    [{ limits: ["reduced-power", "prolonged", "condition"] }, "tooMuch"],
    [{ limits: ["condition", "condition"] }, "badChoice"],
    [{ limits: ["haste"] }, "badChoice"],
    [{ speed: 1 }, "noSuchChoice"],
    [{ level: 4 }, "wrongLevel"],
  ])("refuses %j, and changes nothing", async (choices, code) => {
    const wizard = await wizardOf(9);
    const spell = await wizard.spell({ level: 3, time: "3" });
    wizard.table.resetCounts();
    expect(await wizard.cast(spell, choices)).toMatchObject({ refused: true, code });
    expect(wizard.table.counts).toEqual({ writes: 0, messages: 0 });
  });

  it("keeps limitations from free magic", async () => {
    const wizard = await wizardOf(9);
    const spell = await wizard.spell({ level: 1, prepared: false });
    expect(wizard.quote(spell, { limits: ["condition"] }).code).toBe("unattuned");
  });

  it.each([
    ["7", { time: "7 rounds" }],
    ["1 round", { code: "alreadySlow" }],
    ["Special", { code: "unreadableTime" }],
  ])("prolongs a casting time of %s to %j", async (time, result) => {
    const wizard = await wizardOf(9);
    expect(wizard.quote(await wizard.spell({ level: 1, time }), { limits: ["prolonged"] })).toMatchObject(result);
  });
});

describe("attunement", () => {
  it("has the places that the source prints, and counts the system's memorised spells only that far", async () => {
    const wizard = await wizardOf(14);
    const costs = [];
    for (const name of "ABCDEF") costs.push(wizard.quote(await wizard.spell({ level: 4, name })).cost);
    expect(costs).toEqual([7, 7, 7, 7, 7, 14]);
  });

  it("is free to fill on a new caster, up to the places", async () => {
    const wizard = await wizardOf(2);
    for (const name of "ABC") await wizard.spell({ level: 1, name, prepared: false });
    expect([await wizard.prepare("A"), await wizard.prepare("B")]).toMatchObject([
      { refused: false },
      { refused: false },
    ]);
    expect(await wizard.prepare("C")).toMatchObject({ code: "tooManyHeld" });
    expect(await wizard.gm.prepare("C")).toMatchObject({ refused: false });
    expect(wizard.quote("C").cost).toBe(1);
  });

  it("changes only after eight unbroken hours with no casting since, at 15 minutes a level", async () => {
    const wizard = await wizardOf(5);
    const old = await wizard.spell({ level: 3, name: "Old" });
    await wizard.spell({ level: 3, name: "New", prepared: false });
    await wizard.cast(old);
    const swap = () => wizard.act("study", { targets: [wizard.actor.items.getName("New").id] });

    await wizard.pass(7, "sleeping");
    expect(await swap()).toMatchObject({ code: "needsRest" });
    await wizard.rest("long");
    await wizard.cast(old);
    expect(await swap()).toMatchObject({ code: "needsRest" });
    await wizard.rest("long");
    expect(await swap()).toMatchObject({ refused: false });
    expect([wizard.quote("Old").cost, wizard.quote("New").cost]).toEqual([10, 5]);
    expect(wizard.table.messages.at(-1).flags.unslotted.card.lines[0].values.time.values.count).toBe(45);
  });

  it("cannot be changed through the system's own list once play has begun", async () => {
    const wizard = await wizardOf(5);
    await wizard.cast(await wizard.spell({ level: 1 }));
    expect(wizard.quote(await wizard.spell({ level: 3, prepared: true })).cost).toBe(10);
  });
});

describe("learning", () => {
  it.each([
    [3, 70],
    [4, 35],
    [5, 7],
  ])("a level %i spell, for wizard 5 with Intelligence 16, needs %i or less", async (level, percent) => {
    const wizard = await wizardOf(5, { int: 16 });
    for (const [name, face, refused] of [
      ["Missed", percent + 1, true],
      ["Learned", percent, false],
    ]) {
      await wizard.spell({ level, name, learned: false, prepared: false });
      await wizard.act("learn", { target: wizard.actor.items.getName(name).id }, face);
      expect(wizard.quote(name).refused).toBe(refused);
    }
  });

  it("is impossible three levels up, and can be tried once a level", async () => {
    const wizard = await wizardOf(5, { int: 16 });
    const learn = async (level, ...faces) => {
      const name = await wizard.spell({ level, learned: false });
      return wizard.act("learn", { target: wizard.actor.items.getName(name).id }, ...faces);
    };
    expect(await learn(6)).toMatchObject({ code: "cannotLearn" });
    await learn(3, 100);
    expect(await learn(3)).toMatchObject({ code: "triedToLearn" });
    await wizard.set({ level: 6 });
    expect(await learn(3, 1)).toMatchObject({ refused: false });
  });

  it("makes a spell above one's level free magic, and refuses three levels above", async () => {
    const wizard = await wizardOf(5);
    expect(wizard.quote(await wizard.spell({ level: 5 })).cost).toBe(18);
    expect(wizard.quote(await wizard.spell({ level: 6 })).code).toBe("aboveHighest");
  });
});

describe("a long casting", () => {
  it("is paid at its start, blocks nothing, and is announced when the clock completes it", async () => {
    const wizard = await wizardOf(5);
    const quick = await wizard.spell({ level: 1 });
    await wizard.cast(await wizard.spell({ level: 2, name: "Ward", time: "1 turn" }));
    expect(await wizard.cast(quick)).toMatchObject({ refused: false });
    expect(wizard.read().points).toBe(36 - 4);
    await wizard.advance(599);
    expect(await wizard.client.notifications()).toEqual([]);
    await wizard.advance(1);
    expect(await wizard.client.notifications()).toMatchObject([
      { message: expect.stringContaining("finished casting Ward") },
    ]);
  });

  it("is not announced once the GM has ended it", async () => {
    const wizard = await wizardOf(5);
    await wizard.cast(await wizard.spell({ level: 2, time: "3 rounds" }));
    await wizard.gm.act("endTimer", { target: "casting" });
    await wizard.advance(600);
    expect(await wizard.client.notifications()).toEqual([]);
  });
});

it("a caster who began with nothing attuned attunes for free, but not by ticking the sheet", async () => {
  const wizard = await wizardOf(5);
  await wizard.cast(await wizard.spell({ level: 2, prepared: false }));
  const spell = await wizard.spell({ level: 2, prepared: true });
  expect(wizard.quote(spell).cost).toBe(6);
  await wizard.prepare(spell);
  expect(wizard.quote(spell).cost).toBe(3);
});
