import { describe, expect, it } from "vitest";
import { setUpCaster } from "../../support/node.js";

const HOUR = 3600;

/** The window redraws a moment after a change. */
const soon = (read) => expect.poll(read, { interval: 10, timeout: 5000 });

async function openParty(options) {
  const setUp = await setUpCaster({ dom: true, ...options });
  const party = await setUp.gm.openMenu("party");
  const find = (selector) => party.querySelector(selector);
  const names = () => [...party.querySelectorAll("tbody strong")].map((each) => each.textContent);
  const words = (selector) => find(selector)?.textContent.replace(/\s+/g, " ").trim();
  return { ...setUp, find, names, words, press: (selector) => setUp.gm.click(find(selector)) };
}

describe("the list", () => {
  it.each([13, 14])("follows the party and its enemies as they come and go (v%i)", async (generation) => {
    const { table, gm, addCaster, names, find } = await openParty({ generation, options: { npcs: true } });
    await addCaster({ caster: { name: "Brute", class: "fighter" } });
    await addCaster({ data: { name: "Goblin", type: "npc" }, owner: [] });
    const witch = await addCaster({ data: { name: "Anka", type: "npc", system: { class: "wizard" } }, owner: [] });
    await table.addToken(witch.uuid, { actorLink: false, name: "Anka's double" });
    await soon(names).toEqual(["Brute", "Caster", "Anka", "Anka's double"]);
    expect([...find("tbody").querySelectorAll("[name=tick]")].map(({ checked }) => checked)).toEqual([
      true,
      true,
      false,
      false,
    ]);
    await gm.configure({ options: { npcs: false } });
    await gm.settled(gm.actor.delete());
    await soon(names).toEqual(["Brute"]);
  });

  it("draws one page of a long list, and acts on all of it", async () => {
    const { addCaster, names, words, press } = await openParty();
    const others = [];
    for (let number = 1; number <= 29; number++) others.push(await addCaster({ caster: { name: `Mage ${number}` } }));
    await soon(() => words(".party-pager")).toBe("1–25 of 30");
    await others.at(-1).gm.act("set", { amount: 0 });
    await press("[data-kind=long]");
    await press("[data-step='1']");
    expect([names().length, names().at(-1), others.at(-1).gm.pool()]).toEqual([5, "Mage 29", "27/27"]);
  });
});

describe("the party's rest", () => {
  it.each(["dnd5e", "ars", "ose"])("on %s refills slots too, in one card, and leaves out the dead", async (system) => {
    const { table, gm, addCaster, press, names } = await openParty({ system });
    const [second, slots, dead] = [await addCaster(), await addCaster({ spells: [1] }), await addCaster()];
    for (const each of [gm, second.gm, dead.gm]) await each.act("set", { amount: 0 });
    await slots.gm.configureActor({ ruleset: "slots" });
    const full = slots.gm.stats().slots;
    await slots.gm.castFromSheet("Spell 1");
    expect(slots.gm.stats().slots).toBe(full - 1);
    await dead.gm.run((actor) => actor.toggleStatusEffect("dead"));
    await soon(() => names().length).toBe(4);
    table.resetCounts();
    await press("[data-kind=long]");
    expect([gm, second.gm, dead.gm].map((each) => each.points())).toEqual([27, 27, 0]);
    expect([slots.gm.stats().slots, table.counts.messages]).toEqual([full, 1]);
  });
});

describe("the clock", () => {
  it.each([
    ["[data-action=passTime]", 2, "01:00"],
    ["[data-kind=short]", 4, "00:00"],
  ])("a double click on %s counts once", async (button, points, time) => {
    const { gm, find, words } = await openParty({ ruleset: "mana" });
    await gm.act("set", { amount: 0 });
    for (const detail of [1, 2])
      await gm.settled(
        find(button).dispatchEvent(new gm.client.globals.MouseEvent("click", { bubbles: true, detail })),
      );
    await soon(() => [gm.points(), words("time")]).toEqual([points, time]);
  });

  it("when set back gets a notice, with one button for everyone", async () => {
    const { gm, addCaster, words, press } = await openParty({ ruleset: "mana" });
    const other = await addCaster({ caster: { name: "Other" } });
    await gm.advance(48 * HOUR);
    for (const each of [gm, other.gm]) await each.act("set", { amount: 0 });
    await gm.advance(-24 * HOUR);
    await soon(() => words(".unslotted-notice")).toMatch(/24 hours.*Caster and Other/);
    await press("[data-action=restartClocks]");
    await press("[data-action=passTime]");
    await soon(() => [words(".unslotted-notice"), gm.points(), other.gm.points()]).toEqual([undefined, 2, 2]);
  });
});

it("reopens a closed level, and sets the tide where there is one", async () => {
  const { gm, player, find, words, press } = await openParty({ spells: [2] });
  expect(find("[name=tide]")).toBeNull();
  await gm.configure({ ruleset: "mana-check", options: { style: "die" } });
  await player.cast("Spell 2", {}, 1);
  await soon(() => words("td.party-magic")).toMatch(/Open levels: 1, 3 Closed: level 2/);
  await press("[data-action=reopen]");
  await soon(() => words("td.party-magic")).toBe("Open levels: 1, 2, 3");

  const tide = () => gm.client.game.settings.get("unslotted", "rules").options.common?.tide;
  await gm.fill(find("[name=tide]"), "-2");
  await gm.fill(find("[name=tide]"), "11");
  expect(tide()).toBe(-2);
});

it("switches a place rule for the scene", async () => {
  const customRules = [{ name: "Thin <b>air</b>", place: true, then: [{ cost: "1" }] }];
  const { gm, player, find } = await openParty({ rules: { customRules }, spells: [1] });
  expect(find("label:has([name=place])").textContent.trim()).toBe("Thin <b>air</b>");
  for (const [on, cost] of [
    [true, 3],
    [false, 2],
  ]) {
    await gm.fill(find("[name=place]"), on);
    expect(player.quote("Spell 1").cost).toBe(cost);
  }
});
