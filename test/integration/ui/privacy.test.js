import { expect, it } from "vitest";
import { setUpCaster, textOf } from "../../support/node.js";

const chatOf = (user) => textOf(user.find(".chat-message .message-content"));

it("a blind cast hides its damage roll and our part from the player who made it", async () => {
  const spells = [{ level: 3, notes: { formula: "3d6 + 100" } }];
  const { gm, player } = await setUpCaster({ generation: 13, dom: true, spells });
  await player.client.game.settings.set("core", "rollMode", "blindroll");
  await player.cast("Spell 3", {}, 6, 5, 6);
  expect(chatOf(gm)).toMatch(/117[^]*Spent 5/);
  expect(chatOf(player)).not.toMatch(/117|Spent/);
});

it("an observer's tab names a private cast neither in the history nor in its countdown", async () => {
  const spells = [{ name: "Hold Person", level: 2, time: "3 rounds" }];
  const { gm, player, join } = await setUpCaster({ generation: 13, dom: true, ruleset: "mana", spells });
  const observer = await join("player2");
  await gm.update({ "ownership.default": 2 });
  await gm.startCombat();
  await player.client.game.settings.set("core", "rollMode", "gmroll");
  await player.cast("Hold Person");
  const shown = async (user) => {
    await user.call("open");
    return ["status", "history"].map((part) => textOf(user.find(`.unslotted-${part}`)).includes("Hold Person"));
  };
  expect(await shown(player)).toEqual([true, true]);
  expect(await shown(observer)).toEqual([false, false]);
});
