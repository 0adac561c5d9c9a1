import { attack, post } from "./dice.js";
import { slotsPath, storedSlots } from "./features.js";

const KINDS = ["arcane", "divine"];
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object ?? {}).map(([key, value]) => [key, change(value)]));
const byKind = (make) => Object.fromEntries(KINDS.map((kind) => [kind, make(kind)]));

export const defineActor = () =>
  class ARSActor extends Actor {
    get classes() {
      return this.items.filter(({ type }) => type === "class");
    }

    getClassLevel(item) {
      return Object.values(item.system.advancement).length;
    }

    prepareBaseData() {
      super.prepareBaseData();
      const flat = () => ({ value: 0 });
      this.system.mods = { attack: flat(), ac: flat(), damage: flat(), levels: byKind(() => 0), saves: {} };
    }

    prepareDerivedData() {
      if (this.type === "lootable") return;
      const { system } = this;
      const { attributes, mods, spellInfo } = system;
      // No penalty makes Armour Class worse than 10.
      system.armorClass = { normal: Math.min(10, attributes.ac.value - mods.ac.value) };
      attributes.movement.current = attributes.movement.value;
      system.rank = { levels: byKind((kind) => Number(spellInfo.level[kind].value) + mods.levels[kind]) };

      const stored = storedSlots(this);
      const resolve = (slot) => ({ ...slot, spellItem: this.items.get(slot.id) ?? game.items.get(slot.id) });
      system.memorizations = byKind((kind) => ({
        memslots: mapValues(stored[kind], (slots) => mapValues(slots, resolve)),
      }));
    }

    _makeAttackWithItem(_event, item) {
      return attack(this, item);
    }
  };

export function applyCustomEffect(actor, { key, value }) {
  const [, save] = /^system\.mods\.saves\.(\w+)$/.exec(key) ?? [];
  if (save) (actor.system.mods.saves[save] ??= []).push(JSON.parse(value).formula);
}

export async function restOvernight() {
  const refill = (slots) => mapValues(slots, (slot) => ({ ...slot, cast: false }));
  await this.update({ [slotsPath()]: mapValues(storedSlots(this), (levels) => mapValues(levels, refill)) });
}

/** The Cast button of a spell's card. Only this spends a slot, and it does not wait for the write. */
export async function pressCast({ item, sourceActor: actor, slotType, slotLevel, slotIndex }) {
  const slots = storedSlots(actor);
  const slot = slots[slotType]?.[slotLevel]?.[slotIndex];
  if (slot?.cast) return ui.notifications.error(`${item.name} is already cast.`);
  if (slot) {
    slot.cast = true;
    actor.update({ [slotsPath()]: slots });
  }
  const content = `<p>Casts <b>${foundry.utils.escapeHTML(item.name)}</b>.</p>`;
  return ChatMessage.create({ speaker: ChatMessage.getSpeaker({ actor }), content });
}

/** The formula is read with the caster's level at the time of the click. */
export const pressDamage = ({ item, sourceActor }, action) => post(sourceActor, action.formula, item.name);

export const actionsOf = (item) =>
  Object.values(item.system.actionGroups).flatMap(({ actions }) => Object.values(actions));

/** Opens an item's card in a window, and spends nothing. The last card opened is kept for headless clients. */
export async function openCard(context) {
  game.ars.lastCard = context;
  if (!globalThis.document) return;
  const buttons = actionsOf(context.item).map((action, index) => ({
    action: `${action.type}${index}`,
    label: action.type === "cast" ? "Cast" : `Roll ${action.type}`,
    callback: () => (action.type === "cast" ? pressCast(context) : pressDamage(context, action)),
  }));
  await new foundry.applications.api.DialogV2({
    classes: ["ars-card"],
    window: { title: context.item.name },
    content: context.item.system.description,
    form: { closeOnSubmit: false },
    buttons: [...buttons, { action: "done", label: "Done", callback: (_event, _button, card) => card.close() }],
  }).render({ force: true });
}
