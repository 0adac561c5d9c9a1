import { TYPE_OF_MODE } from "./constants.js";
import { deepClone, expandObject, isPlain, mergeObject } from "./objects.js";

/** For each kind of parent, the field that holds each kind of embedded document. */
export const EMBEDDED = {
  Actor: { Item: "items", ActiveEffect: "effects" },
  Item: { ActiveEffect: "effects" },
  Scene: { Token: "tokens" },
  Combat: { Combatant: "combatants" },
  JournalEntry: { JournalEntryPage: "pages" },
  RollTable: { TableResult: "results" },
};

export const WORLD_COLLECTIONS = {
  User: "users",
  Actor: "actors",
  Item: "items",
  Scene: "scenes",
  Combat: "combats",
  ChatMessage: "messages",
  Macro: "macros",
  JournalEntry: "journal",
  RollTable: "tables",
};

const LISTED = { name: "", folder: null, sort: 0, ownership: { default: 0 }, _stats: {} };
const TYPED = { type: "base", system: {} };
const PORTRAIT = "icons/svg/mystery-man.svg";
const TOKEN = {
  name: "",
  actorLink: false,
  texture: { src: PORTRAIT },
  disposition: -1,
  bar1: { attribute: null },
  bar2: { attribute: null },
};

const FIELDS = {
  User: { name: "", role: 1, character: null, color: "#888888" },
  Actor: { ...LISTED, ...TYPED, img: PORTRAIT, prototypeToken: TOKEN, items: [], effects: [] },
  Item: { ...LISTED, ...TYPED, img: "icons/svg/item-bag.svg", effects: [] },
  ActiveEffect: {
    ...TYPED,
    name: "",
    img: null,
    description: "",
    disabled: false,
    origin: null,
    tint: "#ffffff",
    transfer: true,
    statuses: [],
    sort: 0,
    _stats: {},
  },
  Scene: { ...LISTED, active: false, tokens: [] },
  Token: {
    ...TOKEN,
    actorId: null,
    delta: { system: {}, flags: {}, items: [], effects: [] },
    x: 0,
    y: 0,
    hidden: false,
  },
  Combat: { ...TYPED, scene: null, active: false, round: 0, turn: null, combatants: [] },
  Combatant: {
    ...TYPED,
    actorId: null,
    tokenId: null,
    sceneId: null,
    initiative: null,
    hidden: false,
    defeated: false,
  },
  ChatMessage: {
    ...TYPED,
    style: 0,
    author: null,
    timestamp: 0,
    title: "",
    flavor: "",
    content: "",
    speaker: { scene: null, actor: null, token: null },
    whisper: [],
    blind: false,
    rolls: [],
    sound: null,
    emote: false,
  },
  Macro: { ...LISTED, type: "chat", img: null, command: "", scope: "global", author: null },
  JournalEntry: { ...LISTED, pages: [] },
  JournalEntryPage: {
    ...TYPED,
    type: "text",
    name: "",
    title: { show: true, level: 1 },
    text: { content: "", format: 1 },
    src: null,
    sort: 0,
    ownership: { default: -1 },
    _stats: {},
  },
  RollTable: {
    ...LISTED,
    img: "icons/svg/d20-grey.svg",
    description: "",
    results: [],
    formula: "",
    replacement: true,
    displayRoll: true,
  },
  TableResult: {
    type: "text",
    name: "",
    img: null,
    description: "",
    documentUuid: null,
    weight: 1,
    range: [],
    drawn: false,
    _stats: {},
  },
};

const EFFECT_FIELDS = {
  13: {
    changes: [],
    duration: {
      startTime: null,
      seconds: null,
      combat: null,
      rounds: null,
      turns: null,
      startRound: null,
      startTurn: null,
    },
  },
  14: {
    system: { changes: [] },
    duration: { value: null, units: "seconds", expiry: null, expired: false },
    start: null,
    showIcon: 1,
  },
};

const NAMED = ["Actor", "Item", "ActiveEffect", "Scene", "Macro", "JournalEntry", "JournalEntryPage", "RollTable"];
const V13_DURATIONS = ["seconds", "rounds", "turns"];

