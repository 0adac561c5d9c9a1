import type { MasteryOptions } from "../../core/mastery/options";
import { tryRead } from "../../core/model/stored";
import { runtime } from "../../foundry/runtime";
import { addTabPanel } from "../../ui/tab/panels";
import { masteryOptionsOf, setMasterySystem, type MasterySystem } from "./bonuses";
import { drawMastery } from "./panel";

export const offersCasting = (actor: Actor, options: MasteryOptions): boolean =>
  options.castingMastery && runtime.casters.read(actor).status === "caster";

/** A host calls this once, as it starts. */
export function addMasteryPanel(system: MasterySystem): void {
  setMasterySystem(system);
  addTabPanel({
    shows(actor) {
      const options = tryRead(() => masteryOptionsOf(actor));
      if (!options || !(options.weaponMastery || offersCasting(actor, options))) return false;
      return system.careers(actor).some(({ level }) => level > 0);
    },
    draw: (element, actor) => drawMastery(element, actor, system),
  });
}
