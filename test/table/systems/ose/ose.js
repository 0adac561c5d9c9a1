// A thin double of Old-School Essentials 3.7.0 and 2.2.2: its data paths, call order and sheet skeleton.
import { defineActor } from "./actor.js";
import { defineItem } from "./item.js";
import { defineSheet } from "./sheet.js";

function rollItemMacro(name) {
  const speaker = ChatMessage.getSpeaker();
  const actor = game.actors.tokens[speaker.token] ?? game.actors.get(speaker.actor);
  const item = actor?.items.getName(name);
  return item ? item.roll() : ui.notifications.error(`No item is called ${name}.`);
}

async function onCardButton(button, event) {
  const { actorId, itemId } = button.closest(".chat-card").dataset;
  if (button.dataset.action === "formula") return game.actors.get(actorId).items.get(itemId).rollFormula();
  const controlled = canvas.tokens.controlled.map((token) => token.actor);
  for (const actor of controlled.length ? controlled : [game.user.character]) {
    await actor?.rollSave(button.dataset.save, { event });
  }
}

Hooks.once("init", () => {
  const settings = {
    ascendingAC: "Ascending Armour Class",
    ignoreAttackBonusOnDamageRoll: "No weapon bonus on damage",
  };
  for (const [key, name] of Object.entries(settings)) {
    game.settings.register(game.system.id, key, { name, scope: "world", type: Boolean, default: false });
  }
  game.ose = { rollItemMacro };
  CONFIG.Actor.documentClass = defineActor();
  CONFIG.Item.documentClass = defineItem();
  foundry.documents.collections.Actors.registerSheet(game.system.id, defineSheet(), {
    types: ["character", "monster"],
    makeDefault: true,
  });
});

Hooks.on("renderChatMessageHTML", (_message, html) => {
  for (const button of html.querySelectorAll(".ose .card-buttons button")) {
    button.addEventListener("click", (event) => onCardButton(button, event));
  }
});
