import * as v from "valibot";
import type { CustomRule } from "../custom-rules/schema";
import type { Caster } from "./caster";
import type { CastingTime } from "./casting-time";
import type { Choice, Choices } from "./choices";
import type { CommonOptions } from "./common-options";
import type { CastingClass, Edition, Spell } from "./creature";
import type { OptionSet } from "./option";
import type { Fact, Phrase, Refused } from "./phrase";
import type { RestKind, SharedChange, SharedState, Span } from "./shared-state";
import { optionalFields, wholeNumber, type Shape } from "./stored";

/** The least and the most that a formula can come to. They are equal when it has no dice. */
export interface Range {
  min: number;
  max: number;
}

export interface FormulaRange extends Range {
  /** For a formula with dice: its text with every `@` name filled in, from which its odds can be counted. */
  filled?: string;
}

/** Everything that a rule may look at. */
export interface RuleContext<Options = object, State = object> {
  caster: Caster;
  options: CommonOptions & Options;
  state: State;
  body: SharedState;
  /** Whether a GM is acting. */
  gm: boolean;
  /**
   * Works out a formula over the actor's roll data and `data`. Gives nothing for a bad one. An unknown `@` path makes
   * it bad, so that a typo cannot make a spell free, unless `lenient` lets it count as 0.
   */
  formulaRange(formula: string, data?: FormulaData, lenient?: boolean): FormulaRange | undefined;
  book(): Spell[];
  /** The custom rules that cover this caster's classes, in their order. */
  customRules?: readonly CustomRule[];
  /** The names of the `place` rules that are switched on where the caster is. */
  places?(): readonly string[];
  /** The name of the RollTable with this UUID, if there is one. */
  tableName?(uuid: string): string | undefined;
}

export type FormulaData = Record<string, number>;

export interface Dice {
  /** `faces` are the dice that count. With `check`, the card shows the roll against its target. */
  roll(formula: string, label: Phrase, data?: FormulaData, check?: RollTarget): Promise<RollResult>;
  /** The system's save versus paralyzation, or on fifth edition that of `check.ability`. */
  save(label: Phrase, check?: RollTarget & { ability: string }): Promise<{ success: boolean } & Partial<RollResult>>;
  /** The results of a RollTable, as plain text. Nothing if it cannot be drawn from. */
  draw?(uuid: string): Promise<string[] | undefined>;
}

export interface RollResult {
  total: number;
  faces: number[];
}

export interface RollTarget {
  target: number;
  /** A first die at or under this fails, whatever the total. */
  fumble?: number;
}

export const passes = ({ total, faces }: RollResult, { target, fumble = 0 }: RollTarget): boolean =>
  total >= target && (faces[0] ?? Infinity) > fumble;

export const actorCostFields = optionalFields({
  hp: wholeNumber,
  /** The key of an ability that loses one point. */
  ability: v.string(),
  exhaustion: wholeNumber,
  hitDice: wholeNumber,
  sorceryPoints: wholeNumber,
  /** The id of a memorised spell whose slot is spent, on AD&D systems. */
  slot: v.string(),
});

/** What an entry takes from the actor outside the ledger. Undo gives it back. */
export type ActorCost = Shape<typeof actorCostFields>;

