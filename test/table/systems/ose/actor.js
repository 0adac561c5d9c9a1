import { askThenRoll } from "./chat.js";

const MODIFIER_STEPS = [4, 6, 9, 13, 16, 18];
const modifier = (score) => MODIFIER_STEPS.filter((step) => score >= step).length - 3;

/** OSE swaps these blocks for class instances, whose values are lost to spreading or cloning. */
function opaque(values) {
  const getters = Object.entries(values).map(([key, value]) => [key, { get: () => value }]);
  return Object.create(Object.defineProperties({}, Object.fromEntries(getters)));
}

export const defineActor = () =>
  class OseActor extends Actor {
    prepareDerivedData() {
      const { system } = this;
      const { enabled, ...levels } = system.spells;
      const slots = Object.entries(levels).map(([level, { max }]) => [level, { max, used: this.#copiesLeft(level) }]);
      system.spells = opaque({ enabled, slots: Object.fromEntries(slots) });
      system.movement = opaque({ base: system.movement.base, encounter: system.movement.base / 3 });
      if (this.type !== "character") return;

      const scores = Object.entries(system.scores).map(([key, { value }]) => [key, { value, mod: modifier(value) }]);
      system.scores = opaque(Object.fromEntries(scores));
      const dex = system.scores.dex.mod;
      system.ac = opaque({ mod: system.ac.mod, value: 9 - dex - system.ac.mod });
      system.aac = opaque({ mod: system.aac.mod, value: 10 + dex + system.aac.mod });
    }

    #copiesLeft(level) {
      const spells = this.items.filter((item) => item.type === "spell" && item.system.lvl === Number(level));
      return spells.reduce((total, spell) => total + spell.system.cast, 0);
    }

    rollSave(key, { event, fastForward, chatMessage } = {}) {
      const target = this.system.saves[key].value;
      return askThenRoll(fastForward || event?.ctrlKey, {
        parts: ["1d20"],
        data: { actor: this },
        title: `Save versus ${key}`,
        speaker: ChatMessage.getSpeaker({ actor: this }),
        judge: (total) => `${total >= target ? "Success" : "Failure"} (${target})`,
        chatMessage,
      });
    }

    rollAttack({ item }, { type, skipDialog } = {}) {
      const { scores, thac0 } = this.system;
      const setting = (key) => game.settings.get(game.system.id, key);
      const melee = type === "melee" ? [scores.str.mod, thac0.mod.melee] : [];
      const missile = type === "missile" ? [scores.dex.mod, thac0.mod.missile] : [];
      const bonus = item?.system.bonus;
      const ascending = setting("ascendingAC");
      const toHit = thac0.value;
      return askThenRoll(skipDialog, {
        parts: ["1d20", ascending && thac0.bba, ...melee, ...missile, bonus].filter(Boolean),
        damage: [item?.system.damage ?? "1d6", !setting("ignoreAttackBonusOnDamageRoll") && bonus, ...melee].filter(
          Boolean,
        ),
        data: { actor: this, item },
        title: `Attacks with ${item?.name ?? "bare hands"}`,
        speaker: ChatMessage.getSpeaker({ actor: this }),
        judge: (total) => `Hits AC ${ascending ? total : toHit - total}`,
      });
    }
  };
