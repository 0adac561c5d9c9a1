import { addTabPanel } from "../../ui/tab/panels";
import { offersCasting, offersWeapons, setLegacy, type MasterySystem } from "./bonuses";
import { drawMastery } from "./panel";

/** Adds the mastery panel to the tab. An adapter calls this once, as it starts. */
export function addMastery(system: MasterySystem): void {
  const panel = {
    label: "mastery.title",
    shows: (actor: Actor) =>
      (offersWeapons(actor) || offersCasting(actor)) && system.classes(actor).some(({ level }) => level > 0),
    draw: (element: HTMLElement, actor: Actor) => drawMastery(element, actor, system),
  };
  addTabPanel(panel);
}

export function addMasteryPanel(old: Omit<MasterySystem, "classes"> & { careers: MasterySystem["classes"] }): void {
  addMastery(setLegacy({ ...old, classes: old.careers }));
}
