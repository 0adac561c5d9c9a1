import { expectFound } from "../../../features/self-test/expect";
import { TEST_NAME, type TestCaster } from "../../../features/self-test/types";
import { MODULE } from "../../../foundry/runtime";
import { asActor5e } from "../system";
import type { Activity, Data, Usage } from "../types";

// The temporary wizard that Check this world plays with.

/** The ids of its items, beside the spell that every system's caster has. */
export const ITEMS = {
  potion: "unslottedPotion0",
  smite: "unslottedSmite00",
  concentration: "unslottedConcent",
  missile: "unslottedMissile",
};

/** The roll that would follow a use opens a dialog. */
export const NO_ROLL = { subsequentActions: false } as Usage;

export const NO_DIALOG = { configure: false };

const ACTIVITY_ID = "unslottedTest000";

const DAMAGE = { parts: [{ number: 3, denomination: 6, types: ["fire"], scaling: { mode: "whole", number: 1 } }] };

const withActivity = (activity: Data) => ({ activities: { [ACTIVITY_ID]: { _id: ACTIVITY_ID, ...activity } } });

const feature = (_id: string, target: Data) => ({
  _id,
  name: TEST_NAME,
  type: "feat",
  system: withActivity({ type: "utility", consumption: { targets: [target] } }),
});

const spell = (name: string, activity: Data, more?: Data) => ({
  name,
  type: "spell",
  system: {
    level: 1,
    school: "evo",
    method: "spell",
    prepared: 1,
    activation: { type: "action" },
    ...withActivity(activity),
    ...more,
  },
});

export const casterData = () => ({
  type: "character",
  system: {
    abilities: { int: { value: 16 }, con: { value: 14, proficient: 1 } },
    attributes: { hp: { value: 10, max: 10 }, movement: { walk: "30" }, spellcasting: "int" },
    favorites: [{ type: "slots", id: "spell1", sort: 0 }],
    spells: { spell1: { value: 4 }, spell2: { value: 3 } },
  },
  items: [
    {
      name: "Wizard",
      type: "class",
      system: { identifier: "wizard", levels: 5, spellcasting: { progression: "full", ability: "int" } },
    },
    spell(TEST_NAME, {
      type: "save",
      save: { ability: ["dex"], dc: { calculation: "", formula: "13" } },
      damage: DAMAGE,
    }),
    { _id: ITEMS.missile, ...spell(`${TEST_NAME} 2`, { type: "damage", damage: DAMAGE }) },
    { _id: ITEMS.concentration, ...spell(`${TEST_NAME} 3`, { type: "utility" }, { properties: ["concentration"] }) },
    feature(ITEMS.potion, { type: MODULE, value: "-1" }),
    feature(ITEMS.smite, { type: "spellSlots", target: "1", value: "1" }),
  ],
});

/** The one activity of an item: by default, of the caster's first spell. */
export const activityOf = ({ actor, spell }: TestCaster, itemId = spell.id): Activity =>
  expectFound("the activity", asActor5e(actor).items.get(itemId ?? "")?.system.activities?.contents[0]);