/** How a cast differs from the spell as written. */
export interface CastParameters {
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
export interface CastResult extends CastParameters {
  /** False when the spell fizzles, is lost or is still being built: the system must not roll or apply it. */
  goesOff: boolean;
  cost?: number;
  fizzled?: boolean;
  passed?: boolean;
  /** The system's own slot pays for it, whether or not it goes off. Otherwise the system must spend none. */
  spendsSlot?: boolean;
}

/** How a cast or a reroll came out, from the mildest to the gravest. */
export const VERDICTS = ["passed", "building", "failed", "lost", "fizzled", "drained", "collapsed", "died"] as const;
export type Verdict = (typeof VERDICTS)[number];

export interface Outcome<Change = object> {
  change: Change & SharedChange;
  actorCost?: ActorCost;
  /** What the card says. An outcome with no lines gets no card. */
  lines?: Phrase[];
  /** Lines about the balance, which may be for the owners' eyes only. */
  balance?: Phrase[];
  result?: CastResult;
  verdict?: Verdict;
  /** What RollTables gave, as plain text. */
  draws?: { table: string; text: string }[];
}

/** Something that can be done. Nothing happens, and no die is rolled, until `resolve`. */
export interface Plan<Change = object> {
  refusal?: undefined;
  /** Each must be confirmed first. */
  risks?: Phrase[];
  /** What it will take, where a form should say so first. */
  preview?: Phrase;
  resolve(dice: Dice): Outcome<Change> | Promise<Outcome<Change>>;
}

export type PlanOrRefusal<Change = object> = Refused | Plan<Change>;

/** What a cast takes from the caster's body. */
export interface Harm {
  hp?: number;
  hitDice?: number;
  exhaustion?: number;
}

/** What custom rules, or No cost, ask of the ruleset's quote. */
export interface CastTerms {
  /** Points added to the price, after its multipliers. */
  extraCost?: number;
  /** No points, slot or check. Limits still hold. */
  waived?: boolean;
  /** It may be above the caster's highest level. */
  anyLevel?: boolean;
}

/** A pool as it stands before a cast, and what the cast takes from it. That may be more than it holds. */
export interface PoolDraw extends PoolView {
  cost: number;
  /** With dice in the price, `cost` is the most and this the least. */
  least?: number;
}

/** A roll that a cast must make, in the terms that its card will show. */
export interface CheckPreview {
  name: Phrase | string;
  formula: string;
  /** For a save, the ability that it is made with. `formula` is then only its die. */
  save?: Phrase;
  faces?: number;
  keep?: "highest" | "lowest";
  target: number;
  /** Of passing. Missing where the dice cannot be counted. */
  chance?: number;
  /** What hangs on it, in whole sentences. */
  stakes: Phrase[];
}

/** What can be said of a cast beforehand, even of a refused one. */
export interface Preview {
  /** The price or the odds in a word or two, for a spell list. */
  tag?: Phrase;
  /** The same with what will be left, for a choice of levels. */
  brief?: Phrase;
  facts?: Fact[];
  /** Other ways to cast a refused spell, the cheapest first. */
  alternatives?: { label: Phrase; choices: Partial<Choices> }[];
  effect?: CastParameters;
  /** With dice in the price, the most that it can be. */
  cost?: number;
  left?: number;
  /** The chance of passing the check. */
  chance?: number;
  /** The category of fatigue that will follow. */
  fatigue?: number;
  /** The worst that it can do. */
  harm?: Harm;
  draws?: PoolDraw[];
  checks?: CheckPreview[];
  /** What follows whatever is rolled, in whole sentences. */
  stakes?: Phrase[];
  /** The system's own slot pays, unless a roll waives it. */
  spendsSlot?: boolean;
  /** It is refused only because the pool, the slots or a closed band cannot pay. */
  short?: boolean;
  /** The first of two turns. The spell goes off on the second, and custom rules wait until then. */
  firstTurn?: boolean;
}

export type Quote<Change = object> = Preview & PlanOrRefusal<Change>;

export interface ActionInput {
  amount?: number;
  /** What it is aimed at: a pool, a timer, a band, a spell. */
  target?: string;
  targets?: string[];
  levels?: number[];
  /** What was paid for restored slots, which caps their worth. */
  sorceryPoints?: number;
  /** Dice totals by caster level. */
  rolls?: Record<string, number>;
}

/** A button that starts an action, on the caster's tab or on a card. */
export interface ActionButton {
  label: Phrase;
  input?: ActionInput;
  /** Also shown on the newest card. */
  onCard?: boolean;
  /** Shown beside the spell that it is aimed at, and not with the other buttons. */
  inBook?: boolean;
}

/** Anything but a cast that changes a caster's state. */
export interface Action<Options = object, State = object, Change = object> {
  gmOnly?: boolean;
  buttons?(ctx: RuleContext<Options, State>): ActionButton[];
  /** The largest amount that it would accept now, where the user is asked for one. */
  most?(ctx: RuleContext<Options, State>): number;
  plan(ctx: RuleContext<Options, State>, input: ActionInput): PlanOrRefusal<Change>;
}

export interface PoolView {
  id: "general" | "school";
  name: Phrase | string;
  value: number;
  max: number;
  /** Points that were spent beyond a maximum since lowered. Recovery pays them off first. */
  debt?: number;
}

/** A band, spell level or spell that is open or closed. */
export interface CheckGroupView {
  label: Phrase | string;
  open: boolean;
  detail?: Phrase;
  /** While it is closed, the target of the GM's action "reopen". */
  id?: string;
  levels?: number[];
  /** Of staying open after a cast. */
  chance?: number;
}

/** A custom rule's counter. The GM's action "setCounter" takes `input` and an `amount`. */
export interface CounterView {
  rule: string;
  spell?: string;
  value: number;
  max?: number;
  input: ActionInput;
}

/** The dice of one caster level. The GM's actions are "setRolls" with `rolls`, and "rerollLevels" with `levels`. */
export interface LevelDiceView {
  level: number;
  formula: string;
  min: number;
  max: number;
  total: number;
}

export interface Summary {
  pools?: PoolView[];
  checkGroups?: CheckGroupView[];
  /** The spell levels that can be cast now, where the ruleset has no pool. */
  open?: number[];
  facts?: Fact[];
  counters?: CounterView[];
  levelDice?: LevelDiceView[];
  /** The caster's own settings that matter under these rules. */
  uses?: { school?: boolean; opposedSchools?: boolean; pace?: boolean; tide?: boolean };
  /** Something wrong with the rules that stops all casting, such as a bad formula. */
  problem?: Phrase;
}

/** The spells held in mind, where the ruleset keeps that list and the system does not. */
export interface Preparation {
  /** The verb for it: attune, memorise. */
  label: Phrase;
  isPrepared(spell: Spell): boolean;
  knows(spell: Spell): boolean;
  /** How many spells of this one's level and calling can be held. */
  capacity(spell: Spell): number;
}

/**
 * A way of paying for spells. `State` is folded from `Change`s, which store resolved outcomes: `apply` and `elapse`
 * see no options, so editing the rules never rewrites the past.
 */
export interface Ruleset<Options = object, State = object, Change = object> {
  id: string;
  options: OptionSet<Options>;
  /** The system's slots stay in use, so an adapter leaves them, and the features that move them, as they are. */
  keepsSlots?: boolean;
  /** Every field has a default, and together they are the initial state. */
  stateFields: v.ObjectEntries;
  changeFields: v.ObjectEntries;
  /** The fields of the state that an unlinked token takes from its actor. */
  inherited?: readonly string[];

