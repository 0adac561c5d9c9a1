/** The lab's figures beside days played through the built module, with seeded dice. */
import { describe, expect, it } from "vitest";
import { openTable } from "../../table/node.js";
import { atLevel } from "../../support/lab.js";

const MOST_CASTS = 300;
const SYSTEMS = { "5e": "dnd5e", adnd: "plain" };

async function seat({ ruleset, edition = "5e", options }, level) {
  const table = await openTable({ system: SYSTEMS[edition], seed: 2024 });
  const gm = await table.join("gm");
  await gm.api.configure({ ruleset, options });
  const actor = gm.actor(await gm.addCaster({ class: "wizard", level, int: 16, hp: 30 }));

  async function book(spellLevel, count = 1) {
    const spells = [];
    for (let place = 0; place < count; place++)
      spells.push(await gm.driver.addSpell(actor, { name: `Spell ${spellLevel}.${place}`, level: spellLevel }));
    await table.settle();
    return spells;
  }

  /** Casts each spell in turn until it is refused, and then starts a new day. Gives the levels of the casts. */
  async function playDay(spells) {
    const cast = [];
    for (const spell of spells) {
      for (;;) {
        const done = await gm.api.cast(actor, spell);
        if (done.refused) break;
        if (cast.push(done.level) > MOST_CASTS || !done.key) throw new Error(`${spell.name} is not being charged`);
      }
    }
    await gm.api.rest(actor, "long");
    // A night does not always fill a pool of mana.
    if (gm.api.read(actor).max) await gm.api.restore(actor, 1000);
    return cast;
  }
  return { gm, actor, book, playDay };
}

const total = (numbers) => numbers.reduce((sum, each) => sum + each, 0);

/** An honest sample misses by more than three standard errors once in 370 seeds. */
function expectMean(sample, mean) {
  const average = total(sample) / sample.length;
  const variance = total(sample.map((each) => (each - average) ** 2)) / (sample.length - 1);
  expect(Math.abs(average - mean)).toBeLessThan(3 * Math.sqrt(variance / sample.length));
}

describe.each([
  { style: "bands", level: 7, spells: 1, days: 60 },
  { style: "die", level: 5, spells: 1, days: 100 },
  { style: "straight", level: 3, spells: 2, days: 60 },
])("Mana Checks, $style", ({ style, level, spells, days }) => {
  it(`agrees over ${days} days on the whole day, and on each spell level's mean and spread`, async () => {
    const setUp = { ruleset: "mana-check", options: { style }, build: { spellsPerLevel: spells } };
    const figures = await atLevel(setUp, level);
    const { book, playDay } = await seat(setUp, level);
    const highestFirst = [];
    for (const { spellLevel } of figures.spells) highestFirst.unshift(...(await book(spellLevel, spells)));
    const played = [];
    for (let day = 0; day < days; day++) played.push(await playDay(highestFirst));

    expectMean(played.map(total), figures.wholeDay.average);
    // The lower levels of a band never get their turn.
    for (const { spellLevel, average, dry } of figures.spells.filter(({ upcastsFree }) => !upcastsFree)) {
      const counts = played.map((day) => day.filter((each) => each === spellLevel).length);
      expectMean(counts, average);
      expectMean(
        counts.map((count) => Number(count <= 3)),
        dry[3],
      );
    }
  });
});

describe.each([
  { ruleset: "mana", edition: "adnd", options: { fatigue: false }, worst: [0, 2, 2, 2, 2], best: [0, 8, 8, 8, 8] },
  { ruleset: "spell-points", edition: "adnd", worst: [1, 1, 1, 1, 1], best: [4, 6, 6, 6, 8] },
  { ruleset: "dmg-points", edition: "5e" },
])("$ruleset", (setUp) => {
  it.each(["worst", "best"])("agrees exactly with the %s level dice", async (luck) => {
    const figures = await atLevel(setUp, 5);
    const { gm, actor, book, playDay } = await seat(setUp, 5);
    const rolls = setUp[luck]?.map((roll, index) => [index + 1, roll]);
    if (rolls) await gm.api.act(actor, "setRolls", { rolls: Object.fromEntries(rolls) });
    const spells = [...(await book(1)), ...(await book(2)), ...(await book(3))];

    expect(gm.api.read(actor).max).toBe(figures.pool[luck]);
    for (const [index, spell] of spells.entries())
      expect(await playDay([spell])).toHaveLength(figures.spells[index][luck]);
    expect(total(await playDay(spells.toReversed()))).toBe(figures.wholeDay[luck]);
  });
});

it.each([2, 3])("agrees on how many level %i spells come before Mana's mortal warning", async (spellLevel) => {
  const setUp = { ruleset: "mana", edition: "adnd" };
  const { gm, actor, book } = await seat(setUp, 5);
  const [spell] = await book(spellLevel);
  let casts = 0;
  for (; casts < MOST_CASTS && gm.api.quote(actor, spell).risks.length === 0; casts++)
    expect(await gm.api.cast(actor, spell)).toMatchObject({ refused: false });
  expect(casts).toBe((await atLevel(setUp, 5)).spells[spellLevel - 1].beforeMortal);
});
