import * as v from "valibot";
import type { Body, BodyChange, RestKind, Span } from "./shared-state";
import type { Caster } from "./caster";
import type { CastingTime } from "./casting-time";
import type { Choice, Choices } from "./choices";
import type { CommonOptions } from "./common-options";
import type { CastingClass, Edition, Spell } from "./creature";
import type { Fact, Note, Refused } from "./phrase";
import type { OptionSet } from "./option";
import { count, sparse, type Shape } from "./stored";

/** The least and the most that a formula can come to. They are equal when it has no dice. */
export interface Spread {
  min: number;
  max: number;
}

/** Everything that a rule may look at. */
export interface Scene<Options = object, State = object> {
  caster: Caster;
  options: CommonOptions & Options;
  state: State;
  body: Body;
  /** Whether a GM is acting. */
  gm: boolean;
  /**
   * Works out a formula over the actor's roll data and `data`. Gives nothing for a bad one. An unknown `@` path makes
   * it bad, so that a typo cannot make a spell free, unless `lenient` lets it count as 0.
   */
  measure(formula: string, data?: FormulaData, lenient?: boolean): Spread | undefined;
  book(): Spell[];
}

export type FormulaData = Record<string, number>;

export interface Dice {
  roll(formula: string, label: Note, data?: FormulaData): Promise<{ total: number; faces: number[] }>;
  /** The host's save versus paralyzation. */
  save(label: Note): Promise<{ success: boolean }>;
}

export const tollFields = sparse({
  hp: count,
  /** The key of an ability that loses one point. */
  ability: v.string(),
  exhaustion: count,
  hitDice: count,
  sorceryPoints: count,
});

/** What an entry takes from the actor outside the ledger. Undo gives it back. */
export type Toll = Shape<typeof tollFields>;

/** How a cast differs from the spell as written. */
export interface SpellEffect {
  /** The level that it is cast at, upcasting included. */
  level: number;
  casterLevel: number;
  /** Fifth edition: steps of the spell's own scaling, on top of the level used. */
  extraScaling: number;
  savePenalty: number;
  perDie: number;
  time?: CastingTime;
}

/** What a cast did. */
export interface CastResult extends SpellEffect {
  /** False when the spell fizzles, is lost or is still being built: the host must not roll or apply it. */
  goesOff: boolean;
  cost?: number;
  fizzled?: boolean;
  passed?: boolean;
}

export interface Outcome<Change = object> {
  change: Change & BodyChange;
  toll?: Toll;
  /** What the card says. An outcome with no lines gets no card. */
  lines?: Note[];
  /** Lines about the balance, which may be for the owners' eyes only. */
  balance?: Note[];
  result?: CastResult;
}

/** Something that can be done. Nothing happens, and no die is rolled, until `resolve`. */
export interface Ready<Change = object> {
  refusal?: undefined;
  /** Each must be confirmed first. */
  risks?: Note[];
  /** What it will take, where a form should say so first. */
  preview?: Note;
  resolve(dice: Dice): Outcome<Change> | Promise<Outcome<Change>>;
}

export type Verdict<Change = object> = Refused | Ready<Change>;

/** What can be said of a cast beforehand, even of a refused one. */
export interface Preview {
  /** The price or the odds in a word or two, for a spell list. */
  tag?: Note;
  /** The same with what will be left, for a choice of levels. */
  brief?: Note;
  facts?: Fact[];
  /** Other ways to cast a refused spell, the cheapest first. */
  ways?: { label: Note; choices: Partial<Choices> }[];
  effect?: SpellEffect;
  /** With dice in the price, the most that it can be. */
  cost?: number;
  left?: number;
  /** The chance of passing the check. */
  chance?: number;
  /** The category of fatigue that will follow. */
  fatigue?: number;
}

export type Quote<Change = object> = Preview & Verdict<Change>;

export interface ActionInput {
  amount?: number;
  /** What it is aimed at: a pool, a timer, a band, a spell. */
  target?: string;
  targets?: string[];
  levels?: number[];
  /** Dice totals by caster level. */
  rolls?: Record<string, number>;
}

