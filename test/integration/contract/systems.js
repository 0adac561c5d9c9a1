/**
 * Every host, with what the contract needs to see of its system. `prowess` gives attack, Armour Class and movement so
 * that higher is better, and `armour` is an update that leaves room for Armour Class to worsen.
 */
export const HOSTS = [
  {
    system: "dnd5e",
    prowess: ({ system }) => ({
      attack: Number(system.bonuses.mwak.attack.replaceAll(" ", "")),
      armour: system.attributes.ac.value,
      movement: system.attributes.movement.walk,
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
