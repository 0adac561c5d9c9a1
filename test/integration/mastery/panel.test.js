import { describe, expect, it } from "vitest";
import { setUpCaster } from "../../support/node.js";
import { actorData, classData } from "../../table/systems/ars/data.js";

async function panel({ options = { weaponMastery: true }, as = "player", ...more }) {
  const setUp = await setUpCaster({ dom: true, ruleset: "mana", options, ...more });
  const user = setUp[as];
  await user.call("open");
  const find = (selector) => user.find(`.unslotted-panel ${selector}`);
  const press = (key) => user.click(find(`[data-keep=${key}]`));
  function add(kind, name) {
    const field = Object.assign(find(`[data-keep=${kind}]`), { value: name });
    return user.settled(
      field.dispatchEvent(new user.client.globals.KeyboardEvent("keydown", { key: "Enter", bubbles: true })),
    );
  }
  const words = () => find(".unslotted-mastery")?.textContent.replace(/\s+/g, " ");
  return { ...setUp, find, press, add, words };
}

const fighter = (level) => ({ class: "fighter", level });

describe.each(["dnd5e", "ars", "ose", "plain"])("on %s", (system) => {
  it("a fighter, who casts nothing, spends slots up to the limit", async () => {
    const { player, add, press, words } = await panel({ system, caster: fighter(3) });
    await add("weapon", "Long sword +1");
    await press("more0");
    await press("more0");
    expect(words()).toMatch(/Weapon slots: 3 of 5 Long sword Master \+2 to hit, \+3 damage/);
    await press("more0");
    expect(await player.warnings()).toEqual([expect.stringMatching(/needs 2, and this character has gained 1/)]);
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

  it("takes one slot for a double click", async () => {
    const { player, add, press, find, words } = await panel({ caster: fighter(3) });
    await add("weapon", "Axe");
    await press("more0");
    for (const detail of [1, 2]) {
      const click = new player.client.globals.MouseEvent("click", { bubbles: true, detail });
      await player.settled(find("[data-keep=less0]").dispatchEvent(click));
    }
    expect(words()).toMatch(/1 of 5 Axe Proficient/);
  });

  it("shows the items that a weapon covers, and can be told of another", async () => {
    const { player, add, find } = await panel({ system: "ose", caster: fighter(3) });
    for (const name of ["Sword +1", "Short sword", "Two-handed sword", "Frost Brand"])
      await player.addItem({ name, type: "weapon" });
    const covered = () =>
      [...find(".mastery-items").querySelectorAll(".mastery-item")].map((each) => each.textContent.trim());
    await add("weapon", "Sword");
    expect(covered()).toEqual(["Sword +1"]);
    await player.fill(find("[data-keep=cover0]"), "Frost Brand");
    expect(covered()).toEqual(["Sword +1", "Frost Brand"]);
    await player.click(find("[data-item='Frost Brand']"));
    expect(covered()).toEqual(["Sword +1"]);
  });

  it("forgets a weapon with no slots left, and shows a name as text", async () => {
    const { add, press, words, find } = await panel({ caster: fighter(1) });
    await add("weapon", "<img src=x> axe");
    expect([find(".mastery-weapon strong").textContent, find("img")]).toEqual(["<img src=x> axe", null]);
    await press("less0");
    expect([words().includes("0 of 4"), find(".mastery-weapon")]).toEqual([true, null]);
  });

  it("offers a style at Master, and keeps the rank that the style needs", async () => {
    const { player, add, press, find, words } = await panel({ caster: fighter(3) });
    await add("weapon", "Axe");
    await press("more0");
    expect(find("[data-keep=style]")).toBeNull();
    await press("more0");
    await add("style", "Shield punch");
    expect(words()).toMatch(/4 of 5.*Shield punch/);
    await press("less0");
    expect(await player.warnings()).toEqual([expect.stringMatching(/allows 0, not 1/)]);
  });

  it("unticks ambidexterity that cannot be afforded", async () => {
    const { player, press, find } = await panel({ caster: { level: 1 } });
    await press("ambidextrous");
    expect([find("[data-keep=ambidextrous]").checked, (await player.warnings()).length]).toEqual([false, 1]);
  });

  it.each([
    ["gm", true],
    ["player", false],
  ])("shows the %s the box that allows styles: %s", async (as, shown) => {
    expect(Boolean((await panel({ as })).find("[data-keep=stylesAllowed]"))).toBe(shown);
  });

  it("prices a former fighter's weapon as a fighter's", async () => {
    const classes = [classData("Fighter", 3, { active: false }), classData("Cleric", 4, { magic: "divine" })];
    const { player, add, press, find, words } = await panel({
      system: "ars",
      data: actorData({ name: "Dual", classes }),
    });
    await add("weapon", "Mace");
    await press("more0");
    expect(words()).toMatch(/2 of 8.*Mace Proficient/);
    await player.fill(find("select"), "kept");
    expect(words()).toMatch(/Mace Skilled/);
  });

  it("serves a dual-class fighter on an unmapped system, from a typed class and level", async () => {
    const { player, find, words } = await panel({ caster: fighter(1), settings: { "unslotted.mapping": {} } });
    for (const [field, value] of Object.entries({ class: "ex-Fighter / Thief", level: "3/4" })) {
      await player.fill(find(`[data-keep=${field}]`), value);
    }
    expect(words()).toMatch(/0 of 8/);
  });

  it("keeps the ranks of a character who loses levels, and says what is over", async () => {
    const { gm, add, press, words } = await panel({ caster: fighter(3) });
    await add("weapon", "Axe");
    await press("more0");
    await press("more0");
    await gm.update({ "system.level": 1 });
    expect(words()).toMatch(/has gained 0.*Axe Master/);
  });

  it("names damaged data and leaves it, until the GM resets it", async () => {
    const { gm, player, find, words } = await panel({ as: "gm", caster: fighter(1) });
    await gm.update({ "flags.unslotted.mastery": { weapons: "sword" } });
    expect(find("[role=alert]").textContent).toMatch(/mastery\.weapons/);
    await gm.client.answer(true);
    await player.settled(find("[data-unslotted-action=reset]").click());
    expect(words()).toMatch(/0 of 4/);
  });

  it.each(["spell-points", "mana"])(
    "lets a level 9 wizard give casting 5 slots and no more, for +1 a die under %s",
    async (ruleset) => {
      const { player, press, find } = await panel({
        ruleset,
        options: { castingMastery: true },
        caster: { level: 9 },
      });
      for (let clicks = 0; clicks < 6; clicks++) await press("moreCasting");
      expect([find(".mastery-slots").textContent, (await player.warnings()).length]).toEqual(["5", 1]);
      await player.addSpell({ name: "Darts", level: 1 });
      expect((await player.cast("Darts")).perDie).toBe(1);
    },
  );
});
