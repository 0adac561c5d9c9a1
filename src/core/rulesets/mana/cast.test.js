import { describe, expect, it } from "vitest";
import { rollsOf, setUpCaster } from "../../../../test/unit/support/caster.js";

const wizardOf = (level, caster) =>
  setUpCaster("mana", { level, rolls: rollsOf(8, 2, 10), ...caster }, { fatigue: false });

describe("cost", () => {
  it("is twice the level less one, and double as free magic", async () => {
    const wizard = await wizardOf(18);
    for (let level = 1; level <= 9; level++) {
      const [fixed, free] = [wizard.spell({ level }), wizard.spell({ level, name: `Free ${level}`, prepared: false })];
      expect([wizard.quote(fixed).cost, wizard.quote(free).cost]).toEqual([2 * level - 1, 4 * level - 2]);
    }
  });

  it("is nothing for a cantrip", async () => {
    const wizard = await wizardOf(1);
    expect(await wizard.cast(wizard.spell({ level: 0 }))).toMatchObject({ refused: false, cost: 0 });
  });

  it.each([
    [{ boost: 1 }, 8, 10],
    [{ boost: 4 }, 15, 13],
    [{ limits: ["condition"] }, 4, 9],
    [{ limits: ["reduced-power"] }, 4, 2],
    [{ boost: 3, limits: ["reduced-power", "condition"] }, 10, 3],
  ])("of a 3rd-level spell with %j is %i, at caster level %i", async (choices, cost, casterLevel) => {
    const wizard = await wizardOf(9);
    expect(await wizard.cast(wizard.spell({ level: 3 }), choices)).toMatchObject({ cost, casterLevel });
  });

  it("leaves reduced power at caster level 1 at the least", async () => {
    const wizard = await wizardOf(2);
    expect(wizard.quote(wizard.spell({ level: 1 }), { limits: ["reduced-power"] }).casterLevel).toBe(1);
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
    const spell = wizard.spell({ level: 3, time: "3" });
    const before = wizard.tally();
    expect(await wizard.cast(spell, choices)).toMatchObject({ refused: true, code });
    expect(wizard.tally()).toEqual(before);
  });

  it("keeps limitations from free magic", async () => {
    const wizard = await wizardOf(9);
    const spell = wizard.spell({ level: 1, prepared: false });
    expect(wizard.quote(spell, { limits: ["condition"] }).code).toBe("unattuned");
  });

  it.each([
    ["7", { time: "7 rounds" }],
    ["1 round", { code: "alreadySlow" }],
    ["Special", { code: "unreadableTime" }],
  ])("prolongs a casting time of %s to %j", async (time, result) => {
    const wizard = await wizardOf(9);
    expect(wizard.quote(wizard.spell({ level: 1, time }), { limits: ["prolonged"] })).toMatchObject(result);
  });
});

