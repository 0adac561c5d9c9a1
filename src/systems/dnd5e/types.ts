/** The shapes of dnd5e 5.3 that this host touches. */
import type { Choices } from "../../core/model/choices";
import type { Refused } from "../../core/model/phrase";
import type { Receipt } from "../../core/service/chat-card";

export type Data = Record<string, unknown>;

export interface Slot {
  level?: number;
  max?: number;
  /** The casting method that it belongs to. */
  type?: string;
}

interface CreatureData {
  isCreature?: boolean;
  isNPC?: boolean;
  abilities: Partial<Record<string, { value: number; save: { value: number; roll?: { mode: number } } }>>;
  skills?: Partial<Record<string, { total: number }>>;
  spells: Partial<Record<string, Slot>>;
  attributes: {
    exhaustion: number;
    hd: { value: number; spent?: number };
    hp: { value: number; effectiveMax: number };
    /** 6.x keeps the speeds under `speeds`. */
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
  addRollExhaustion(parts: string[], data: { exhaustion?: number }): void;
  rollSavingThrow(config: Data, dialog: Data, message: Data): Promise<Roll.Evaluated<Roll>[] | null>;
  shortRest(config: Data): Promise<unknown>;
  longRest(config: Data): Promise<unknown>;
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
  flags: { dnd5e?: { cachedFor?: string } };
  system: {
    activities?: { contents: Activity[]; get(id: string): Activity | undefined };
    uses: { value: number; spent: number };
    levels: number;
    level: number;
    school: string;
    method: string;
    prepared: number;
    classIdentifier: string;
    activation: Activation;
  };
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

export interface Activation {
  type: string;
  value?: number | null;
}

export interface Target {
  type: string;
  target: string;
  actor: Actor5e;
  item: Item5e;
  resolveLevel(options: { config: Usage }): number;
  resolveCost(options: { config: Usage; rolls: Roll[] }): Promise<{ total: number }>;
  _resolveHintCost(config: Usage): { cost: string; increaseKey: "Increase" | "Decrease" };
}

export interface Activity {
  id: string;
  type: string;
  item: Item5e;
  actor: Actor5e;
  isSpell: boolean;
  canUse: boolean;
  activation: Activation;
  consumption: { spellSlot: boolean; targets: Target[] };
  save?: { dc: { value: number } };
  use(usage: Usage, dialog: Data): Promise<unknown>;
  refund(deltas: Deltas): Promise<void>;
  getLinkedActivity(relativeUuid?: string): Activity | null;
  _prepareUsageScaling(usage: Usage, message: MessageConfig, item: Item5e): Promise<void>;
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
  hasConsumption?: boolean;
  event?: Event;
  /** Functions survive the copies that dnd5e and other modules make of this object. */
  unslotted?: UseChoices & {
    onResult?: (result: Receipt | Refused) => void;
    /** Present while the use is being paid for. Adds our changes to dnd5e's. */
    join?: (updates: UsageUpdates) => void;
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
  flags: { unslotted?: { order?: UseChoices; payments?: number } };
  getAssociatedActor(): Actor5e | undefined;
  update(changes: Data): Promise<unknown>;
  updateSource(changes: Data): unknown;
}

export type Message5e = MessageMembers & ChatMessage;

export interface ConsumptionType {
  label: string;
  consume(this: Target): void;
  consumptionLabels(this: Target, usage: Usage, options?: unknown): { label: string; hint: string };
}

export interface SheetClass {
  TABS: Data[];
  PARTS: Data;
}

export interface Config {
  activityTypes: Data;
  activityConsumptionTypes: Record<string, ConsumptionType>;
  movementTypes: Data;
  skills?: Record<string, { label: string; fullKey?: string }>;
  spellLevels: Partial<Record<number, string>>;
  spellSchools: Partial<Record<string, { fullKey?: string }>>;
  /** "single" is Pact Magic and its like: slots of one level. */
  spellcasting: Partial<Record<string, { slots?: boolean; type?: string }>>;
}

export interface System {
  applications: { actor: Partial<Record<string, SheetClass>> };
  dataModels: { activity: { ConsumptionError: ErrorConstructor } };
}
