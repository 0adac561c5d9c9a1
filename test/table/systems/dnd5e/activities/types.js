import { DND5E } from "../config.js";
import { D20Roll, DamageRoll, originPath, rollKind } from "../dice.js";
import { addRollReductions } from "../documents/actor.js";
import { formulaValue, isV6 } from "../utils.js";
import { newActivityClass } from "./activity.js";

/** The first roll after a use names its card, in 5.3 with one literal dotted key. */
const fromCard = ({ message }) => ({
  data: isV6() ? { system: { origin: message?.id } } : { [originPath()]: message?.id },
});

function rollMessage(activity, type, message) {
  const speaker = ChatMessage.getSpeaker({ actor: activity.actor });
  const data = { ...rollKind(type, activity.messageSources), speaker, flavor: `${activity.item.name}: ${type} roll` };
  return foundry.utils.mergeObject({ create: true, data }, message);
}

function scaledFormula({ number, denomination, bonus, custom, scaling = {} }, increase) {
  const steps = { whole: increase, half: Math.floor(increase / 2) }[scaling.mode] ?? 0;
  const own = custom?.enabled
    ? custom.formula
    : [denomination && `${number}d${denomination}`, bonus].filter(Boolean).join(" + ");
  const scaled = own.replace(/^\d+(?=d)/, (dice) => Number(dice) + steps * (scaling.number ?? 0));
  return [scaled, ...Array(Math.max(0, steps)).fill(scaling.formula)].filter(Boolean).join(" + ");
}

const newDamagingClass = () =>
  class extends newActivityClass() {
    get damageParts() {
      return this.damage?.parts ?? [];
    }

    getDamageConfig(config = {}) {
      const data = this.getRollData();
      const increase = config.scaling ?? data.scaling.increase;
      const toRoll = (part) => ({ data, parts: [scaledFormula(part, increase)], options: { type: part.types?.[0] } });
      return { ...config, rolls: this.damageParts.map(toRoll).filter(({ parts }) => parts[0]) };
    }

    async rollDamage(config = {}, dialog = {}, message = {}) {
      const process = { ...this.getDamageConfig(config), hookNames: ["damage"], subject: this };
      const rolls = await DamageRoll.build(process, { ...dialog }, rollMessage(this, "damage", message));
      if (!rolls.length) return;
      for (const hook of ["dnd5e.rollDamage", "dnd5e.rollDamageV2"]) Hooks.callAll(hook, rolls, { subject: this });
      return rolls;
    }

    _usageChatButtons(message) {
      const button = { action: "rollDamage", label: this.type === "heal" ? "Healing" : "Damage", icon: "fa-burst" };
      return [...(this.damageParts.length ? [button] : []), ...super._usageChatButtons(message)];
    }

    _triggerSubsequentActions({ event }, results) {
      if (this.damageParts.length) this.rollDamage({ event }, {}, fromCard(results));
    }
  };

class AttackActivity extends newDamagingClass() {
  async rollAttack(config = {}, dialog = {}, message = {}) {
    const data = this.getRollData();
    const kind = `${this.attack?.type?.value === "melee" ? "m" : "r"}${this.isSpell ? "s" : "w"}ak`;
    const bonus = isV6() ? data.rolls.attack[kind].bonus : data.bonuses[kind].attack;
    // A flat attack takes no bonus of the actor's.
    const parts = (this.attack?.flat ? [this.attack.bonus] : [data.mod, data.prof, bonus]).filter(Boolean);
    addRollReductions(this.actor, parts, data);
    const process = {
      ...config,
      hookNames: ["attack", "d20Test"],
      rolls: [{ parts, data, options: {} }],
      subject: this,
    };
    const rolls = await D20Roll.build(process, { ...dialog }, rollMessage(this, "attack", message));
    if (!rolls.length) return null;
    for (const hook of ["dnd5e.rollAttack", "dnd5e.rollAttackV2"]) Hooks.callAll(hook, rolls, { subject: this });
    return rolls;
  }

  _usageChatButtons(message) {
    return [{ action: "rollAttack", label: "Attack", icon: "fa-dice-d20" }, ...super._usageChatButtons(message)];
  }

  _triggerSubsequentActions({ event }, results) {
    this.rollAttack({ event }, {}, fromCard(results));
  }
}

class HealActivity extends newDamagingClass() {
  get damageParts() {
    return this.healing ? [this.healing] : [];
  }
}

class SaveActivity extends newDamagingClass() {
  prepareFinalData(rollData) {
    super.prepareFinalData(rollData);
    const { dc } = this.save;
    const derived = this.actor.system.abilities[this.ability]?.dc ?? 8 + rollData.prof;
    dc.value = dc.calculation ? derived : formulaValue(dc.formula, rollData);
  }

  /** The DC is frozen into the button. */
  _usageChatButtons(message) {
    const dc = this.save.dc.value;
    const buttons = [this.save.ability]
      .flat()
      .filter(Boolean)
      .map((ability) => {
        const label = `DC ${dc} ${DND5E.abilities[ability].label} Saving Throw`;
        return { action: "rollSave", label, icon: "fa-shield-heart", dataset: { ability, dc }, visibility: "all" };
      });
    return [...buttons, ...super._usageChatButtons(message)];
  }

  _triggerSubsequentActions() {}
}

/** Casts the actor's cached copy of a spell. There are no compendiums here, so the copy must already exist. */
class CastActivity extends newActivityClass() {
  get cachedSpell() {
    return this.actor.itemTypes.spell.find((spell) => spell.flags.dnd5e?.cachedFor === this.relativeUUID);
  }

  async use(usage = {}, dialog = {}, message = {}) {
    if (Hooks.call("dnd5e.preUseLinkedSpell", this, usage, dialog, message) === false) return;
    if (!this.cachedSpell) return void ui.notifications.warn("The stand-in has no compendium to take this spell from.");
    const results = await this.cachedSpell.use(usage, dialog, message);
    if (results) Hooks.callAll("dnd5e.postUseLinkedSpell", this, usage, results);
    return results;
  }
}

class ForwardActivity extends newActivityClass() {
  async use(usage = {}, dialog = {}, message = {}) {
    const forwarded = { cause: { activity: this.relativeUUID }, consume: { resources: false, spellSlot: false } };
    const target = this.item.system.activities.get(this.activity.id);
    return target?.use(foundry.utils.mergeObject(forwarded, usage), dialog, message);
  }
}

const CLASSES = {
  attack: AttackActivity,
  cast: CastActivity,
  check: newActivityClass(),
  damage: newDamagingClass(),
  enchant: newActivityClass(),
  forward: ForwardActivity,
  heal: HealActivity,
  save: SaveActivity,
  summon: newActivityClass(),
  transform: newActivityClass(),
  utility: newActivityClass(),
};

export const ACTIVITY_TYPES = Object.fromEntries(
  Object.entries(CLASSES).map(([type, documentClass]) => [type, { documentClass }]),
);
