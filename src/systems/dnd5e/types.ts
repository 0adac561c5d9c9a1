/** The shapes of dnd5e 5.3 and 6 that the module touches. dnd5e publishes no types. */
import type { Choices } from "../../core/model/choices";
import type { Refused } from "../../core/model/phrase";
import type { Receipt } from "../../core/service/chat-card";

export type Data = Record<string, unknown>;

interface Slot {
  level?: number;
  value?: number;
  max?: number;
  /** The casting method that it belongs to. */
  type?: string;
}

interface Proficiency {
  hasProficiency: boolean;
  /** A number, or a die under the variant rule. */
  term: string;
}

interface Ability {
  value: number;
  mod: number;
  /** 6 keeps the proficiency under `save`. */
  save: { prof?: Proficiency; roll?: { mode: number; min?: number | null; max?: number | null } };
  saveProf?: Proficiency;
  bonuses?: { save?: string };
}

interface CreatureData {
  isCreature?: boolean;
  isNPC?: boolean;
  abilities: Partial<Record<string, Ability>>;
  /** 5.3 only. */
  bonuses?: { abilities?: { save?: string } };
  details?: { level?: number; cr?: number | null };
  skills?: Partial<Record<string, { total: number }>>;
  spells: Partial<Record<string, Slot>>;
  attributes: {
    ac: { calc: string; cover?: number };
    exhaustion: number;
    hd: { value: number; spent?: number };
    hp: { value: number; temp?: number | null; effectiveMax: number };
    /** 6 keeps the speeds under `speeds`. */
    movement: Data & { speeds?: Data; units?: string };
    prof: number | null;
    spell: { level?: number };
    spellcasting: string;
  };
}

interface ActorMembers {
  system: CreatureData;
  items: { get(id: string): Item5e | undefined; contents: Item5e[] };
  spellcastingClasses: Record<string, ClassItem>;
  classes: Partial<Record<string, ClassItem>>;
  constructor: { computeClassProgression(progression: Data, cls: ClassItem, options: Data): void };
  /** Called `addRollExhaustion` before 6. */
  addConditionRollReduction?(parts: string[], data: Data): void;
  addRollExhaustion(parts: string[], data: Data): void;
  endConcentration(effectId: string): Promise<unknown>;
  getRollData(options?: Data): Data;
  rollSavingThrow(config: Data, dialog: Data, message: Data): Promise<Roll.Evaluated<Roll>[] | null>;
  shortRest(config: Partial<RestConfig>): Promise<unknown>;
  longRest(config: Partial<RestConfig>): Promise<unknown>;
}

export type Actor5e = ActorMembers & Actor;

/** Each field is read only on the types of item that have it. */
export interface Item5e {
  id: string;
  name: string;
  img: string;
  type: string;
  identifier: string;
  isEmbedded: boolean;
  actor: Actor5e;
  flags: {
    dnd5e?: {
      /** On the copy of a spell that another item casts: that item's activity. */
      cachedFor?: string;
      /** On the copy made for one use: the levels above the spell's own. */
      scaling?: number;
      /** "itemId.advancementId" of what granted it. */
      advancementRoot?: string;
      advancementOrigin?: string;
    };
  };
  system: {
    activities?: { contents: Activity[]; get(id: string): Activity | undefined };
    /** A class, a container or a piece of loot has none, and a consumption target can name any item. */
    uses?: { value: number; max: number; spent: number };
    levels: number;
    level: number;
    school: string;
    method: string;
    prepared: number;
    properties: Set<string>;
    classIdentifier: string;
    activation: Activation;
    description?: { value?: string | null };
  };
  _source: { system: { uses?: { max?: string }; target?: Data } };
  use(usage: Usage, dialog: Data): Promise<unknown>;
  toObject(): Data;
}

export interface ClassItem {
  id: string;
  name: string;
  identifier: string;
  system: { levels: number; hd: { denomination: string; spent: number; value: number } };
  spellcasting: { type?: string; progression: string; ability: string; preparation: { formula?: string } };
}

interface Activation {
  type: string;
  value?: number | null;
}

/** One thing that an activity spends or, with a negative `value`, restores. */
export interface Target {
  type: string;
  target: string;
  value: string;
  scaling: { mode?: string; formula?: string };
  activity: Activity;
  actor: Actor5e;
  item: Item5e;
  resolveLevel(options: { config: Usage }): number;
  resolveCost(options: { config: Usage; rolls: Roll[] }): Promise<{ total: number }>;
  _resolveHintCost(config: Usage): { cost: string; increaseKey: "Increase" | "Decrease" };
}

interface DamageRollConfig {
  parts: string[];
  data: Data;
}

export interface Activity {
  id: string;
  type: string;
  item: Item5e;
  actor: Actor5e;
  isSpell: boolean;
  canUse: boolean;
  activation: Activation;
  /** A bastion's order has none, nor an activation. It is always used with `consume: false`. */
  consumption: { spellSlot: boolean; targets: Target[] };
  uses?: { value: number };
  effects?: unknown[];
  attack?: { flat?: boolean };
  save?: { dc: { value: number } };
  /** On a Cast activity: the level at which it casts its spell. */
  spell?: { level?: number | null };
  damage?: { parts: DamagePart[] };
  healing?: DamagePart;
  use(usage: Usage, dialog: Data, message?: MessageConfig): Promise<unknown>;
  refund(deltas: Deltas): Promise<void>;
  getDamageConfig?(config: { scaling?: number }): { rolls?: DamageRollConfig[] };
  getLinkedActivity(relativeUuid?: string): Activity | null;
  _prepareUsageScaling(usage: Usage, message: MessageConfig, item: Item5e): Promise<void>;
}