  /** Whether a class uses this ruleset when the world names it. */
  covers(casting: CastingClass, edition: Edition, options: Options): boolean;
  /** Whether this ruleset, and not a slot, pays for a spell at this level. */
  pays(ctx: RuleContext<Options, State>, spell: Spell, level: number): boolean;

  apply(state: State, change: Change & SharedChange): State;
  elapse?(state: State, span: Span): State;
  /** What `elapse` depends on, such as a rate of recovery, if it differs from what the state has on record. */
  recoveryParameters?(ctx: RuleContext<Options, State>): Change | undefined;
  /** Whether time is changing the state, so that a new rate must be recorded at once. */
  isTicking?(ctx: RuleContext<Options, State>): boolean;
  /** Dice that a new level calls for. */
  levelUp?(ctx: RuleContext<Options, State>): Plan<Change> | undefined;
  /** What a rest does beyond the time that it takes. */
  rest?(ctx: RuleContext<Options, State>, kind: RestKind, seconds?: number): RestEffect<Change> | undefined;

  choices?(ctx: RuleContext<Options, State>, spell: Spell, choices: Choices): Choice[];
  quote(ctx: RuleContext<Options, State>, spell: Spell, choices: Choices, terms: CastTerms): Quote<Change>;
  actions: Record<string, Action<Options, State, Change>>;

  /** The general pool first. Only a ruleset that has pools has this. */
  pools?(ctx: RuleContext<Options, State>): PoolView[];
  summary(ctx: RuleContext<Options, State>): Summary;
  preparation?(ctx: RuleContext<Options, State>): Preparation | undefined;
  /** What a change did, for the history. */
  describe(change: Change): Phrase[];
}

export interface RestEffect<Change = object> {
  change?: Change;
  /** The rest's hours restore nothing of themselves. */
  idle?: boolean;
}

/** A plan that needs no dice. */
export const fixedOutcome = <Change>(change: Change & SharedChange, ...lines: Phrase[]): Plan<Change> => ({
  resolve: () => ({ change, lines }),
});

/** Keeps what is worked out from a context, which never changes. A spell list asks again for each of its rows. */
export function oncePerContext<Own extends RuleContext, T>(work: (ctx: Own) => T) {
  const known = new WeakMap<Own, T>();
  return (ctx: Own): T => {
    if (!known.has(ctx)) known.set(ctx, work(ctx));
    return known.get(ctx) as T;
  };
}
