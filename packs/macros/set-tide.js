// For the GM, under the die style of Mana Checks: shifts every caster's roll until the tide is set again.
if (!game.user.isGM) ui.notifications.warn("Only a GM can set the tide.");
else {
  const answer = await foundry.applications.api.DialogV2.input({
    window: { title: "Set the Magical Tide" },
    content: `<label>Add to every check <input name="tide" type="number" value="0" min="-10" max="10" required autofocus></label>`,
  });
  if (answer) await game.modules.get("unslotted").api.configure({ options: { tide: answer.tide } });
}
