import { describe, expect, it } from "vitest";
import { setUpCaster, textOf } from "../../support/node.js";

async function world(options) {
  const { table, gm, player } = await setUpCaster({ dom: true, ...options });
  const pages = () =>
    player.client.game.journal.filter(({ visible }) => visible).flatMap(({ pages }) => pages.contents);
  return {
    table,
    gm,
    pages,
    words: () => textOf({ content: pages()[0].text.content }).replaceAll("&#x27;", "'"),
    async publish() {
      await gm.openMenu("houseRules");
      await gm.click("[data-action=publish]");
    },
  };
}

describe("the handout", () => {
  it.each([13, 14])("is one page that players can read, however often it is published (v%i)", async (generation) => {
    const { table, gm, pages, words, publish } = await world({ generation });
    await publish();
    expect(words()).toContain("Level 9 0 2 3 5 6 7 9 10 11 13");
    expect(words()).toContain("A long rest fills your pool.");
    expect(table.counts).toEqual({ writes: 1, messages: 0 });

    await gm.configure({ options: { costs: [null, 1], longRest: "@max / 2" } });
    await gm.warnings();
    await gm.click("[data-action=save]");
    expect(await gm.warnings()).toEqual([expect.stringContaining("out of date")]);
    await publish();
    expect(pages()).toHaveLength(1);
    expect(words()).toContain("Level 9 0 1 3 5");
    expect(words()).toContain("A long rest gives back: maximum pool / 2.");
    expect(words()).not.toContain("fills your pool");
  });

  it.each([
    ["mana-check", {}, ["against DC 10", "Easy spells"], ["pool", "d6", "Burnout"]],
    ["mana-check", { style: "die", dieFaces: 8, burnout: true }, ["roll a d8", "level of exhaustion"], ["Easy spells"]],
    [
      "mana",
      {},
      ["Casting tires you", "you die", "It is for wizards.", "Each hour gives back"],
      ["overreach", "A low pool"],
    ],
    [
      "mana",
      { fatigue: false, mostBoosts: 0 },
      ["Casting causes fatigue: Off"],
      ["Casting tires you", "casting levels to"],
    ],
    ["spell-points", { fizzlePercent: 50 }, ["fizzles 50% of the time", "after 6 h"], ["Casting tires you"]],
    ["dmg-points", { longRestHours: 10, npcs: true }, ["Hours in a long rest: 10"], ["NPC"]],
  ])("tells %s with %j as it is played", async (ruleset, options, told, untold) => {
    const { words, publish } = await world({ ruleset, options });
    await publish();
    for (const each of told) expect(words()).toContain(each);
    for (const each of [...untold, "{", "UNSLOTTED"]) expect(words().replace("No pool", "")).not.toContain(each);
  });

  it("tells classes and custom rules, with the GM's text as text", async () => {
    const rules = {
      classes: { cleric: "mana-check" },
      classOptions: { bard: { repeats: "same" } },
      customRules: [
        { name: "<img src=x>", then: [{ damage: "2 * @spellLevel" }, { say: "<b>Ouch</b> [[1d6]] @UUID[Actor.x]" }] },
      ],
    };
    const { pages, words, publish } = await world({ rules });
    await publish();
    for (const each of [
      "Cleric: Mana Checks",
      "against DC 10",
      "Casting a high level again: Costs the same",
      "2 × spell level",
    ]) {
      expect(words()).toContain(each);
    }
    expect(pages()[0].text.content).not.toMatch(/<img|<b>|\[\[|@UUID\[/);
  });

  it("asks before it replaces a GM's edits, and comes back once deleted", async () => {
    const { gm, pages, words, publish } = await world();
    await publish();
    await gm.run(() => game.journal.contents[0].pages.contents[0].update({ "text.content": "<p>Mine</p>" }));
    await gm.client.answer(false, true);
    await publish();
    expect(words()).toBe("Mine");
    await publish();
    expect(words()).toContain("DMG Points");

    for (const part of ["page", "entry"]) {
      await gm.run((_actor, part) => {
        const [entry] = game.journal.contents;
        return (part === "page" ? entry.pages.contents[0] : entry).delete();
      }, part);
      await publish();
      expect(pages()).toHaveLength(1);
    }
  });
});
