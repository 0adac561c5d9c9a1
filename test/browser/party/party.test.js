import { describe, expect, it } from "vitest";
import { setUpCaster } from "../../support/browser.js";

/** The window redraws a moment after a change. */
const soon = (read) => expect.poll(read, { timeout: 10_000 });

/** Level 5 wizards have 27 DMG Points, or 4 + 4 × 5 = 24 mana with average dice. */
async function openParty(options) {
  const viewport = { width: 1280, height: 720 };
  const ada = await setUpCaster({ pages: ["gm"], shell: false, viewport, caster: { name: "Ada" }, ...options });
  const bel = await ada.addCaster({ caster: { name: "Bel" } });
  const party = await ada.gm.openMenu("party");
  const row = ({ uuid }) => party.locator(`tr[data-uuid="${uuid}"]`);
  const pool = (caster) => row(caster).getByRole("textbox");
  return { table: ada.table, gm: ada.gm, ada, bel, party, row, pool };
}

describe("the party window", () => {
  it("sets and moves a pool from the keyboard, and refuses anything else", async () => {
    const { table, gm, ada, pool } = await openParty();
    async function type(text) {
      await pool(ada).focus();
      await gm.page.keyboard.type(`${text}\n`);
      await table.settle();
    }
    for (const [typed, shown] of [
      ["12", "12"],
      ["+5", "17"],
      ["-3", "14"],
      ["+50", "27"],
    ]) {
      await type(typed);
      await soon(() => pool(ada).inputValue()).toBe(shown);
    }
    table.resetCounts();
    await type("lots");
    expect(await gm.warnings()).toHaveLength(1);
    expect([await pool(ada).inputValue(), table.counts.writes]).toEqual(["27", 0]);
  });

  it("keeps what is being typed, and touches no row but the one that changed", async () => {
    const { gm, ada, bel, party, row, pool } = await openParty();
    await row(bel).evaluate((element) => {
      element.touches = 0;
      const everything = { subtree: true, childList: true, attributes: true, characterData: true };
      new MutationObserver(() => element.touches++).observe(element, everything);
    });
    await party.getByLabel("Hours to pass").fill("3");
    await party.getByLabel("Hours to pass").blur();
    await party.getByLabel("Activity meanwhile").selectOption("sleeping");
    await pool(ada).focus();
    await gm.page.keyboard.type("-");
    await ada.player.act("spend", { amount: 5 });
    await gm.advance(60);
    await soon(() => party.locator("time").textContent()).toBe("00:01");
    await gm.page.keyboard.type("2\n");
    await soon(() => pool(ada).inputValue()).toBe("20");
    expect(await row(bel).evaluate((element) => element.touches)).toBe(0);
    const kept = ["Hours to pass", "Activity meanwhile"].map((label) => party.getByLabel(label).inputValue());
    expect(await Promise.all(kept)).toEqual(["3", "sleeping"]);
  });

  it("sets the activity, passes time and rests, for those who are ticked", async () => {
    const { gm, ada, bel, party, row, pool } = await openParty({ ruleset: "mana", options: { levelUp: "average" } });
    const pools = () => Promise.all([ada, bel].map((each) => pool(each).inputValue()));
    const activities = () => Promise.all([ada, bel].map((each) => row(each).getByRole("combobox").inputValue()));
    for (const each of [ada, bel]) await each.gm.act("set", { amount: 0 });
    await gm.act("setFatigue", { amount: 3 });
    await soon(() => row(ada).textContent()).toContain("Heavy");

    await party.getByLabel("Tick Bel").uncheck();
    await gm.openMenu("party");
    await gm.press("Resting", party);
    await soon(activities).toEqual(["resting", "walking"]);
    await gm.click(party.getByRole("button", { name: "Advance Clock" }));
    await soon(pools).toEqual(["4", "2"]);

    await row(bel).getByRole("combobox").selectOption("exertion");
    await party.getByLabel("Hours to pass").fill("0.5");
    await party.getByLabel("Activity meanwhile").selectOption("sleeping");
    await gm.settled(party.getByRole("button", { name: "Advance Clock" }).dblclick({ delay: 60 }));
    await soon(pools).toEqual(["8", "2"]);
    expect(await party.locator("time").textContent()).toBe("01:30");

    await party.getByLabel("Tick everyone").check();
    await soon(() => party.getByLabel("Tick Bel").isChecked()).toBe(true);
    await gm.press("Short rest", party);
    await soon(pools).toEqual(["12", "6"]);
    await gm.press("Long rest", party);
    await soon(pools).toEqual(["24", "24"]);
  });

  it("fits 1280×720 with everything that it can show, in both themes", async () => {
    const customRules = ["Wild magic", "Dead magic"].map((name) => ({ name, place: true, then: [{ say: name }] }));
    const { gm, ada, bel, party, table } = await openParty({ ruleset: "mana", rules: { customRules } });
    await gm.advance(40 * 3600);
    await gm.act("spend", { amount: 11 });
    await bel.gm.act("setFatigue", { amount: 3 });
    await ada.addCaster({ caster: { name: "Corwin the Unready", class: "fighter" } });
    const dara = await ada.addCaster({ caster: { name: "Dara" }, spells: [2] });
    await dara.gm.configureActor({ ruleset: "mana-check", options: { style: "die" } });
    await dara.player.cast("Spell 2", {}, 1);
    await ada.addCaster({ caster: { name: "Edda", school: "evocation" } });
    await (await ada.addCaster({ caster: { name: "Finn", class: "priest" } })).gm.configureActor({ ruleset: "slots" });
    const witch = await ada.addCaster({
      data: { name: "Marsh Witch", type: "npc", system: { class: "wizard", level: 3 } },
      owner: [],
    });
    await witch.gm.configureActor({ ruleset: "dmg-points" });
    await table.addToken(witch.uuid, { actorLink: false, name: "Marsh Witch" });
    await gm.advance(-2 * 3600);
    await soon(() => party.locator(".unslotted-notice").count()).toBe(1);
    await gm.page.evaluate(() => document.querySelector("#notifications")?.replaceChildren());

    for (const theme of ["dark", "light"]) {
      await gm.client.setTheme(theme);
      await gm.client.screenshot(`party-${theme}`);
      expect(await gm.client.axe("#unslotted-party")).toEqual([]);
    }
    const footer = await party.locator("footer").boundingBox();
    expect(footer.y + footer.height).toBeLessThanOrEqual(720);
  });
});