export interface DamagePart {
  number?: number | null;
  denomination?: number | null;
  custom?: { enabled?: boolean; formula?: string };
  scaling?: { mode?: string; number?: number | null; formula?: string };
}

/** What a cast adds to the rolls that follow it. */
export interface Boosts {
  /** The cast's entry in the ledger. */
  key?: string;
  /** Steps of the spell's own scaling. */
  extraScaling?: number;
  savePenalty?: number;
  perDie?: number;
  /** For a feature whose data does not scale with the slot spent on it. */
  extraDice?: number;
}

/** What was chosen for one use. It rides on the usage config, and stays on the card for the Consume button. */
export interface UseChoices {
  choices?: Partial<Choices>;
  /** The slots that a feature moves, where its data does not say. */
  levels?: number[];
}

/** Which of an activity's consumption targets apply: all, none, or these by index. */
export type Chosen = boolean | number[];

export interface Usage {
  /** The card's Consume button passes `true`. */
  consume?: boolean | { action?: boolean; resources?: Chosen; spellSlot?: boolean };
  cause?: { activity: string; resources?: Chosen };
  spell?: { slot?: string };
  scaling?: number | false;
  /** `end` is the id of the effect that this use replaces. */
  concentration?: { begin?: boolean; end?: string | null };
  hasConsumption?: boolean;
  create?: false | Data;
  summons?: Data;
  transform?: Data;
  enchantmentProfile?: string;
  subsequentActions?: boolean;
  event?: Event;
  /** Functions survive the copies that dnd5e and other modules make of this object. */
  unslotted?: UseChoices & {
    onResult?: (result: Receipt | Refused) => void;
    /** Present while the use is being paid for. Adds our changes to dnd5e's. */
    join?: (updates: UsageUpdates) => void;
    /** A long casting that was paid for when it began, and now takes effect. */
    released?: { key: string; boosts?: Boosts };
  };
}

export interface Delta {
  keyPath: string;
  delta: number;
}

export interface Deltas {
  actor?: Delta[];
  item?: Record<string, Delta[]>;
  /** The data of items that the use destroyed. */
  deleted?: Data[];
}

/** What an entry keeps of dnd5e's: what else the use spent, and what a later part of the spell must know. */
export interface SystemData extends Deltas {
  boosts?: Boosts;
  /** How to use a long casting's activity when it is released. */
  held?: { activity: string; usage: Usage };
}

export interface MessageConfig {
  create?: boolean;
  hasConsumption?: boolean;
  rollMode?: string;
  data?: Data & { rolls?: Roll[]; system?: { deltas?: Deltas } };
}

export interface UsageUpdates {
  actor: Data;
  item: (Data & { _id: string })[];
  /** Changes to the activity in use. */
  activity: Data;
  /** The ids of items that are used up. */
  delete: string[];
}

interface MessageMembers {
  system: { deltas?: Deltas | null; handler?: string };
  flags: { unslotted?: { order?: UseChoices; payments?: number; boosts?: Boosts } };
  getAssociatedActor(): Actor5e | undefined;
  update(changes: Data): Promise<unknown>;
  updateSource(changes: Data): unknown;
}

export type Message5e = MessageMembers & ChatMessage;

export interface RestConfig {
  /** A key of `CONFIG.DND5E.restTypes`. */
  type: string;
  /** In minutes, if the caller passed what it should. */
  duration: unknown;
  dialog: boolean;
  chat: boolean;
  advanceTime?: boolean;
  /** The message by which the GM asked for this rest. */
  request?: Message5e;
  /** Whether whoever started the rest, which may be the actor's group, will move the clock over it. */
  unslottedMovesClock?: () => boolean;
}

/** What dnd5e passes to the hooks of a roll. */
export interface RollProcess<Subject> {
  subject?: Subject;
  event?: Event;
  hookNames?: string[];
  rolls?: RollConfig[];
}

export interface RollConfig {
  parts?: string[];
  options?: Data;
}

export interface ConsumptionType {
  label: string;
  consume(this: Target, usage: Usage, updates: UsageUpdates): unknown;
  consumptionLabels(this: Target, usage: Usage, options?: unknown): { label: string; hint: string };
}

interface SheetClass {
  TABS: Data[];
  PARTS: Data;
}

export interface Config {
  activityTypes: Data;
  activityConsumptionTypes: Record<string, ConsumptionType>;
  movementTypes: Record<string, { hidden?: boolean }>;
  /** Each duration is in minutes, by rest variant. */
  restTypes: Partial<Record<string, { duration?: Partial<Record<string, number>> }>>;
  skills?: Record<string, { label: string; fullKey?: string }>;
  spellLevels: Partial<Record<number, string>>;
  spellSchools: Partial<Record<string, { fullKey?: string }>>;
  /** "single" is Pact Magic and its like: slots of one level. */
  spellcasting: Partial<Record<string, { slots?: boolean; type?: string }>>;
}

/** What changes a d20 roll beyond its ability and proficiency. */
export interface D20Modifiers {
  bonus?: string | null;
  advantage?: boolean;
  disadvantage?: boolean;
  minimum?: number | null;
  maximum?: number | null;
}

export interface System {
  applications: { actor: Partial<Record<string, SheetClass>> };
  dataModels: {
    activity: { ConsumptionError: ErrorConstructor };
    /** 6 only. */
    shared?: {
      D20RollModificationField?: { combineFields(data: object, paths: string[], options: Data): D20Modifiers };
    };
  };
}
