import * as constants from "../common/constants.js";
import { Roll } from "./dice/roll.js";
import { Die } from "./dice/terms.js";
import { MODE_OF_ROLL_MODE } from "./documents/chat-message.js";
import { deprecated, isV14 } from "./stand-in.js";

const STATUSES = [
  { id: "dead", name: "Dead", img: "icons/svg/skull.svg" },
  { id: "unconscious", name: "Unconscious", img: "icons/svg/unconscious.svg" },
  { id: "sleep", name: "Asleep", img: "icons/svg/sleep.svg" },
  { id: "prone", name: "Prone", img: "icons/svg/falling.svg" },
  { id: "blind", name: "Blind", img: "icons/svg/blind.svg" },
];

const ROLL_MODES = {
  publicroll: { label: "CHAT.RollPublic", icon: "fa-solid fa-globe" },
  gmroll: { label: "CHAT.RollPrivate", icon: "fa-solid fa-user-secret" },
  blindroll: { label: "CHAT.RollBlind", icon: "fa-solid fa-eye-slash" },
  selfroll: { label: "CHAT.RollSelf", icon: "fa-solid fa-user" },
};

/** v14's list of statuses: an array that also answers by id. */
function keyedById(list) {
  const isId = (key) => typeof key === "string" && !(key in list) && !/^\d+$/.test(key);
  const indexOf = (key) => list.findIndex((status) => status.id === key);
  return new Proxy(list, {
    get: (target, key) => list[isId(key) ? indexOf(key) : key],
    has: (target, key) => (isId(key) ? indexOf(key) >= 0 : key in list),
    set(target, key, value) {
      const index = isId(key) ? indexOf(key) : key;
      return Reflect.set(list, index === -1 ? list.length : index, value);
    },
    deleteProperty(target, key) {
      if (!isId(key)) return delete list[key];
      if (indexOf(key) >= 0) list.splice(indexOf(key), 1);
      return true;
    },
  });
}

function upgradeToV14(config) {
  // A system may put a plain array or a plain object in its place, and then it is only that.
  config.statusEffects = keyedById(config.statusEffects);
  const modes = Object.entries(ROLL_MODES).map(([name, mode]) => [MODE_OF_ROLL_MODE[name], mode]);
  config.ChatMessage.modes = {
    ...Object.fromEntries(modes),
    ic: { label: "In Character", icon: "fa-solid fa-comment" },
  };
  Object.defineProperty(config.Dice, "rollModes", {
    get() {
      deprecated("CONFIG.Dice.rollModes", "CONFIG.ChatMessage.modes");
      return ROLL_MODES;
    },
  });
  delete config.ActiveEffect.legacyTransferral;
}

export function createConfig(documentClasses, randomUniform) {
  const config = {
    Dice: { rolls: [Roll], terms: { d: Die }, functions: {}, rollModes: ROLL_MODES, randomUniform },
    statusEffects: STATUSES,
    specialStatusEffects: { DEFEATED: "dead", BLIND: "blind" },
    sounds: { dice: "sounds/dice.wav" },
    time: { turnTime: 0, roundTime: 0 },
    debug: { hooks: false },
    compatibility: { excludePatterns: [] },
    queries: {},
  };
  for (const documentClass of documentClasses)
    config[documentClass.documentName] = { documentClass, dataModels: {}, typeLabels: {} };
  config.Actor.trackableAttributes = {};
  config.ActiveEffect.legacyTransferral = false;
  if (isV14()) upgradeToV14(config);
  return config;
}

export function createConstants() {
  const { USER_ROLES, DOCUMENT_OWNERSHIP_LEVELS, CHAT_MESSAGE_STYLES, TOKEN_DISPOSITIONS } = constants;
  const { ACTIVE_EFFECT_MODES, DICE_ROLL_MODES, ACTIVE_EFFECT_CHANGE_TYPES } = constants;
  const { JOURNAL_ENTRY_PAGE_FORMATS, TABLE_RESULT_TYPES } = constants;
  const shared = {
    USER_ROLES,
    DOCUMENT_OWNERSHIP_LEVELS,
    CHAT_MESSAGE_STYLES,
    JOURNAL_ENTRY_PAGE_FORMATS,
    TABLE_RESULT_TYPES,
    TOKEN_DISPOSITIONS,
  };
  if (!isV14()) return { ...shared, ACTIVE_EFFECT_MODES, DICE_ROLL_MODES };
  return {
    ...shared,
    ACTIVE_EFFECT_CHANGE_TYPES,
    get ACTIVE_EFFECT_MODES() {
      deprecated("CONST.ACTIVE_EFFECT_MODES", "the string change types");
      return ACTIVE_EFFECT_MODES;
    },
    get DICE_ROLL_MODES() {
      deprecated("CONST.DICE_ROLL_MODES", "CONFIG.ChatMessage.modes");
      return DICE_ROLL_MODES;
    },
  };
}
