/**
 * Every system, with what the contract needs to see of it. `prowess` gives attack, Armour Class and movement so
 * that higher is better, and `armour` is an update that leaves room for Armour Class to worsen.
 */
const SYSTEMS = [
  {
    system: "dnd5e",
    prowess: ({ system }) => ({
      attack: Number((system.rolls?.attack.mwak.bonus ?? system.bonuses.mwak.attack).replaceAll(" ", "")),
      armour: system.attributes.ac.value,
      movement: (system.attributes.movement.speeds ?? system.attributes.movement).walk,
    }),
  },
  {
    system: "ars",
    armour: { "system.attributes.ac.value": 5 },
    prowess: ({ system }) => ({
      attack: system.mods.attack.value,
      armour: -system.armorClass.normal,
      movement: system.attributes.movement.current,
    }),
  },
  {
    system: "ose",
    prowess: ({ system }) => ({
      attack: -system.thac0.value,
      armour: -system.ac.value,
      movement: system.movement.base,
    }),
  },
  {
    system: "plain",
    prowess: ({ system }) => ({ attack: system.attack, armour: -system.ac, movement: system.movement }),
  },
];

/** Each is a version of Foundry, and of the system where its double has several. */
const VERSIONS = {
  dnd5e: [
    [14, "6"],
    [14, "5"],
    [13, "5"],
  ],
  ose: [
    [14, "3"],
    [13, "2"],
  ],
};

/** Every pairing of a system and a version of Foundry that the module supports. */
export const PLATFORMS = SYSTEMS.flatMap((each) =>
  (VERSIONS[each.system] ?? [[14], [13]]).map(([generation, systemVersion]) => {
    const name = [each.system, systemVersion, "on Foundry", generation].filter(Boolean).join(" ");
    return { name, ...each, generation, systemVersion };
  }),
);
