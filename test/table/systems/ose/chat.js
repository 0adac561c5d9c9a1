export const renderCard = (context) =>
  foundry.applications.handlebars.renderTemplate("systems/ose/templates/card.hbs", context);

/** OSE addresses its own messages, and gives them neither flags nor rolls. */
export function audience() {
  const mode = game.settings.get("core", game.release.generation < 14 ? "rollMode" : "messageMode");
  if (mode.startsWith("self")) return { whisper: [game.user.id] };
  if (!/^(gm|blind)/.test(mode)) return {};
  return { whisper: ChatMessage.getWhisperRecipients("GM").map(({ id }) => id), blind: mode.startsWith("blind") };
}

/** As in OSE, the roll is returned without waiting for its message. */
export async function sendRoll({ parts, data, title, speaker, chatMessage, judge, damage }) {
  const roll = await new Roll(parts.join("+"), data).evaluate();
  const rolls = damage ? [roll, await new Roll(damage.join("+"), data).evaluate()] : [roll];
  const dice = await Promise.all(rolls.map((each) => each.render()));
  const content = await renderCard({ ...data, title, dice, verdict: judge?.(roll.total) });
  if (chatMessage !== false) ChatMessage.create({ speaker, content, ...audience() });
  return roll;
}

/** Resolves to false on Cancel. */
export async function askThenRoll(skipDialog, request) {
  const go =
    skipDialog ||
    (await foundry.applications.api.DialogV2.confirm({
      window: { title: request.title },
      content: `<p>Roll ${request.parts.join(" + ")}?</p>`,
    }));
  return go ? sendRoll(request) : false;
}
