import { describe, expect, it } from "vitest";
import { setUpCaster } from "../../support/node.js";
import { actorData, classData, spellData } from "../../table/systems/ars/data.js";

async function openWords(gm) {
  const form = await gm.openMenu("words");
  const labels = (within) => [...form.querySelectorAll(`${within} label`)];
  return {
    unknown: () => labels(".scrollable > fieldset").map((label) => label.textContent),
    async teach(meanings) {
      for (const [word, meaning] of Object.entries(meanings)) {
        const label = labels("fieldset").find((each) => each.textContent === word);
        await gm.fill(label.parentElement.querySelector("select"), meaning);
      }
      await gm.settled(gm.client.globals.foundry.applications.instances.get(form.id).submit());
    },
  };
}

const germanSpell = (name) => spellData(name, 1, { school: "Beschwörung", castingTime: "2 Runden" });
const GERMAN_ARS = actorData({
  name: "Zauberin",
  classes: [classData("Beschwörerin", 5, { magic: "arcane" })],
  memorised: [germanSpell("Ruf"), germanSpell("Netz")],
});

describe("words in another language", () => {
  it("are taught once, for every spell and every client", async () => {
    const { gm, player } = await setUpCaster({ system: "ars", ruleset: "mana", data: GERMAN_ARS, dom: true });
    expect(player.read().schoolMax).toBeFalsy();
    const words = await openWords(gm);
    expect(words.unknown()).toEqual(["Beschwörerin", "Beschwörung", "runden"]);
    await words.teach({ Beschwörerin: "conjuration", Beschwörung: "conjuration", runden: "round" });

    expect(["Ruf", "Netz"].map((name) => player.quote(name).time)).toEqual(["2 rounds", "2 rounds"]);
    await player.cast("Ruf");
    expect(player.read()).toMatchObject({ points: 36, schoolPoints: 17, schoolMax: 18 });
  });

  it.each(["ose", "plain"])("make a caster of a class on %s", async (system) => {
    const { gm, player } = await setUpCaster({ system, caster: { class: "Kleriker" }, dom: true });
    expect(player.pool()).toBeNull();
    await (await openWords(gm)).teach({ Kleriker: "cleric" });
    expect(player.pool()).toBe("27/27");
  });

  it("from two GMs are both kept, and a word can be untaught", async () => {
    const { gm, join } = await setUpCaster({ system: "ars", data: GERMAN_ARS, dom: true });
    const [first, second] = [await openWords(gm), await openWords(await join("gm2"))];
    const stored = () => gm.client.game.settings.get("unslotted", "words").words.map(({ word }) => word);
    await first.teach({ runden: "round" });
    await second.teach({ Beschwörung: "conjuration" });
    expect(stored().toSorted()).toEqual(["Beschwörung", "runden"]);
    await gm.settled(gm.client.globals.foundry.applications.instances.get("unslotted-words").close());
    await (await openWords(gm)).teach({ runden: "" });
    expect(stored()).toEqual(["Beschwörung"]);
  });

  it("stay text", async () => {
    const { gm } = await setUpCaster({ caster: { class: "<img src=x>" }, dom: true });
    expect((await openWords(gm)).unknown()).toEqual(["<img src=x>"]);
  });

  it("that are stored wrongly are named to the GM, and left as they are", async () => {
    const { gm, player } = await setUpCaster({ settings: { "unslotted.words": { words: 7 } } });
    expect(await gm.warnings()).toEqual([expect.stringContaining("words.words")]);
    expect([player.pool(), gm.client.game.settings.get("unslotted", "words")]).toEqual(["27/27", { words: 7 }]);
  });
});
