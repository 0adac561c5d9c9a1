import { describe, expect, it } from "vitest";
import { mage, sorcerer, wizard } from "../../table/systems/dnd5e/samples.js";
import { openTable } from "../../table/node.js";
import { seat } from "../../support/dnd5e.js";

const double = (id) => ({ id, esmodules: [`/systems/dnd5e/modules/${id}.js`] });

describe("with Midi-QOL", () => {
  async function withMidi(behaviour, data = wizard, world = {}) {
    const seated = await seat(data, { modules: [double("midi-qol")], ...world });
    Object.assign(seated.player.client.game.modules.get("midi-qol").behaviour, behaviour);
    return seated;
  }

  it.each([{}, { relaunch: true }])("a cast is charged once after its dry run, given %o", async (behaviour) => {
    const { table, player } = await withMidi(behaviour);
    await player.open("Fireball");
    expect([player.points(), player.slots()]).toEqual([22, 9]);
    expect(table.counts).toEqual({ writes: 1, messages: 1 });
  });

  it("its dialog is extended, not replaced", async () => {
    const { player } = await withMidi({ autoConsume: false }, wizard, { dom: true });
    await player.open("Fireball");
    expect(player.find('dialog.midi [name="spell.slot"]').textContent).toContain("22");
  });

  it("a late refund voids a failed check", async () => {
    const { table, player } = await withMidi({ abort: true }, wizard, { ruleset: "mana-check" });
    await player.client.dice(1, 1);
    await player.use("Fireball");
    expect([player.read().open, table.messages]).toEqual([[1, 2, 3], []]);
  });

  it("a late refund returns sorcery points once", async () => {
    const { player } = await withMidi({ abort: true }, sorcerer, { ruleset: "mana-check" });
    await player.item("Font of Magic").update({ "system.uses.spent": 1 });
    await player.cast("Fireball", { sorcery: true });
    expect(player.uses("Font of Magic")).toBe(6);
  });
});

describe("on a Tidy 5e sheet", () => {
  const world = { modules: [double("tidy5e-sheet")], dom: true };

  it.each([
    ["character", wizard, "22"],
    ["NPC", mage, "68"],
  ])("a %s has one tab, one bar and one price for each spell", async (_, data, left) => {
    const { gm } = await seat(data, { ...world, options: { npcs: true } });
    await gm.sheet();
    await gm.use("Fireball");
    const sheet = await gm.sheet();
    expect([...sheet.querySelectorAll(".unslotted-sheet-bar input")].map(({ value }) => value)).toEqual([left]);
    expect(sheet.querySelector('[data-tab-contents-for="unslotted"]').textContent).toContain("Fireball");
    const tags = sheet.querySelectorAll(`[data-item-id="${gm.item("Fireball").id}"] .unslotted-tag`);
    expect([...tags].map(({ textContent }) => parseInt(textContent))).toEqual([5]);
    expect(sheet.querySelector(".skills")).not.toBeNull();
  });

  it("idle slots lose their trackers, and all is as it was once the caster is back on slots", async () => {
    const { gm } = await seat(wizard, world);
    const sheet = await gm.sheet();
    const isIdle = (slot) => sheet.querySelector(`[data-tidy-section-key="${slot}"]`).matches("[data-unslotted-idle]");
    expect(["spell1", "spell3", "pact"].map(isIdle)).toEqual([true, true, false]);
    await gm.client.run(() => game.settings.set("unslotted", "ruleset", "slots"));
    expect(sheet.querySelectorAll("[data-unslotted-idle], .unslotted-tag").length).toBe(0);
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
    const { gm, player } = await seat({ ...wizard, flags }, { modules: [rival], options });
    await player.use("Fireball");
    await player.use("Fire Bolt");
    expect([player.points(), player.slots()]).toEqual([points, 9]);
    expect(await gm.warnings()).toContain("dnd5e-spellpoints");
  });
});

describe("the start-up check", () => {
  async function noticesWith(script) {
    const table = await openTable({ system: "dnd5e", modules: [{ id: "change", script }] });
    return (await (await table.join("gm")).notifications()).map(({ message }) => message);
  }

  it("is silent on the version that was checked", async () => {
    expect(await noticesWith(() => {})).toEqual([]);
  });

  it("names an untested version", async () => {
    const notices = await noticesWith(() => Hooks.once("init", () => (game.system.version = "6.1.1")));
    expect(notices).toEqual([expect.stringContaining("6.1.1")]);
  });

  it("names a data path that has gone", async () => {
    const notices = await noticesWith(() =>
      Hooks.once("setup", () => {
        const gone = { get: () => undefined };
        Object.defineProperty(CONFIG.Actor.documentClass.prototype, "spellcastingClasses", gone);
      }),
    );
    expect(notices).toEqual([expect.stringContaining("spellcastingClasses")]);
  });

  it("names a method that has gone", async () => {
    const notices = await noticesWith(() =>
      Hooks.once("setup", () => (CONFIG.DND5E.activityTypes.save.documentClass.prototype.consume = undefined)),
    );
    expect(notices).toEqual([expect.stringContaining("activityTypes.save.documentClass.prototype.consume")]);
  });
});
