import { describe, expect, it } from "vitest";
import { openTable } from "../node.js";

const WEATHER = {
  _id: "weather000000001",
  name: "Weather",
  formula: "1d4",
  results: [
    { description: "Rain", range: [1, 3] },
    { description: "Hail", range: [4, 4] },
  ],
};

describe("compendiums", () => {
  it("holds the module's built packs, pages and all", async () => {
    const gm = await (await openTable()).join("gm");
    const [{ uuid, name }] = gm.game.packs.get("unslotted.guides").index;
    expect(gm.globals.fromUuidSync(uuid).pages).toBeUndefined();
    const guide = await gm.globals.fromUuid(uuid);
    expect(guide.uuid).toBe(uuid);
    expect(guide.pages.getName(name).text.content).toContain("<p>");
    await expect(guide.update({ name: "Mine" })).rejects.toThrow("locked compendium");
  });

  it("lets a player draw from a table, at one request for its first use", async () => {
    const modules = [{ id: "sky", packs: [{ name: "tables", type: "RollTable", documents: [WEATHER] }] }];
    const table = await openTable({ module: false, modules });
    const player = await table.join("player");
    await player.dice(4, 2);
    const draw = async () => {
      const weather = await fromUuid("Compendium.sky.tables.RollTable.weather000000001");
      return (await weather.draw({ displayChat: false })).results[0].description;
    };
    expect([await player.run(draw), await player.run(draw)]).toEqual(["Hail", "Rain"]);
    expect(table.traffic.requests).toBe(1);
  });
});

it.each([0, 50])("counts requests and waits apart with %i ms of latency", async (latency) => {
  const table = await openTable({ module: false, latency });
  const gm = await table.join("gm");
  await gm.run(async () => {
    await Promise.all(["A", "B"].map((name) => getDocumentClass("JournalEntry").create({ name, pages: [{ name }] })));
    await ChatMessage.create({ content: "Done" });
    await game.journal.getName("A").delete();
  });
  expect(table.traffic).toEqual({ requests: 4, waits: 3, waitsForCard: 2 });
});

it("falls back to English for a string that a language lacks", async () => {
  const { i18n } = (await (await openTable({ module: false, lang: "de" })).join("gm")).game;
  expect([i18n.localize("Cancel"), i18n.has("Cancel", false)]).toEqual(["Cancel", false]);
  expect(i18n.getListFormatter().format(["a", "b"])).toBe("a und b");
});

it("rolls a die with no faces as 0", async () => {
  const gm = await (await openTable({ module: false })).join("gm");
  expect(await gm.run(async () => (await new Roll("1d0").evaluate()).total)).toBe(0);
});
