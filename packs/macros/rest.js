/* global actor */
// A short or a long rest for every selected token, or else for your own character.
const { api } = game.modules.get("unslotted");
const selected = canvas.tokens?.controlled.map((token) => token.actor) ?? [];
const resting = [...new Set([actor, ...selected])].filter(Boolean);

if (resting.length === 0) ui.notifications.warn("Select a token first.");
else {
  const kind = await foundry.applications.api.DialogV2.wait({
    window: { title: "Rest" },
    buttons: [
      { action: "short", label: "Short Rest" },
      { action: "long", label: "Long Rest" },
    ],
  });
  if (kind) for (const each of resting) await api.rest(each, kind);
}
