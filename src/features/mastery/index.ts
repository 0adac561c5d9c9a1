import { addTabPanel } from "../../ui/tab/panels";
import { offersCasting, offersWeapons, type MasterySystem } from "./bonuses";
import { drawMastery } from "./panel";

/** Adds the mastery panel to the tab. An adapter calls this once, as it starts. */
export function addMastery(system: MasterySystem): void {
  addTabPanel({
    label: "mastery.title",
    shows: (actor) =>
      (offersWeapons(actor) || offersCasting(actor)) && system.classes(actor).some(({ level }) => level > 0),
    draw: (element, actor) => drawMastery(element, actor, system),
  });
}
