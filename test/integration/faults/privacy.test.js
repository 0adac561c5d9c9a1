import { describe, expect, it } from "vitest";
import { setUpCaster } from "../../support/node.js";

const OBSERVER = 2;

describe.each([
  ["plain", 13, "rollMode", ["gmroll", "blindroll", "selfroll"]],
  ["ose", 14, "messageMode", ["gm", "blind", "self"]],
  ["ars", 14, "messageMode", ["gm", "blind", "self"]],
  ["dnd5e", 14, "messageMode", ["gm", "blind", "self"]],
])("on %s under v%i", (system, generation, setting, privateModes) => {
  async function watched() {
    const set = await setUpCaster({ system, generation, spells: [{ name: "Hold Person", level: 2, time: "5" }] });
    const observer = await set.join("player2");
    await set.gm.update({ ownership: { [observer.client.userId]: OBSERVER } });
    return { ...set, observer, named: ({ api, actor }) => api.history(actor).flatMap(({ name }) => name ?? []) };
  }

  it("an observer's history has a public cast and no private one", async () => {
    const { gm, player, observer, named } = await watched();
    await player.castFromSheet("Hold Person");
    for (const mode of privateModes) {
      await player.client.game.settings.set("core", setting, mode);
      await player.castFromSheet("Hold Person");
    }
    // The GM misses the player's own, and the player the blind one.
    expect([observer, gm, player].map((user) => named(user).length)).toEqual([1, 3, 3]);
  });

  it("a cast is hidden and revealed with its card", async () => {
    const { gm, player, observer, named } = await watched();
    await player.castFromSheet("Hold Person");
    const seen = [];
    for (const whisper of [[gm.client.userId], []]) {
      await gm.settled(gm.client.game.messages.contents.at(-1).update({ whisper }));
      seen.push(named(observer));
    }
    expect(seen).toEqual([[], ["Hold Person"]]);
  });
});
