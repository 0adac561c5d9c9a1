import type { ClassAndLevel } from "../../core/mastery/training";
import { addMastery } from "../../features/mastery";
import { masteryBonus } from "../../features/mastery/bonuses";
import { asActor5e } from "./system";
import type { Activity } from "./types";

const GROUPS: [ClassAndLevel["group"], RegExp][] = [
  ["warrior", /^(barbarian|fighter|paladin|ranger)$/],
  ["wizard", /^(sorcerer|warlock|wizard)$/],
  ["priest", /^(cleric|druid)$/],
];

const itemsOfType = (actor: Actor, wanted: string) =>
  asActor5e(actor).items.contents.filter(({ type }) => type === wanted);

const classes = (actor: Actor): ClassAndLevel[] =>
  itemsOfType(actor, "class").map(({ identifier, system }) => ({
    group: GROUPS.find(([, classes]) => classes.test(identifier))?.[0] ?? "rogue",
    level: system.levels,
    ranger: identifier === "ranger",
  }));

const addBonus =
  (kind: "hit" | "damage") =>
  ({ subject }: { subject?: Partial<Activity> }, roll: { parts?: string[] }, index: number) => {
    const { actor, item, type } = subject ?? {};
    const bonus =
      index === 0 &&
      type === "attack" &&
      item?.type === "weapon" &&
      actor &&
      masteryBonus(actor, item.name, classes(actor))[kind];
    if (bonus) roll.parts = [...(roll.parts ?? []), String(bonus)];
  };

export function addWeaponMastery(): void {
  addMastery({ classes, weapons: (actor) => itemsOfType(actor, "weapon").map(({ name }) => name), applied: true });
  Hooks.on("dnd5e.postBuildAttackRollConfig", addBonus("hit"));
  Hooks.on("dnd5e.postBuildDamageRollConfig", addBonus("damage"));
}
