// For the GM: every caster at a glance, with rests and passing time for all of them.
if (game.user.isGM) await game.modules.get("unslotted").api.openParty();
else ui.notifications.warn("Only a GM can open the party window.");
