// Exported documents are stored data, much of it in older shapes. These are the conversions and the
// initial values that dnd5e's data models apply on loading.
import { DND5E } from "../config.js";
import { fillDefaults, isV6 } from "../utils.js";

const each = (keys, value) => Object.fromEntries(keys.map((key) => [key, value]));

const SLOT_KEYS = [1, 2, 3, 4, 5, 6, 7, 8, 9].map((level) => `spell${level}`).concat("pact");
const USES = { max: "", spent: 0, recovery: [] };

const CREATURE = {
  abilities: each(Object.keys(DND5E.abilities), { value: 10, proficient: 0 }),
  attributes: {
    ac: { calc: "default", flat: null },
    concentration: { limit: 1 },
    death: { success: 0, failure: 0 },
    exhaustion: 0,
    hp: { value: 0, max: null, temp: null, tempmax: 0 },
    movement: { ...each(Object.keys(DND5E.movementTypes), ""), bonus: "", units: null },
    spellcasting: "",
  },
  bonuses: {
    ...each(["mwak", "rwak", "msak", "rsak"], { attack: "", damage: "" }),
    abilities: { save: "" },
    spell: { dc: "" },
  },
  details: {},
  spells: each(SLOT_KEYS, { value: 0, override: null }),
};

const ACTOR_DEFAULTS = {
  character: [CREATURE, { favorites: [] }],
  npc: [CREATURE, { attributes: { hd: { spent: 0 }, spell: { level: 0 } }, details: { cr: 1 } }],
  group: [{ members: [] }],
};

const SPELLCASTING = { spellcasting: { progression: "none", ability: "", preparation: { formula: "" } } };
const USABLE = { activities: {}, properties: [], uses: USES };

const ITEM_DEFAULTS = {
  class: { ...SPELLCASTING, levels: 1, hd: { denomination: "d6", spent: 0 } },
  subclass: SPELLCASTING,
  spell: { ...USABLE, level: 1, school: "", method: "", prepared: 0, sourceItem: "", activation: { type: "" } },
  feat: USABLE,
  ...each(["consumable", "equipment", "tool", "weapon"], { ...USABLE, quantity: 1 }),
};

const ACTIVITY_DEFAULTS = {
  activation: { type: "action", value: null, override: false },
  consumption: { targets: [], scaling: { allowed: false, max: "" }, spellSlot: true },
  duration: { concentration: false, override: false },
  uses: USES,
};

const CONVERSIONS = {
  spell(system) {
    if (system.sourceClass) system.sourceItem ??= `class:${system.sourceClass}`;
    delete system.sourceClass;
    if (!system.preparation) return;
    const { mode, prepared } = system.preparation;
    system.method ??= ["prepared", "always"].includes(mode) ? "spell" : mode;
    system.prepared ??= mode === "always" ? 2 : Number(Boolean(prepared));
    delete system.preparation;
  },
  class(system) {
    if (!system.hitDice) return;
    system.hd ??= { denomination: system.hitDice, spent: system.hitDiceUsed ?? 0 };
    delete system.hitDice;
    delete system.hitDiceUsed;
  },
  npc(system) {
    if (system.details?.spellLevel === undefined) return;
    fillDefaults(system, { attributes: { spell: { level: system.details.spellLevel } } });
    delete system.details.spellLevel;
  },
};

const MOVED_IN_6 = [
  [/^(system\.attributes\.movement)\.(walk|burrow|climb|fly|swim)$/, "$1.speeds.$2"],
  [/^system\.bonuses\.(\w+ak)\.(attack|damage)$/, "system.rolls.$2.$1.bonus"],
  [/^system\.bonuses\.abilities\.(\w+)$/, "system.rolls.ability.$1.bonus"],
  [/^system\.abilities\.(\w+)\.bonuses\.(check|save)$/, "system.abilities.$1.$2.roll.bonus"],
];

/** Where 6 keeps what 5.3 has at this path. Stored data is converted, and an effect's key is redirected. */
export const movedPath = (path) => MOVED_IN_6.reduce((moved, [from, to]) => moved.replace(from, to), path);

function convertTo6(source) {
  const { flattenObject, getProperty, setProperty } = foundry.utils;
  for (const [path, value] of Object.entries(flattenObject({ system: source.system }))) {
    const moved = movedPath(path);
    if (moved === path) continue;
    if (getProperty(source, moved) === undefined) setProperty(source, moved, value);
    const [, parent, key] = path.match(/(.+)\.(.+)/);
    delete getProperty(source, parent)[key];
  }
  const { ac } = source.system.attributes;
  if (ac.calc === "flat") ac.override ??= ac.flat;
  ac.calcs ??= ac.calc === "natural" ? ["natural"] : ["unarmored", "armored"];
  ac.override ??= null;
  delete ac.calc;
}

export function loadItem(source) {
  const system = (source.system ??= {});
  CONVERSIONS[source.type]?.(system);
  fillDefaults(system, ITEM_DEFAULTS[source.type] ?? {});
  for (const activity of Object.values(system.activities ?? {})) fillDefaults(activity, ACTIVITY_DEFAULTS);
  return source;
}

export function loadActor(source) {
  const system = (source.system ??= {});
  CONVERSIONS[source.type]?.(system);
  for (const defaults of ACTOR_DEFAULTS[source.type] ?? []) fillDefaults(system, defaults);
  if (isV6() && system.attributes) convertTo6(source);
  source.items?.forEach(loadItem);
  return source;
}
