import { describe, expect, it } from "vitest";
import { mage, sorcerer, wizard } from "../../table/systems/dnd5e/samples.js";
import { double, setUpOn, VERSIONS } from "./set-up.js";

describe.each(VERSIONS)("dnd5e $systemVersion with Midi-QOL", (version) => {
  async function setUp(behaviour, options) {
    const world = await setUpOn(version)({ modules: [double("midi-qol")], ...options });
    Object.assign(world.player.client.game.modules.get("midi-qol").behaviour, behaviour);
    return world;
  }

  it.each([{}, { relaunch: true }])("charges a cast once after its dry run, given %o", async (behaviour) => {
    const { table, player } = await setUp(behaviour);
    await player.openUsage("Fireball");
    expect([player.points(), player.stats().slots]).toEqual([22, 9]);
    expect(table.counts).toEqual({ writes: 1, messages: 1 });
  });

  it("extends its dialog, and does not replace it", async () => {
    const { player } = await setUp({ autoConsume: false });
    await player.openUsage("Fireball");
    expect(player.find("dialog.midi .unslotted-cast").textContent).toContain("22");
  });

  it("voids a failed check on a late refund", async () => {
    const { table, player } = await setUp({ abort: true }, { ruleset: "mana-check" });
    await player.client.dice(1, 1);
    await player.use("Fireball");
    expect([player.read().open, table.messages]).toEqual([[1, 2, 3], []]);
  });

  it("returns sorcery points once on a late refund", async () => {
    const { player } = await setUp({ abort: true }, { data: sorcerer, ruleset: "mana-check" });
    await player.item("Font of Magic").update({ "system.uses.spent": 1 });
    await player.cast("Fireball", { sorcery: true });
    expect(player.item("Font of Magic").system.uses.value).toBe(6);
  });
});

describe("a Tidy 5e sheet", () => {
  const setUp = setUpOn({ ...VERSIONS[0], modules: [double("tidy5e-sheet")] });

  it.each([
    ["a character", wizard, "22"],
    ["an NPC", mage, "68"],
  ])("has one tab, one bar and one price for each spell, for %s", async (_, data, left) => {
    const { gm } = await setUp({ data, options: { npcs: true } });
    await gm.openSheet();
    await gm.use("Fireball");
    const sheet = await gm.openSheet();
    expect([...sheet.querySelectorAll(".unslotted-sheet-bar input")].map(({ value }) => value)).toEqual([left]);
    expect(sheet.querySelector('[data-tab-contents-for="unslotted"]').textContent).toContain("Fireball");
    const tags = sheet.querySelectorAll(`[data-item-id="${gm.item("Fireball").id}"] .unslotted-tag`);
    expect([...tags].map(({ textContent }) => textContent)).toEqual(["5 pts"]);
    expect(sheet.querySelector(".skills")).not.toBeNull();
  });

  it("hides the trackers of idle slots, and is as it was once the caster is back on slots", async () => {
    const { gm } = await setUp();
    const sheet = await gm.openSheet();
    const isIdle = (slot) => sheet.querySelector(`[data-tidy-section-key="${slot}"]`).matches("[data-unslotted-idle]");
    expect(["spell1", "spell3", "pact"].map(isIdle)).toEqual([true, true, false]);
    await gm.configure({ ruleset: "slots" });
    expect(sheet.querySelectorAll("[data-unslotted-idle], .unslotted-tag")).toHaveLength(0);
  });

  it("lets the GM give one actor a ruleset", async () => {
    const { gm, player } = await setUp({ ruleset: "slots" });
    await gm.fill((await gm.openSheet()).querySelector("[data-unslotted-action=ruleset]"), "dmg-points");
    expect(player.pool()).toBe("27/27");
  });
});

describe("with dnd5e-spellpoints", () => {
  const rival = {
    id: "dnd5e-spellpoints",
    script() {
      Hooks.on("dnd5e.preUseActivity", ({ actor }, { consume }) => {
        if (actor.flags.dnd5espellpoints) Object.assign(consume, { spellSlot: false, spellPoints: true });
      });
    },
  };

  it.each([
    ["its own casters are left to it", { dnd5espellpoints: { item: "pool" } }, 27],
    ["the others pay here", {}, 21],
  ])("%s", async (_, flags, points) => {
    const options = { costs: [1, 2, 3, 5, 6, 7, 9, 10, 11, 13] };
    const { player } = await setUpOn(VERSIONS[0])({ data: { ...wizard, flags }, modules: [rival], options });
    await player.use("Fireball");
    await player.use("Fire Bolt");
    expect([player.points(), player.stats().slots]).toEqual([points, 9]);
  });
});