describe("attunement", () => {
  it("has the places that the source prints, and counts the system's memorised spells only that far", async () => {
    const wizard = await wizardOf(14);
    const costs = [];
    for (const name of "ABCDEF") costs.push(wizard.quote(wizard.spell({ level: 4, name })).cost);
    expect(costs).toEqual([7, 7, 7, 7, 7, 14]);
  });

  it("is free to fill on a new caster, up to the places", async () => {
    const wizard = await wizardOf(2);
    for (const name of "ABC") wizard.spell({ level: 1, name, prepared: false });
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
    const old = wizard.spell({ level: 3, name: "Old" });
    wizard.spell({ level: 3, name: "New", prepared: false });
    await wizard.cast(old);
    const swap = () => wizard.act("study", { targets: ["New"] });

    await wizard.pass(7, "sleeping");
    expect(await swap()).toMatchObject({ code: "needsRest" });
    await wizard.rest("long");
    await wizard.cast(old);
    expect(await swap()).toMatchObject({ code: "needsRest" });
    await wizard.rest("long");
    expect(await swap()).toMatchObject({ refused: false });
    expect([wizard.quote("Old").cost, wizard.quote("New").cost]).toEqual([10, 5]);
    expect(wizard.table.cards.at(-1).lines[0].values.time.values.count).toBe(45);
  });

  it("cannot be changed through the system's own list once play has begun", async () => {
    const wizard = await wizardOf(5);
    await wizard.cast(wizard.spell({ level: 1 }));
    expect(wizard.quote(wizard.spell({ level: 3, prepared: true })).cost).toBe(10);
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
      wizard.spell({ level, name, learned: false, prepared: false });
      await wizard.act("learn", { target: name }, face);
      expect(wizard.quote(name).refused).toBe(refused);
    }
  });

  it("is impossible three levels up, and can be tried once a level", async () => {
    const wizard = await wizardOf(5, { int: 16 });
    const learn = async (level, ...faces) => {
      const name = wizard.spell({ level, learned: false });
      return wizard.act("learn", { target: name }, ...faces);
    };
    expect(await learn(6)).toMatchObject({ code: "cannotLearn" });
    await learn(3, 100);
    expect(await learn(3)).toMatchObject({ code: "triedToLearn" });
    await wizard.set({ level: 6 });
    expect(await learn(3, 1)).toMatchObject({ refused: false });
  });

  it("makes a spell above one's level free magic, and refuses three levels above", async () => {
    const wizard = await wizardOf(5);
    expect(wizard.quote(wizard.spell({ level: 5 })).cost).toBe(18);
    expect(wizard.quote(wizard.spell({ level: 6 })).code).toBe("aboveHighest");
  });
});

it("a long casting is paid at its start, and out of combat blocks nothing", async () => {
  const wizard = await wizardOf(5);
  const quick = wizard.spell({ level: 1 });
  await wizard.cast(wizard.spell({ level: 2, name: "Ward", time: "1 turn" }));
  expect(await wizard.cast(quick)).toMatchObject({ refused: false });
  expect(wizard.read().points).toBe(36 - 4);
});

it("giving up every attuned spell does not make the next ones free", async () => {
  const wizard = await wizardOf(5);
  const spell = wizard.spell({ level: 1 });
  await wizard.cast(spell);
  await wizard.rest("long");
  await wizard.act("study", { targets: [] });
  await wizard.cast(spell);
  expect(await wizard.prepare(spell)).toMatchObject({ code: "needsRest" });
  await wizard.rest("long");
  expect((await wizard.prepare(spell)).lines).toEqual(["Studied Spell 1 for 15 minutes."]);
});

it("losing levels leaves attuned only what fits, and regaining them brings the rest back", async () => {
  const wizard = await wizardOf(9);
  const spells = [..."ABC"].map((name) => wizard.spell({ level: 1, name }));
  await wizard.cast("A");
  await wizard.set({ level: 1 });
  expect(spells.map((spell) => wizard.quote(spell).cost)).toEqual([1, 2, 2]);
  await wizard.set({ level: 9 });
  expect(spells.map((spell) => wizard.quote(spell).cost)).toEqual([1, 1, 1]);
});

it("warns before a boost that leaves the spell's roll as it is", async () => {
  const wizard = await wizardOf(7);
  const spell = wizard.spell({ level: 3, scales: false });
  expect([wizard.quote(spell).risks, wizard.quote(spell, { boost: 2 }).risks]).toEqual([
    [],
    [expect.stringContaining("will not change it")],
  ]);
});

it("a caster who began with nothing attuned attunes for free, but not by ticking the sheet", async () => {
  const wizard = await wizardOf(5);
  await wizard.cast(wizard.spell({ level: 2, prepared: false }));
  const spell = wizard.spell({ level: 2, prepared: true });
  expect(wizard.quote(spell).cost).toBe(6);
  await wizard.prepare(spell);
  expect(wizard.quote(spell).cost).toBe(3);
});
