import { expect, it } from "vitest";
import { setUpCaster, textOf } from "../../support/node.js";

async function openTab(options) {
  const setUp = await setUpCaster({ dom: true, ...options });
  for (const user of [setUp.gm, setUp.player]) await user.call("open");
  return setUp;
}

const has = (user, selectors) => selectors.map((selector) => !!user.find(`.unslotted-tab ${selector}`));

it.each([
  ["mana", [true, true, false]],
  ["dmg-points", [false, false, false]],
  ["mana-check", [false, false, false]],
])("under %s has only the fields that matter", async (ruleset, expected) => {
  const { gm } = await openTab({ ruleset });
  const fields = ["[data-unslotted-action=activity]", "[data-name=school]", "[data-name=opposedSchools]"];
  expect(has(gm, fields)).toEqual(expected);
});

it("says why an actor is not covered, and what would bring it in", async () => {
  const { gm } = await openTab({ ruleset: "mana", caster: { class: "cleric" } });
  expect(textOf(gm.find(".unslotted-uncovered"))).toMatch(/class keeps its spell slots.*Choose a ruleset/);
  await gm.fill("[data-unslotted-action=ruleset]", "dmg-points");
  expect([gm.pool(), gm.find(".unslotted-uncovered")]).toEqual(["27/27", null]);
});

it("shows a counter to its owner, and lets a GM edit it", async () => {
  const customRules = [{ name: "Taint", counter: { max: 10 }, then: [{ counter: "@spellLevel" }] }];
  const { gm, player } = await openTab({ rules: { customRules }, spells: [3] });
  const counter = () => textOf(player.find(".unslotted-counter"));
  await player.cast("Spell 3");
  expect([counter(), player.find(".unslotted-counter input")]).toEqual(["Taint 3 / 10", null]);
  await gm.fill(".unslotted-counter input", "7");
  expect(counter()).toBe("Taint 7 / 10");
});

it("reprices its spells when the rules change, and when the clock makes one affordable", async () => {
  const { gm, player } = await openTab({ ruleset: "mana", spells: [3] });
  const tag = () => player.find(".unslotted-book .unslotted-tag");
  await gm.act("set", { amount: 4 });
  expect(tag().matches(".is-closed")).toBe(true);
  await gm.advance(3600);
  expect(tag().matches(".is-closed")).toBe(false);
  await gm.configure({ options: { costs: [null, null, null, 6] } });
  expect(textOf(tag())).toBe("6 mana");
});

it("shows open and closed levels on dnd5e's sheet, where a pool has its bar", async () => {
  const { player } = await setUpCaster({ dom: true, system: "dnd5e", ruleset: "mana-check", spells: [3] });
  const sheet = await player.openSheet();
  await player.cast("Spell 3", {}, 2, 2);
  const cells = [...sheet.querySelectorAll(".sidebar .unslotted-levels li")];
  expect(cells.map((cell) => [textOf(cell), cell.className])).toEqual([
    ["1–2", "is-open"],
    ["3", "is-closed"],
  ]);
});

it("a spell's own price is the GM's to set, and a bad one comes back as typed", async () => {
  const { gm, player } = await openTab({ ruleset: "mana", spells: [1] });
  for (const user of [gm, player]) await user.click("[data-unslotted-action=notes]");
  expect(player.find("dialog [name=price]")).toBeNull();
  const save = async (price) => {
    await gm.fill("dialog [name=price]", price);
    await gm.click("dialog [data-action=ok]");
  };
  await save("2 +");
  expect(await gm.warnings()).toEqual([expect.stringContaining("Own price")]);
  expect(gm.find("dialog [name=price]").value).toBe("2 +");
  await save("1d4 + 3");
  expect(textOf(player.find(".unslotted-book .unslotted-tag"))).toBe("4–7 mana");
});

it("stops listening once its window is closed", async () => {
  const { player } = await setUpCaster({ dom: true });
  const listeners = () => player.client.Hooks.events["unslotted.change"]?.length ?? 0;
  const before = listeners();
  await player.call("open");
  expect(listeners()).toBe(before + 1);
  await player.click(".unslotted-window [data-action=close]");
  expect(listeners()).toBe(before);
});
