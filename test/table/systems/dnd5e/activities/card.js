import { DND5E } from "../config.js";
import { templatePath } from "../utils.js";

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

/** The card's HTML is frozen into the message when it is created. */
export function cardContent(activity, message) {
  const { item } = activity;
  const level = DND5E.spellLevels[message.data.system?.spellLevel];
  return foundry.applications.handlebars.renderTemplate(templatePath("card"), {
    name: item.name,
    icon: iconOf(item),
    subtitle: [level, DND5E.spellSchools[item.system.school]?.label].filter(Boolean).join(" • "),
    buttons: activity._usageChatButtons(message),
  });
}

/** Rolls from a card use a new copy of the live item, which knows the scaling and nothing else of the cast. */
function scaled(activity, { system: { scaling } }) {
  if (!scaling) return activity;
  return activity.item.clone({ "flags.dnd5e.scaling": scaling }, { keepId: true }).system.activities.get(activity.id);
}

const ACTIONS = {
  async consumeResource(activity, message, event) {
    const usage = { consume: true, event, scaling: message.system.scaling };
    const linked = activity.getLinkedActivity(message.system.cause);
    if (linked) usage.cause = { activity: linked.relativeUUID, resources: linked.consumption.targets.length > 0 };
    const config = {};
    await activity.consume(usage, config);
    if (!foundry.utils.isEmpty(config.data)) await message.update(config.data);
  },

  async refundResource(activity, message) {
    if (!message.system.deltas) return;
    await activity.refund(message.system.deltas);
    await message.update({ "system.deltas": null });
  },

  rollAttack: (activity, message, event) => scaled(activity, message).rollAttack({ event }),

  rollDamage: (activity, message, event) => scaled(activity, message).rollDamage({ event }),

  async rollSave(activity, message, event, { ability, dc }) {
    const selected = canvas.tokens?.controlled.map((token) => token.actor) ?? [];
    const actors = selected.length ? selected : [game.user.character].filter(Boolean);
    if (!actors.length) ui.notifications.warn("Select a token, or assign yourself a character.");
    for (const actor of actors) await actor.rollSavingThrow({ event, ability, target: Number(dc) });
  },
};

export function activateCard(message, element) {
  const activity = message.getAssociatedActivity();
  const mayAct = game.user.isGM || message.getAssociatedActor()?.isOwner || message.isAuthor;
  const idle = message.system.deltas ? "consumeResource" : "refundResource";
  for (const button of element.querySelectorAll(".card-buttons button")) {
    button.hidden = button.dataset.visibility !== "all" && (!mayAct || button.dataset.action === idle);
  }
  if (!activity) return;
  element.addEventListener("click", async (event) => {
    const button = event.target.closest("[data-action]");
    if (!button) return;
    button.disabled = true;
    try {
      await ACTIONS[button.dataset.action]?.(activity, message, event, button.dataset);
    } finally {
      button.disabled = false;
    }
  });
}
