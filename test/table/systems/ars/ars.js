// A thin double of ARS: the data paths that modules for its 2026 releases rely on, and the optional features in features.js.
import { ARSDice } from "./dice.js";
import { applyCustomEffect, defineActor, openCard, restOvernight } from "./documents.js";
import { has } from "./features.js";
import { defineSheet } from "./sheet.js";

Hooks.once("init", () => {
  game.settings.register("ars", "without", { scope: "world", type: Array, default: [] });
  game.ars = { config: { settings: { systemVariant: "2" } }, ...(has("dice") && { ARSDice }) };
  CONFIG.ARS = game.ars.config;
  CONFIG.time.roundTime = 60;
  CONFIG.Actor.documentClass = defineActor();
  CONFIG.Item.documentClass = class ARSItem extends Item {};
  if (has("chatRoll")) CONFIG.Item.documentClass.prototype._chatRoll = openCard;
  if (has("longRest")) CONFIG.Actor.documentClass.prototype.longRest = restOvernight;
  foundry.documents.collections.Actors.registerSheet("ars", defineSheet(), {
    types: ["character", "npc"],
    makeDefault: true,
  });
});

Hooks.on("applyActiveEffect", applyCustomEffect);
