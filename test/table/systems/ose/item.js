import { audience, renderCard, sendRoll } from "./chat.js";
import { isRelease3 } from "./release.js";

export const defineItem = () =>
  class OseItem extends Item {
    /** What a hotbar macro calls. It waits for nothing. */
    roll(options = {}) {
      if (this.type === "spell") this.spendSpell();
      else if (this.type === "weapon") this.rollWeapon(options);
      else this.show();
    }

    rollWeapon({ skipDialog } = {}) {
      const reach = this.system.missile ? "missile" : "melee";
      const type = this.actor.type === "character" ? reach : "attack";
      this.actor.rollAttack({ item: this._source, actor: this.actor, roll: {} }, { type, skipDialog });
      return true;
    }

    /** Casts even with no copy left; the data model keeps the count from going below 0. */
    async spendSpell() {
      if (this.type !== "spell") throw new Error(`${this.name} is not a spell.`);
      await this.update({ system: { cast: Math.max(0, this.system.cast - 1) } });
      await (this.system.roll ? this.rollFormula() : this.show());
    }

    async rollFormula() {
      const { roll, description, save } = this.system;
      if (!roll) throw new Error(`${this.name} has no formula.`);
      const casterLevel = isRelease3() ? this.actor.casterLevel(this) : undefined;
      return sendRoll({
        parts: [roll],
        data: { actor: this.actor, item: this._source, description, save, casterLevel },
        title: `${this.name} roll`,
        // OSE names no actor here, so the user's token or character speaks.
        speaker: ChatMessage.getSpeaker(),
      });
    }

    async show() {
      const { actor, name, system } = this;
      const { description, save, roll: formula } = system;
      const content = await renderCard({ actor, item: this._source, title: name, description, save, formula });
      return ChatMessage.create({ content, speaker: { actor: actor?.id, alias: actor?.name }, ...audience() });
    }
  };
