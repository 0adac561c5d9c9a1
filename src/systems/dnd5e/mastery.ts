import type { ClassAndLevel } from "../../core/mastery/training";
import { addMasteryPanel } from "../../features/mastery";
import { weaponBonus } from "../../features/mastery/bonuses";
import { on } from "../../foundry/hooks";
import { asActor5e } from "./system";
import type { Activity } from "./types";

const GROUPS: [ClassAndLevel["group"], RegExp][] = [
  ["warrior", /^(barbarian|fighter|paladin|ranger)$/],
  ["wizard", /^(sorcerer|warlock|wizard)$/],
  ["priest", /^(cleric|druid)$/],
];

const itemsOfType = (actor: Actor, wanted: string) =>
  asActor5e(actor).items.contents.filter(({ type }) => type === wanted);

const careers = (actor: Actor): ClassAndLevel[] =>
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
      index === 0 && type === "attack" && item?.type === "weapon" && actor && weaponBonus(actor, item.name)[kind];
    if (bonus) roll.parts = [...(roll.parts ?? []), String(bonus)];
  };

export function addWeaponMastery(): void {
  addMasteryPanel({ careers, weapons: (actor) => itemsOfType(actor, "weapon").map(({ name }) => name), applied: true });
  on("dnd5e.postBuildAttackRollConfig", addBonus("hit"));
  on("dnd5e.postBuildDamageRollConfig", addBonus("damage"));
}
