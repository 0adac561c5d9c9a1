// A thin double of dnd5e 5.3.3 and 6.1.2, with their hook order, data paths and markup skeleton, and none of their code.
// Wherever the two differ, the double asks `isV6()`.
import { CONSUMPTION_TYPES, ConsumptionError } from "./activities/consumption.js";
import { ACTIVITY_TYPES } from "./activities/types.js";
import { AdvancementManager } from "./apps/advancement-manager.js";
import { BaseActorSheet, CharacterActorSheet, NPCActorSheet } from "./apps/sheets.js";
import { ActivityUsageDialog } from "./apps/usage-dialog.js";
import { DND5E, SETTINGS } from "./config.js";
import { buildSpellcastingModels } from "./data/spellcasting.js";
import { BasicRoll, D20Roll, D20RollModificationField, DamageRoll } from "./dice.js";
import { ActiveEffect5e } from "./documents/active-effect.js";
import { actorClass } from "./documents/actor.js";
import { ChatMessage5e } from "./documents/chat-message.js";
import { Combat5e } from "./documents/combat.js";
import { Item5e } from "./documents/item.js";
import { TokenDocument5e } from "./documents/token.js";
import { isModern, isV6, staticId } from "./utils.js";

Hooks.once("init", () => {
  globalThis.dnd5e = Object.assign(game.system, {
    applications: {
      activity: { ActivityUsageDialog },
      actor: { BaseActorSheet, CharacterActorSheet, NPCActorSheet },
      advancement: { AdvancementManager },
    },
    dataModels: { activity: { ConsumptionError }, shared: isV6() ? { D20RollModificationField } : {} },
  });
  if (!isV6()) CONFIG.compatibility.excludePatterns.push(/numeric #mode/, /ChatMessage\.applyRollMode/);
  CONFIG.DND5E = Object.assign(DND5E, { activityTypes: ACTIVITY_TYPES, activityConsumptionTypes: CONSUMPTION_TYPES });
  CONFIG.ActiveEffect.documentClass = ActiveEffect5e;
  CONFIG.Actor.documentClass = actorClass();
  CONFIG.ChatMessage.documentClass = ChatMessage5e;
  CONFIG.Combat.documentClass = Combat5e;
  CONFIG.Item.documentClass = Item5e;
  CONFIG.Token.documentClass = TokenDocument5e;
  CONFIG.time.roundTime = 6;
  Object.assign(CONFIG.Dice, { BasicRoll, D20Roll, DamageRoll, rolls: [BasicRoll, D20Roll, DamageRoll] });

  for (const [key, value] of Object.entries(SETTINGS)) {
    game.settings.register("dnd5e", key, { scope: "world", config: false, type: value.constructor, default: value });
  }
  if (!isModern()) DND5E.spellcasting.spell.progression.half.roundUp = false;

  const { Actors } = foundry.documents.collections;
  Actors.registerSheet("dnd5e", CharacterActorSheet, { types: ["character"], makeDefault: true });
  Actors.registerSheet("dnd5e", NPCActorSheet, { types: ["npc"], makeDefault: true });
});

// The list of statuses is replaced, so one that a module added during `init` is lost.
Hooks.once("i18nInit", () => {
  const statuses = Object.entries({ ...DND5E.statusEffects, ...DND5E.conditionTypes });
  const list = statuses.map(([id, status]) => ({ id, _id: staticId(`dnd5e${id}`), ...status }));
  CONFIG.statusEffects = isV6() ? Object.fromEntries(list.map((status) => [status.id, status])) : list;
  buildSpellcastingModels();
});

Hooks.once("setup", () => {
  const creature = () => ({ bar: ["attributes.hp"], value: ["attributes.ac.value"] });
  CONFIG.Actor.trackableAttributes = { character: creature(), npc: creature(), group: { bar: [], value: [] } };
});
