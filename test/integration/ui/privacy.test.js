import { expect, it } from "vitest";
import { seat } from "../../support/rules.js";

it("a blind cast hides its damage roll and our part from the player who made it", async () => {
  const wizard = await seat("dmg-points", { level: 5 }, {}, { dom: true });
  await wizard.client.game.settings.set("core", "rollMode", "blindroll");
  await wizard.cast(await wizard.spell({ level: 3, notes: { formula: "3d6 + 100" } }), {}, 6, 5, 6);
  const chat = ({ client }) => client.document.querySelector(".chat-message .message-content").textContent;
  expect(chat(wizard.gm)).toMatch(/117[^]*Spent 5/);
  expect(chat(wizard)).not.toMatch(/117|Spent/);
});
