/** Speed, as counts: round trips and redraws do not depend on the machine. */
import { describe, expect, it } from "vitest";
import { setUpCaster } from "../../support/node.js";
import { PLATFORMS } from "./systems.js";

/** A level 3 spell tires a level 5 wizard under Mana, and a second one may kill. The dice fail every roll. */
const CASTS = [
  { what: "a plain cast", ruleset: "dmg-points", most: 2 },
  { what: "a failed mana check", ruleset: "mana-check", dice: [1], most: 2 },
  { what: "a cast that brings fatigue", ruleset: "mana", most: 3 },
  { what: "a cast that ends in collapse", ruleset: "mana", options: { mortal: "collapse" }, dice: [1], before: true },
];

describe.each(PLATFORMS)("$name", ({ system, generation, systemVersion }) => {
  const platform = { system, generation, systemVersion, spells: [3] };

  // A cast with slots is a write and then a card, on dnd5e and on Old-School Essentials alike.
  it.each(CASTS)("$what waits two round trips for its card", async ({ ruleset, options, dice = [], before, most }) => {
    const { table, player } = await setUpCaster({ ...platform, ruleset, options });
    if (before) {
      await player.castFromSheet("Spell 3");
      await player.client.answer(true);
    }
    await player.client.dice(...dice);
    table.resetCounts();
    await player.castFromSheet("Spell 3");
    expect(table.traffic.waitsForCard).toBe(2);
    if (most) expect(table.traffic.requests).toBe(most);
  });
});

it.each(PLATFORMS.filter(({ system }) => system === "dnd5e"))(
  "$name waits two for a cast with slots",
  async (platform) => {
    const { system, generation, systemVersion } = platform;
    const { table, player } = await setUpCaster({ system, generation, systemVersion, ruleset: "slots", spells: [3] });
    await player.castFromSheet("Spell 3");
    expect(table.traffic).toEqual({ requests: 2, waits: 2, waitsForCard: 2 });
  },
);

describe.each(PLATFORMS.filter(({ generation }) => generation === 14))("$name", ({ system, systemVersion }) => {
  it.each(["mana", "mana-check"])("a tick of the clock under %s writes and redraws nothing", async (ruleset) => {
    const options = ruleset === "mana" ? { fatigue: false } : {};
    const set = await setUpCaster({
      system,
      systemVersion,
      generation: 14,
      ruleset,
      options,
      spells: [1, 2],
      dom: true,
    });
    const { table, uuid, gm, player } = set;
    await table.addToken(uuid, { bar2: { attribute: "unslotted.pool" } });
    await player.castFromSheet("Spell 2");
    await gm.advance(5);
    await player.openSheet();
    await player.call("open");
    await gm.openMenu("party");
    await afterRedraws(table);

    const changes = [];
    for (const { client } of [gm, player]) {
      const record = ({ type, target }) => changes.push(`${type}: ${target.outerHTML?.slice(0, 100) ?? target.data}`);
      const observer = new client.globals.MutationObserver((records) => records.forEach(record));
      observer.observe(client.document.body, { subtree: true, childList: true, attributes: true, characterData: true });
      client.Hooks.on("refreshToken", () => changes.push("refreshToken"));
    }
    table.resetCounts();
    await gm.advance(1);
    await afterRedraws(table);
    expect(changes).toEqual([]);
    expect(table.counts).toEqual({ writes: 0, messages: 0 });
  });
});

/** Windows redraw a moment after a change. */
async function afterRedraws(table) {
  await new Promise((resolve) => setTimeout(resolve, 150));
  await table.settle();
}
