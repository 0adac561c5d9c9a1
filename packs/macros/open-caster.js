/* global actor */
// Opens the module's tab in a window of its own, for the selected token or else for your own character.
if (actor) await game.modules.get("unslotted").api.open(actor);
else ui.notifications.warn("Select a token first.");
