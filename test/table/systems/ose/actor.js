import { askThenRoll } from "./chat.js";
import { isRelease3 } from "./release.js";

const MODIFIER_STEPS = [4, 6, 9, 13, 16, 18];
const modifier = (score) => MODIFIER_STEPS.filter((step) => score >= step).length - 3;

/** OSE swaps these blocks for class instances, whose values are lost to spreading or cloning. */
function opaque(values) {
  const getters = Object.entries(values).map(([key, value]) => [key, { get: () => value }]);
  return Object.create(Object.defineProperties({}, Object.fromEntries(getters)));
}

function copiesLeft(actor, level) {
  const spells = actor.items.filter((item) => item.type === "spell" && item.system.lvl === Number(level));
  return spells.reduce((total, spell) => total + spell.system.cast, 0);
}

export const defineActor = () =>
  class OseActor extends Actor {
    /** The text fields sum up the class items, with the highest level for all. */
    prepareBaseData() {
      super.prepareBaseData();
      if (!isRelease3() || this.type !== "character") return;
      const classes = this.items.filter(({ type }) => type === "class");
      Object.defineProperty(this.system, "classes", { value: classes, configurable: true });
      if (classes.length === 0) return;
      this.system.details.class = classes.map(({ name }) => name).join(" / ");
      this.system.details.level = Math.max(...classes.map(({ system }) => system.level));
    }

    casterLevel(spell) {
      const { system } = this;
      if (this.type === "monster") return this._source.system.spells.casterLevel || parseInt(system.hp.hd);
      const own = system.classes.find(({ name, system }) => (system.spellList || name) === spell.system.class);
      return own?.system.level ?? system.details.level;
    }

    prepareDerivedData() {
      const { system } = this;
      const { enabled, ...levels } = system.spells;
      delete levels.casterLevel;
      const slots = Object.entries(levels).map(([level, { max }]) => [level, { max, used: copiesLeft(this, level) }]);
      system.spells = opaque({ enabled, slots: Object.fromEntries(slots) });
      system.movement = opaque({ base: system.movement.base, encounter: system.movement.base / 3 });
      if (this.type !== "character") return;

      const scores = Object.entries(system.scores).map(([key, { value }]) => [key, { value, mod: modifier(value) }]);
      system.scores = opaque(Object.fromEntries(scores));
      const dex = system.scores.dex.mod;
      // Release 3 has one modifier, to which an effect on either key adds.
      const both = system.ac.mod + system.aac.mod - this._source.system.aac.mod;
      const [down, up] = isRelease3() ? [both, both] : [system.ac.mod, system.aac.mod];
      system.ac = opaque({ mod: down, value: 9 - dex - down });
      system.aac = opaque({ mod: up, value: 10 + dex + up });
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
