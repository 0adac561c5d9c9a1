import { actorDeltas } from "../activities/deltas.js";
import { LongRestDialog, ShortRestDialog } from "../apps/rest-dialog.js";
import { DND5E } from "../config.js";
import { applyMode, BasicRoll } from "../dice.js";
import { capitalize, isModern, isV6 } from "../utils.js";

export async function initiateRest(actor, given) {
  if (!game.user.isGM && !game.settings.get("dnd5e", "allowRests") && !given.request) {
    return void ui.notifications.warn("Rests are by the GM's request only.");
  }
  const { duration, newDay = false, exhaustionDelta } = DND5E.restTypes[given.type];
  const config = {
    dialog: true,
    chat: true,
    duration: duration[game.settings.get("dnd5e", "restVariant")],
    advanceTime: false,
    dialogClass: given.type === "short" ? ShortRestDialog : LongRestDialog,
    newDay,
    exhaustionDelta,
    ...given,
  };
  const clone = actor.clone();
  if (Hooks.call(`dnd5e.pre${capitalize(config.type)}Rest`, actor, config) === false) return;
  if (config.dialog && !(await config.dialogClass.configure(actor, config).catch(() => null))) return;
  if (Hooks.call(`dnd5e.${config.type}Rest`, actor, config) === false) return;
  return actor.type === "group" ? restGroup(actor, config) : restCreature(actor, config, clone);
}

async function advanceTime({ advanceTime, duration }) {
  if (advanceTime && duration > 0 && game.user.isGM) await game.time.advance(60 * duration);
}

/** Members never move the clock; the group does so once, after they have all rested. */
async function restGroup(group, config) {
  if (isV6()) config.advanceTime = game.settings.get("dnd5e", "calendarConfig").enabled;
  // A request passes on nothing else of the config, and each member answers it later.
  const system = { handler: "rest", data: { type: config.type, newDay: config.newDay } };
  if (!config.autoRest) await ChatMessage.create({ type: "request", content: "Time to rest.", system });
  const results = new Map();
  for (const member of group.system.members.map(({ actor }) => game.actors.get(actor))) {
    const result = config.autoRest && (await initiateRest(member, { ...config, dialog: false, advanceTime: false }));
    results.set(member, result || null);
  }
  await advanceTime(config);
  Hooks.callAll("dnd5e.groupRestCompleted", group, results);
}

async function restCreature(actor, config, clone) {
  const { type, newDay } = config;
  const result = { type, newDay, clone, longRest: type === "long", updateData: {}, updateItems: [], rolls: [] };
  recoverSlots(actor, result);
  recoverUses(actor, result);
  if (DND5E.restTypes[type].recoverHitPoints) recoverHealth(actor, result);
  if (config.exhaustionDelta) {
    const exhaustion = Math.max(0, actor.system.attributes.exhaustion + config.exhaustionDelta);
    foundry.utils.mergeObject(result.updateData, { "system.attributes.exhaustion": exhaustion });
  }
  if (Hooks.call("dnd5e.preRestCompleted", actor, result, config) === false) return result;
  if (isV6()) await actor.performBulkUpdate({ actor: result.updateData, item: result.updateItems }, { isRest: true });
  else {
    await actor.update(result.updateData, { isRest: true });
    await actor.updateEmbeddedDocuments("Item", result.updateItems, { isRest: true });
  }
  await advanceTime(config);
  if (config.chat) result.message = await postRestCard(actor, result);
  Hooks.callAll("dnd5e.restCompleted", actor, result, config);
  return result;
}

function recoverSlots(actor, { type, updateData }) {
  for (const [key, slot] of Object.entries(actor.system.spells)) {
    if (DND5E.restTypes[type].recoverSpellSlotTypes?.has(slot.type))
      updateData[`system.spells.${key}.value`] = slot.max ?? 0;
  }
}

function recoverUses(actor, { type, newDay, updateItems }) {
  const periods = [...(DND5E.restTypes[type].recoverPeriods ?? []), ...(newDay ? ["day", "dawn", "dusk"] : [])];
  const recovers = (uses) => uses?.spent && uses.recovery.some(({ period }) => periods.includes(period));
  for (const item of actor.items) {
    const paths = (item.system.activities?.filter(({ uses }) => recovers(uses)) ?? []).map(
      ({ id }) => `activities.${id}.`,
    );
    if (recovers(item.system.uses)) paths.push("");
    const changes = paths.map((path) => [`system.${path}uses.spent`, 0]);
    if (changes.length) updateItems.push({ _id: item.id, ...Object.fromEntries(changes) });
  }
}

function recoverHealth(actor, { updateData, updateItems }) {
  const { hp, hd } = actor.system.attributes;
  Object.assign(updateData, { "system.attributes.hp.value": hp.max, "system.attributes.hp.tempmax": 0 });
  let dice = isModern() ? hd.max : Math.max(1, Math.floor(hd.max / 2));
  if (actor.system.isNPC) updateData["system.attributes.hd.spent"] = Math.max(0, hd.spent - dice);
  for (const cls of hd.classes ?? []) {
    const regained = Math.min(dice, cls.system.hd.spent);
    if (regained) updateItems.push({ _id: cls.id, "system.hd.spent": cls.system.hd.spent - regained });
    dice -= regained;
  }
}

function postRestCard(actor, { type, clone, rolls, updateData, updateItems }) {
  const data = {
    type: "rest",
    flavor: DND5E.restTypes[type].label,
    content: `<p>${Handlebars.escapeExpression(actor.name)} takes a ${type} rest.</p>`,
    speaker: ChatMessage.getSpeaker({ actor }),
    rolls,
    system: { type, deltas: actorDeltas(clone, { actor: updateData, item: updateItems }) },
  };
  applyMode(data, BasicRoll.getMessageMode());
  return ChatMessage.create(data);
}
