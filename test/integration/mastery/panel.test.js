import { describe, expect, it } from "vitest";
import { seat } from "../../support/contract.js";
import { actorData, classData } from "../../table/systems/ars/data.js";

async function panel({ options = { weaponMastery: true }, as = "player", ...more }) {
  const seated = await seat({ dom: true, options, ...more });
  const client = seated[as];
  await seated.settled(client.api.open(client.actor(seated.uuid)));
  const find = (selector) => client.document.querySelector(`.unslotted-panel:not([hidden]) ${selector}`);
  const press = (key) => seated.settled(find(`[data-keep=${key}]`).click());
  function add(kind, name) {
    const field = find(`[data-keep=${kind}]`);
    field.value = name;
    return seated.settled(
      field.dispatchEvent(new client.globals.KeyboardEvent("keydown", { key: "Enter", bubbles: true })),
    );
  }
  const words = () => find(".unslotted-mastery")?.textContent.replace(/\s+/g, " ");
  return { ...seated, find, press, add, words };
}

const fighter = (level) => ({ class: "fighter", level });

describe.each(["dnd5e", "ars", "ose", "plain"])("on %s", (system) => {
  it("a fighter, who casts nothing, spends slots up to the limit", async () => {
    const { add, press, words, warnings } = await panel({ system, caster: fighter(3) });
    await add("weapon", "Long sword +1");
    await press("more0");
    await press("more0");
    expect(words()).toMatch(/Weapon slots: 3 of 5 Long sword Master \+2 to hit, \+3 damage/);
    await press("more0");
    expect(await warnings()).toEqual([expect.stringMatching(/needs 2, and this character has gained 1/)]);
    expect(words()).toMatch(/3 of 5/);
    expect(words()).toMatch(["dnd5e", "ose"].includes(system) ? /Bonuses are added/ : /Add these bonuses/);
  });
});

describe("the panel", () => {
  it("is absent by default", async () => {
    expect((await panel({ options: {} })).words()).toBeUndefined();
  });

  it("counts each of several quick clicks, and stops at the limit", async () => {
    const { add, press, words } = await panel({ caster: fighter(3) });
    await add("weapon", "Axe");
    await Promise.all([press("more0"), press("more0"), press("more0")]);
    expect(words()).toMatch(/3 of 5/);
  });

  it("forgets a weapon with no slots left, and shows a name as text", async () => {
    const { add, press, words, find } = await panel({ caster: fighter(1) });
    await add("weapon", "<img src=x> axe");
    expect([find(".mastery-weapon strong").textContent, find("img")]).toEqual(["<img src=x> axe", null]);
    await press("less0");
    expect([words().includes("0 of 4"), find(".mastery-weapon")]).toEqual([true, null]);
  });

  it("offers a style at Master, and keeps the rank that the style needs", async () => {
    const { add, press, find, words, warnings } = await panel({ caster: fighter(3) });
    await add("weapon", "Axe");
    await press("more0");
    expect(find("[data-keep=style]")).toBeNull();
    await press("more0");
    await add("style", "Shield punch");
    expect(words()).toMatch(/4 of 5.*Shield punch/);
    await press("less0");
    expect(await warnings()).toEqual([expect.stringMatching(/allows 0, not 1/)]);
  });

  it("unticks ambidexterity that cannot be afforded", async () => {
    const { press, find, warnings } = await panel({ caster: { level: 1 } });
    await press("ambidextrous");
    expect([find("[data-keep=ambidextrous]").checked, (await warnings()).length]).toEqual([false, 1]);
  });

  it.each([
    ["gm", true],
    ["player", false],
  ])("shows the %s the leave to learn styles: %s", async (as, shown) => {
    expect(Boolean((await panel({ as })).find("[data-keep=stylesAllowed]"))).toBe(shown);
  });

  it("prices a former fighter's weapon as a fighter's", async () => {
    const classes = [classData("Fighter", 3, { active: false }), classData("Cleric", 4, { magic: "divine" })];
    const { player, add, press, find, words, settled } = await panel({
      system: "ars",
      data: actorData({ name: "Dual", classes }),
    });
    await add("weapon", "Mace");
    await press("more0");
    expect(words()).toMatch(/2 of 8.*Mace Proficient/);
    find("select").value = "kept";
    await settled(find("select").dispatchEvent(new player.globals.Event("change", { bubbles: true })));
    expect(words()).toMatch(/Mace Skilled/);
  });

  it("serves a dual-class fighter on an unmapped system, from a typed class and level", async () => {
    const { player, find, words, settled } = await panel({ caster: fighter(1), settings: { "unslotted.mapping": {} } });
    for (const [fact, value] of Object.entries({ class: "ex-Fighter / Thief", level: "3/4" })) {
      const field = Object.assign(find(`[data-keep=${fact}]`), { value });
      await settled(field.dispatchEvent(new player.globals.Event("change", { bubbles: true })));
    }
    expect(words()).toMatch(/0 of 8/);
  });

  it("keeps the ranks of a character who loses levels, and says what is over", async () => {
    const { add, press, words, update } = await panel({ caster: fighter(3) });
    await add("weapon", "Axe");
    await press("more0");
    await press("more0");
    await update({ "system.level": 1 });
    expect(words()).toMatch(/has gained 0.*Axe Master/);
  });

  it("names damaged data and leaves it, until the GM resets it", async () => {
    const { gm, update, find, settled, words } = await panel({ as: "gm", caster: fighter(1) });
    await update({ "flags.unslotted.mastery": { weapons: "sword" } });
    expect(find("[role=alert]").textContent).toMatch(/mastery\.weapons/);
    await gm.answer(true);
    await settled(find("[data-unslotted-action=reset]").click());
    expect(words()).toMatch(/0 of 4/);
  });

  it("lets a level 9 wizard give casting 5 slots and no more, for +1 a die", async () => {
    const { press, find, warnings, learn, cast } = await panel({
      ruleset: "spell-points",
      options: { castingMastery: true },
      caster: { level: 9 },
    });
    for (let clicks = 0; clicks < 6; clicks++) await press("moreCasting");
    expect([find(".mastery-slots").textContent, (await warnings()).length]).toEqual(["5", 1]);
    await learn("Darts", 1);
    expect((await cast("Darts")).perDie).toBe(1);
  });
});
