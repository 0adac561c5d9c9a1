import { describe, expect, it } from "vitest";
import { codeOf, HOUR, wizardUnder } from "../../../test/unit/service/caster.js";
import { spellOf } from "../../../test/unit/service/memory-table.js";

it.each(["dmg-points", "mana", "spell-points", "mana-check"])(
  "a cast under %s reads the caster twice, writes once and posts one card",
  async (ruleset) => {
    const { table, cast } = wizardUnder(ruleset);
    await cast(3);
    expect([table.counts, table.cards.length]).toEqual([{ reads: 2, writes: 1 }, 1]);
  },
);

it("hands the card to its caller before any status is written", async () => {
  const { table, wizard } = wizardUnder("mana");
  const stalled = table.join("player", { showStatuses: () => new Promise(() => {}) });
  expect(await stalled.cast(wizard, spellOf(3), {}, { post: false })).toMatchObject({ card: { fatigue: 3 } });
});

describe("nothing is written that could not be read back", () => {
  it.each(["8h", NaN, -3600, undefined, Infinity])("a rest of %s seconds has the usual length", async (seconds) => {
    const { wizard, gm, points } = wizardUnder("mana", { maxFormula: "70", fatigue: false });
    await gm.act(wizard, "set", { amount: 0 });
    await gm.save(wizard, gm.buildRestEntry(wizard, { kind: "long", seconds }));
    expect(points()).toBe(8 * 8);
  });

  it("an outcome that is out of range is refused, and names its field", async () => {
    const { wizard, gm, table } = wizardUnder("mana");
    const huge = { ...gm.ports.rulesets.find(({ id }) => id === "mana"), recoveryParameters: () => ({ spend: 1e308 }) };
    const result = await table.join("gm", { rulesets: [huge] }).act(wizard, "activity", { target: "resting" });
    expect(result.refusal).toEqual({ code: "refusal.unstorable", values: { path: "spend" } });
    expect(wizard.ledger).toBeUndefined();
  });

  it.each([101, 40_000, 100_000_000])("caster level %i is refused by name, and nothing is kept", async (level) => {
    const { wizard, gm, cast } = wizardUnder("spell-points", { levelUp: "roll" }, { level });
    await gm.runUpkeep(wizard);
    expect((await cast(1)).refusal).toEqual({ code: "refusal.levelTooHigh", values: { level, most: 100 } });
    expect(wizard.ledger).toBeUndefined();
  });

  it("an amount or a time past its limit is refused", async () => {
    const { wizard, gm } = wizardUnder("dmg-points");
    const results = [
      await gm.act(wizard, "restore", { amount: 1e9 + 1 }),
      await gm.act(wizard, "pass", { amount: 1e12, target: "resting" }),
    ];
    expect(results.map(codeOf)).toEqual(["tooLarge", "badDuration"]);
  });
});

describe("one caster has one state", () => {
  it("two clients that set a pool at once do not add up, and a cast beside them counts", async () => {
    const { table, wizard, gm, player, points } = wizardUnder("dmg-points");
    const other = table.join("gm2");
    await Promise.all([gm, player].map((user) => user.act(wizard, "set", { amount: 10 })));
    expect(points()).toBe(10);
    await Promise.all([
      ...[gm, other].map((user) => user.act(wizard, "set", { amount: 20 })),
      player.cast(wizard, spellOf(1)),
    ]);
    expect(points()).toBe(18);
  });

  it("an unlinked token starts full, with its actor's level dice, and then goes its own way", async () => {
    const { table, wizard, gm, points } = wizardUnder("mana", { levelUp: "roll", fatigue: false });
    await gm.act(wizard, "setRolls", { rolls: { 2: 8, 3: 8, 4: 8, 5: 8 } });
    await gm.act(wizard, "set", { amount: 0 });
    const token = Object.assign(table.addActor({ book: wizard.book }), { base: wizard });
    await gm.runUpkeep(token);
    expect([points(token), token.ledger, table.cards]).toEqual([36, undefined, []]);

    await gm.cast(token, spellOf(3));
    await gm.act(wizard, "setRolls", { rolls: { 2: 2 } });
    expect(points(token)).toBe(31);
  });

  it("a shape and its original share their casts, rests and undos", async () => {
    const { table, wizard, gm, player, points } = wizardUnder("dmg-points");
    const bear = Object.assign(table.addActor(), { original: wizard });
    const { key } = await player.cast(bear, spellOf(3));
    await player.cast(wizard, spellOf(1));
    await gm.undo(wizard, key);
    expect([points(), points(bear)]).toEqual([25, 25]);
  });
});

describe("those who cannot act", () => {
  /** Two level 3 spells in a row are mortally tiring at level 5. */
  async function afterAMortalCast(options, ...faces) {
    const caster = wizardUnder("mana", options);
    await caster.cast(3);
    caster.table.dice(...faces);
    await caster.cast(3);
    return caster;
  }

  it("the unconscious take no rest, no action and no cast, until the rounds have passed", async () => {
    const { wizard, player, cast, points } = await afterAMortalCast({}, 20, 1);
    const tried = [await player.rest(wizard, { kind: "long" }), await player.act(wizard, "catchBreath"), await cast(1)];
    expect([tried.map(codeOf), points()]).toEqual([Array(3).fill("unconscious"), 26]);
    await player.act(wizard, "round");
    expect(codeOf(await player.act(wizard, "catchBreath"))).toBeUndefined();
  });

  it("a caster who collapsed cannot cast until above 0 hit points, however their fatigue lifts", async () => {
    const { table, wizard, gm, player, cast } = await afterAMortalCast({ mortal: "collapse" }, 1);
    expect(codeOf(await player.act(wizard, "catchBreath"))).toBe("collapsed");
    table.dice(20);
    await gm.act(wizard, "recover");
    expect(codeOf(await cast(1))).toBe("collapsed");
    wizard.creature.hp.value = 20;
    expect(codeOf(await cast(1))).toBeUndefined();
  });

  it("the dead take no rest and regain nothing", async () => {
    const { table, wizard, gm, player, points } = await afterAMortalCast({}, 1);
    const tried = [await gm.rest(wizard, { kind: "long" }), await player.act(wizard, "restore", { amount: 5 })];
    table.now += 100 * HOUR;
    expect([tried.map(codeOf), gm.buildRestEntry(wizard, { kind: "long" }), points()]).toEqual([
      ["dead", "dead"],
      undefined,
      26,
    ]);
  });

  it("nor do those whom the system has marked dead", async () => {
    const { table, wizard, gm, cast, points } = wizardUnder("mana", { fatigue: false });
    await cast(3);
    wizard.markedDead = true;
    await gm.runUpkeep(wizard);
    table.now += 100 * HOUR;
    expect([codeOf(await cast(1)), points()]).toEqual(["dead", 31]);
  });

  it("a player takes no rest in a fight, though the GM can give one", async () => {
    const { wizard, gm, player, fight } = wizardUnder("dmg-points");
    await fight();
    const rests = [await player.rest(wizard, { kind: "long" }), await gm.rest(wizard, { kind: "long" })];
    expect(rests.map(codeOf)).toEqual(["fighting", undefined]);
  });
});
