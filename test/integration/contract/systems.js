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

const versionsOf = (system) =>
  system === "dnd5e"
    ? [
        { generation: 14, systemVersion: "6" },
        { generation: 14, systemVersion: "5" },
        { generation: 13, systemVersion: "5" },
      ]
    : [{ generation: 14 }, { generation: 13 }];

/** Every pairing of a system and a version of Foundry that the module supports. */
export const PLATFORMS = SYSTEMS.flatMap((each) =>
  versionsOf(each.system).map((versions) => {
    const name = [each.system, versions.systemVersion, "on Foundry", versions.generation].filter(Boolean).join(" ");
    return { name, ...each, ...versions };
  }),
);