/** A button. */
export interface Offer {
  label: Note;
  input?: ActionInput;
  /** Also shown on the newest card. */
  onCard?: boolean;
  /** Shown beside the spell that it is aimed at, and not with the other buttons. */
  inBook?: boolean;
}

/** Anything but a cast that changes a caster's state. */
export interface Action<Options = object, State = object, Change = object> {
  gmOnly?: boolean;
  offers?(scene: Scene<Options, State>): Offer[];
  /** The largest amount that it would accept now, where the user is asked for one. */
  most?(scene: Scene<Options, State>): number;
  plan(scene: Scene<Options, State>, input: ActionInput): Verdict<Change>;
}

export interface PoolView {
  id: "general" | "school";
  name: Note | string;
  value: number;
  max: number;
}

/** A band, spell level or spell that is open or closed. */
export interface GateView {
  label: Note | string;
  open: boolean;
  detail?: Note;
}

export interface Summary {
  pools?: PoolView[];
  gates?: GateView[];
  /** The spell levels that can be cast now, where the ruleset has no pool. */
  open?: number[];
  facts?: Fact[];
  /** Something wrong with the rules that stops all casting, such as a bad formula. */
  problem?: Note;
}

/** The spells held in mind, where the ruleset keeps that list and the system does not. */
export interface Memory {
  /** The verb for it: attune, memorise. */
  label: Note;
  holds(spell: Spell): boolean;
  knows(spell: Spell): boolean;
  /** How many spells of this one's level and calling can be held. */
  places(spell: Spell): number;
}

/**
 * A way of paying for spells. `State` is folded from `Change`s, which store resolved outcomes: `apply` and `elapse`
 * see no options, so editing the rules never rewrites the past.
 */
export interface Ruleset<Options = object, State = object, Change = object> {
  id: string;
  options: OptionSet<Options>;
  /** Every field has a default, and together they are the initial state. */
  stateFields: v.ObjectEntries;
  changeFields: v.ObjectEntries;

  /** Whether a class uses this ruleset when the world names it. */
  covers(casting: CastingClass, edition: Edition, options: Options): boolean;
  /** Whether this ruleset, and not a slot, pays for a spell at this level. */
  pays(scene: Scene<Options, State>, spell: Spell, level: number): boolean;

  apply(state: State, change: Change & BodyChange): State;
  elapse?(state: State, span: Span): State;
  /** What `elapse` depends on, such as a rate of recovery, if it differs from what the state has on record. */
  terms?(scene: Scene<Options, State>): Change | undefined;
  /** Whether time is changing the state, so that new terms must be recorded at once. */
  isTicking?(scene: Scene<Options, State>): boolean;
  /** Dice that a new level calls for. */
  levelUp?(scene: Scene<Options, State>): Ready<Change> | undefined;
  /** What a rest does beyond the time that it takes. */
  rest?(scene: Scene<Options, State>, kind: RestKind): RestEffect<Change> | undefined;

  choices?(scene: Scene<Options, State>, spell: Spell, choices: Choices): Choice[];
  quote(scene: Scene<Options, State>, spell: Spell, choices: Choices): Quote<Change>;
  actions: Record<string, Action<Options, State, Change>>;

  summary(scene: Scene<Options, State>): Summary;
  memory?(scene: Scene<Options, State>): Memory | undefined;
  /** What a change did, for the history. */
  describe(change: Change): Note[];
}

export interface RestEffect<Change = object> {
  change?: Change;
  /** The rest's hours restore nothing of themselves. */
  idle?: boolean;
}

/** A verdict for something that needs no dice. */
export const settled = <Change>(change: Change & BodyChange, ...lines: Note[]): Ready<Change> => ({
  resolve: () => ({ change, lines }),
});

/** Keeps what is worked out from a scene, which never changes. A spell list asks again for each of its rows. */
export function oncePerScene<Own extends Scene, Rest extends unknown[], T>(work: (scene: Own, ...rest: Rest) => T) {
  const known = new WeakMap<Own, T>();
  return (scene: Own, ...rest: Rest): T => {
    if (!known.has(scene)) known.set(scene, work(scene, ...rest));
    return known.get(scene) as T;
  };
}
