/* global actor */
// Changes the pool of the selected token, or else of your own character, and says so in the chat.
const { api } = game.modules.get("unslotted");

if (!actor || api.read(actor)?.max === undefined) ui.notifications.warn("Select a token that has a pool of points.");
else {
  const answer = await foundry.applications.api.DialogV2.input({
    window: { title: "Spend or Restore Points" },
    content: `<label>Change by (5 restores, -5 spends) <input name="change" type="number" step="1" required autofocus></label>`,
  });
  if (answer?.change > 0) await api.restore(actor, answer.change);
  if (answer?.change < 0) await api.spend(actor, -answer.change);
}
