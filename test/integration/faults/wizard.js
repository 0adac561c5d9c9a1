/** What the Dungeon Master's Guide charges for each spell level, and its pool at caster level 5. */
export const COST = { 1: 2, 2: 3, 3: 5 };
export const POOL = 27;

export const spellOfLevel = (level) => `Level ${level}`;

/** A prepared spell of each level that a level 5 wizard can cast. */
export const spells = [1, 2, 3].map((level) => ({ name: spellOfLevel(level), level, time: "1" }));

export const ourFlags = (table, uuid) => table.source(uuid).flags.unslotted;
