// A double of Argon Combat HUD 6: the accordion of spells that its dnd5e module builds, and the hook after each render.
import { DND5E } from "../config.js";

class AccordionPanelCategory {
  element = Object.assign(document.createElement("div"), { className: "features-accordion" });

  constructor(actor, label, slot) {
    Object.assign(this, { actor, label, slot });
  }

  render() {
    this.element.innerHTML = `<div class="features-accordion-content"><div class="feature-spell-slots"></div></div>`;
    this.setUses();
    Hooks.callAll("renderAccordionPanelCategoryArgonComponent", this, this.element, this.actor);
  }

  /** Runs at each update of the actor, with no hook. */
  setUses() {
    const { max } = this.actor.system.spells[this.slot];
    this.element.querySelector(".feature-spell-slots").innerHTML = `<span class="spell-slot"></span>`.repeat(max);
  }
}

Hooks.once("ready", () => {
  let categories = [];
  Hooks.on("updateActor", () => categories.forEach((category) => category.setUses()));
  ui.ARGON = {
    /** Shows the HUD for an actor, and gives the element of each heading by its slot. */
    bind(actor) {
      categories = Object.entries(actor.system.spells)
        .filter(([, { max }]) => max)
        .map(([slot, { level }]) => {
          return new AccordionPanelCategory(
            actor,
            slot === "pact" ? "DND5E.PactMagic" : DND5E.spellLevels[level],
            slot,
          );
        });
      document.body.append(...categories.map(({ element }) => element));
      for (const category of categories) category.render();
      return Object.fromEntries(categories.map(({ slot, element }) => [slot, element]));
    },
  };
});