/** Whether effect data is in the shape that v14 still accepts, with a warning. */
export const isV13Effect = (data) =>
  "changes" in data ||
  V13_DURATIONS.some((unit) => unit in (data.duration ?? {})) ||
  Boolean(data.system?.changes?.some((change) => "mode" in change));

/** The fields of each kind of document in one generation of Foundry, with one system's defaults. */
export class Schema {
  #generation;
  #system;
  #template;

  constructor({ generation, system, template }) {
    this.#generation = generation;
    this.#system = system;
    this.#template = template;
  }

  #fields(type) {
    const versioned = type === "ActiveEffect" && EFFECT_FIELDS[this.#generation];
    return { _id: null, ...FIELDS[type], ...versioned, flags: {} };
  }

  #systemDefaults(type, subtype) {
    const { templates = [], ...own } = this.#template?.[type]?.[subtype] ?? {};
    const layers = [...templates.map((name) => this.#template[type].templates[name]), own];
    return layers.reduce((all, layer) => mergeObject(all, deepClone(layer)), {});
  }

  subtypes(type) {
    return Object.keys(this.#system.documentTypes?.[type] ?? {}).concat(this.#template?.[type]?.types ?? []);
  }

  /** A complete new source. `newId` gives embedded documents the ids that they lack. */
  clean(type, data, newId) {
    const source = deepClone(this.#fields(type));
    const embedded = Object.entries(EMBEDDED[type] ?? {});
    const own = expandObject({ ...data, ...Object.fromEntries(embedded.map(([, field]) => [field, []])) });
    if (source.system) Object.assign(source.system, this.#systemDefaults(type, data.type));
    mergeObject(source, this.cleanChanges(type, own), { performDeletions: true });
    for (const [childType, field] of embedded)
      source[field] = (data[field] ?? []).map((child) =>
        this.clean(childType, { ...child, _id: child._id ?? newId() }, newId),
      );
    if (type === "Actor") {
      source.prototypeToken.name ||= source.name;
      source.prototypeToken.bar1.attribute ??= this.#system.primaryTokenAttribute ?? null;
    }
    return source;
  }

  /** Casts the fields that need it and, as Foundry does, silently drops those that the document does not have. */
  cleanChanges(type, changes) {
    const fields = this.#fields(type);
    const cast = type === "ActiveEffect" ? this.#castEffect(changes) : { ...changes };
    if (cast.statuses) cast.statuses = [...cast.statuses];
    if (cast.rolls) cast.rolls = cast.rolls.map((roll) => (typeof roll === "string" ? roll : JSON.stringify(roll)));
    if (cast.whisper) cast.whisper = cast.whisper.map((user) => user.id ?? user);
    if (cast.author) cast.author = cast.author.id ?? cast.author;
    const isKept = ([key, value]) => value !== undefined && key.replace(/^(-=|==)/, "") in fields;
    return Object.fromEntries(Object.entries(cast).filter(isKept));
  }

  #castEffect(data) {
    const effect = { ...data };
    if (this.#generation === 13) {
      effect.changes &&= effect.changes.map(({ key = "", mode = 2, value = "", priority = null }) => {
        return { key, mode, value: String(value), priority };
      });
      return effect;
    }
    const changes = (effect.changes ?? effect.system?.changes)?.map(({ mode, ...change }) => {
      return { type: TYPE_OF_MODE[mode] ?? "add", value: "", phase: "initial", priority: null, ...change };
    });
    if (changes) effect.system = { ...effect.system, changes };
    if (isV13Effect({ duration: effect.duration })) {
      const units = V13_DURATIONS.find((unit) => effect.duration[unit]);
      effect.duration = units ? { value: effect.duration[units], units } : { value: null };
    }
    return effect;
  }

  validate(type, source) {
    const fail = (problem) => {
      throw new Error(`${type} validation errors: ${problem}`);
    };
    if (source._id !== null && !/^[a-zA-Z0-9]{16}$/.test(source._id))
      fail("_id must be a valid 16-character alphanumeric ID");
    if (NAMED.includes(type) && !(typeof source.name === "string" && source.name.trim())) fail("name may not be blank");
    if (type === "Actor" && !this.subtypes(type).includes(source.type))
      fail(`"${source.type}" is not a type of actor in the ${this.#system.id} system`);
    if (!isPlain(source.flags)) fail("flags must be an object");
  }
}
