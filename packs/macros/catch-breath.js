/* global actor */
// Rests just long enough for one save against fatigue, and rolls it.
if (actor) await game.modules.get("unslotted").api.act(actor, "catchBreath");
else ui.notifications.warn("Select a token first.");
