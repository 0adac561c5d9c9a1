import { DND5E } from "../config.js";
import { isV6, templatePath } from "../utils.js";

const SCHOOL_ICONS = {
  abj: "fa-shield-halved",
  con: "fa-circle-nodes",
  div: "fa-eye",
  enc: "fa-heart",
  evo: "fa-fire",
  ill: "fa-masks-theater",
  nec: "fa-skull",
  trs: "fa-flask",
};

/** The stand-in has no artwork, so an item's picture is a glyph. */
export const iconOf = (item) => SCHOOL_ICONS[item.system.school] ?? "fa-star";

const render = (name, context) => foundry.applications.handlebars.renderTemplate(templatePath(name), context);

const heading = (item, level) => ({
  name: item?.name,
  icon: item && iconOf(item),
  subtitle: [DND5E.spellLevels[level], DND5E.spellSchools[item?.system.school]?.label].filter(Boolean).join(" • "),
});

/** 5.3 freezes the card's HTML into the message. 6 stores data, and draws from it at each render. */
export async function cardData(activity, message) {
  const buttons = activity._usageChatButtons(message);
  if (!isV6())
    return { content: await render("card-5", { ...heading(activity.item, message.data.system?.spellLevel), buttons }) };
  const stored = ({ label, ...button }) => ({ dataset: {}, visibility: "creator", ...button, label: { value: label } });
  const { activity: source, item } = activity.messageSources;
  const level = activity.getRollData().item.level ?? null;
  return { system: { activity: source, item, level, buttons: buttons.map(stored) } };
}

function isHidden(message, { action, visibility }) {
  const mayAct = game.user.isGM || message.getAssociatedActor()?.isOwner || message.isAuthor;
  const idle = message.system.deltas ? "consumeResource" : "refundResource";
  return visibility !== "all" && (!mayAct || action === idle);
}

/** In 6 a hidden button is not drawn at all, Consume and Refund have a row of their own, and content replaces the card. */
export function cardHtml(message) {
  if (!isV6()) return `<div>${message.content}</div>`;
  if (message.content) return message.content;
  const buttons = (message.getAssociatedActivity() ? message.system.buttons : [])
    .map((button, index) => ({ ...button, index }))
    .filter((button) => !isHidden(message, button));
  const { own, common } = Object.groupBy(buttons, ({ action }) => (action.endsWith("Resource") ? "common" : "own"));
  const rows = [own, common].filter(Boolean);
  return render("card-6", { ...heading(message.getAssociatedItem(), message.system.level), rows });
}

/** A new copy of the live item's activity, which knows the scaling and nothing else of the cast. */
export function scaled(activity, scaling) {
  if (!scaling) return activity;
  return activity.item.clone({ "flags.dnd5e.scaling": scaling }, { keepId: true }).system.activities.get(activity.id);
}

const ACTIONS = {
  async consumeResource(activity, message, event) {
    const usage = { consume: true, event, scaling: message.system.scaling };
    const linked = activity.getLinkedActivity(message.system.cause);
    if (linked) usage.cause = { activity: linked.relativeUUID, resources: linked.consumption.targets.length > 0 };
    const config = isV6() ? { message } : {};
    await activity.consume(usage, config);
    if (!foundry.utils.isEmpty(config.data)) await message.update(config.data);
  },

  async refundResource(activity, message) {
    if (!message.system.deltas) return;
    await activity.refund(message.system.deltas);
    await message.update({ "system.deltas": null });
  },

  rollAttack: (activity, message, event) => scaled(activity, message.system.scaling).rollAttack({ event }),

  rollDamage: (activity, message, event) => scaled(activity, message.system.scaling).rollDamage({ event }),

  async rollSave(activity, message, event, { ability, dc }) {
    const selected = canvas.tokens?.controlled.map((token) => token.actor) ?? [];
    const actors = selected.length ? selected : [game.user.character].filter(Boolean);
    if (!actors.length) ui.notifications.warn("Select a token, or assign yourself a character.");
    for (const actor of actors) await actor.rollSavingThrow({ event, ability, target: Number(dc) });
  },
};

export function activateCard(message, element) {
  const activity = message.getAssociatedActivity();
  for (const button of element.querySelectorAll(".card-buttons button"))
    button.hidden = isHidden(message, button.dataset);
  if (!activity) return;
  element.addEventListener("click", async (event) => {
    const button = event.target.closest("[data-action]");
    if (!button) return;
    button.disabled = true;
    try {
      // 6 reads a save's DC from the message, and not from the button.
      const details = isV6() ? message.system.buttons[button.dataset.index]?.dataset : button.dataset;
      await ACTIONS[button.dataset.action]?.(activity, message, event, details);
    } finally {
      button.disabled = false;
    }
  });
}
