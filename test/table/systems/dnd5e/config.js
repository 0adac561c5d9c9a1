const ORDINALS = ["1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th", "9th"];

const labelled = (labels) => Object.fromEntries(Object.entries(labels).map(([key, label]) => [key, { label }]));

/** The part of `CONFIG.DND5E` that is plain data. */
export const DND5E = {
  abilities: labelled({
    str: "Strength",
    dex: "Dexterity",
    con: "Constitution",
    int: "Intelligence",
    wis: "Wisdom",
    cha: "Charisma",
  }),
  movementTypes: labelled({ walk: "Speed", burrow: "Burrow", climb: "Climb", fly: "Fly", swim: "Swim" }),
  spellLevels: { 0: "Cantrip", ...Object.fromEntries(ORDINALS.map((name, index) => [index + 1, `${name} Level`])) },
  spellSchools: {
    abj: { label: "Abjuration", fullKey: "abjuration" },
    con: { label: "Conjuration", fullKey: "conjuration" },
    div: { label: "Divination", fullKey: "divination" },
    enc: { label: "Enchantment", fullKey: "enchantment" },
    evo: { label: "Evocation", fullKey: "evocation" },
    ill: { label: "Illusion", fullKey: "illusion" },
    nec: { label: "Necromancy", fullKey: "necromancy" },
    trs: { label: "Transmutation", fullKey: "transmutation" },
  },
  spellcasting: {
    atwill: { label: "At-Will" },
    innate: { label: "Innate" },
    ritual: { label: "Ritual Only" },
    pact: { label: "Pact Magic", type: "single", prepares: true, progression: { pact: { divisor: 1 } } },
    spell: {
      label: "Spellcasting",
      type: "multi",
      prepares: true,
      progression: {
        full: { divisor: 1 },
        half: { divisor: 2, roundUp: true },
        third: { divisor: 3 },
        artificer: { divisor: 2, roundUp: true },
      },
    },
  },
  restTypes: {
    short: {
      label: "Short Rest",
      duration: { normal: 60, gritty: 480, epic: 1 },
      recoverPeriods: ["sr"],
      recoverSpellSlotTypes: new Set(["pact"]),
    },
    long: {
      label: "Long Rest",
      duration: { normal: 480, gritty: 10080, epic: 60 },
      recoverPeriods: ["lr", "sr"],
      recoverSpellSlotTypes: new Set(["spell", "pact"]),
      recoverHitDice: true,
      recoverHitPoints: true,
      newDay: true,
      exhaustionDelta: -1,
    },
  },
  statusEffects: {
    concentrating: { name: "DND5E.Concentration", img: "icons/svg/aura.svg" },
    dead: { name: "DND5E.Dead", img: "icons/svg/skull.svg" },
  },
  conditionTypes: {
    exhaustion: { name: "DND5E.Exhaustion", img: "icons/svg/downgrade.svg", levels: 6 },
    unconscious: { name: "DND5E.Unconscious", img: "icons/svg/unconscious.svg" },
  },
};

export const SETTINGS = {
  allowRests: true,
  autoApplyDowned: "none",
  calendarConfig: { enabled: false },
  disableConcentration: false,
  restVariant: "normal",
  rulesVersion: "modern",
};
