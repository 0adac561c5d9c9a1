import type { KeyedEntry, State } from "../ledger/entry";
import { advance, applyChange, stateOf } from "../ledger/fold";
import type { Ledger } from "../ledger/ledger";
import { ledgerReaders } from "../ledger/reader";
import type { Caster } from "../model/caster";
import type { Spell } from "../model/creature";
import { rulesReaders, type HouseRules, type Profile } from "../model/house-rules";
import { phrase, refuse, type Phrase, type Refused } from "../model/phrase";
import type { RuleContext, Ruleset } from "../model/ruleset";
import { resolveRuleset } from "../model/ruleset-assignment";
import type { SharedChange } from "../model/shared-state";
import { InvalidData, readOrError, tryRead } from "../model/stored";
import type { Ports } from "./ports";

/** A caster at one moment. */
export interface CasterSnapshot {
  status: "caster";
  ruleset: Ruleset;
  ctx: RuleContext;
  profile: Profile;
  ledger: Ledger;
  /** The ledger's state brought up to `now`, with `unrecorded` applied. */
  state: State;
  now: number;
  /** What the next entry must put on record. */
  unrecorded?: SharedChange;
}

export type CasterLookup =
  | CasterSnapshot
  /** The module leaves this actor alone. */
  | { status: "slots"; profile?: Profile }
  /** Casting is refused until `part` is mended or reset. */
  | { status: "invalid"; problem: Phrase; part: string };

export function invalidDataPhrase({ path, newer }: InvalidData): Phrase {
  return phrase(newer ? "refusal.newerData" : "refusal.damagedData", { path });
}

/** The same caster after one more change. */
export function withChange(
  snapshot: CasterSnapshot,
  change: SharedChange,
  rulesets: readonly Ruleset[],
): CasterSnapshot {
  const state = applyChange(snapshot.state, change, snapshot.now, snapshot.ruleset, rulesets);
  return { ...snapshot, state, ctx: { ...snapshot.ctx, body: state.body, state: stateOf(state, snapshot.ruleset) } };
}

/** The half of the service that changes nothing. */
export class CasterReader<Actor extends object> {
  readonly ports: Ports<Actor>;
  readonly #newLedgerReader: () => (raw: unknown) => Ledger;
  readonly #ledgerReaders = new WeakMap<Actor, (raw: unknown) => Ledger>();
  readonly #readProfile: (raw: unknown) => Profile;

  constructor(ports: Ports<Actor>) {
    this.ports = ports;
    this.#newLedgerReader = ledgerReaders(ports.rulesets);
    this.#readProfile = rulesReaders(ports.rulesets, ports.system.edition).readProfile;
  }

  /** With `supposed`, reads the actor as it would be under other house rules, and with another profile. */
  read(actor: Actor, ...supposed: [HouseRules?, Profile?]): CasterLookup {
    const lookup = readOrError(() => this.#readValid(actor, ...supposed));
    if (!(lookup instanceof InvalidData)) return lookup;
    return { status: "invalid", problem: invalidDataPhrase(lookup), part: lookup.path.split(".")[0] ?? "" };
  }

  /** Gives nothing for an actor that keeps its slots, or whose data is invalid. */
  casterOf(actor: Actor): CasterSnapshot | undefined {
    const lookup = this.read(actor);
    return lookup.status === "caster" ? lookup : undefined;
  }

  /** The caster, if this user may act on it. */
  requireOwnedCaster(actor: Actor): CasterSnapshot | Refused {
    if (!this.ports.user.owns(actor)) return refuse("notOwner");
    const lookup = this.read(actor);
    if (lookup.status === "caster") return lookup;
    return lookup.status === "invalid" ? { refusal: lookup.problem } : refuse("usesSlots");
  }

  entryOf(actor: Actor, key: string): KeyedEntry | undefined {
    return tryRead(() => this.#ledgerOf(actor))?.entries.find((entry) => entry.key === key);
  }

  #ledgerOf(actor: Actor): Ledger {
    const readLedger = this.#ledgerReaders.get(actor) ?? this.#newLedgerReader();
    this.#ledgerReaders.set(actor, readLedger);
    return readLedger(this.ports.store.rawLedger(actor));
  }

  #readValid(actor: Actor, supposed?: HouseRules, supposedProfile?: Profile): CasterLookup {
    const { ports } = this;
    const { system, store, clock, rulesets } = ports;
    const creature = system.readCreature(actor);
    if (!creature) return { status: "slots" };
    const profile = supposedProfile ?? this.#readProfile(store.rawProfile(actor));
    if (creature.classes.length === 0) return { status: "slots", profile };
    const assignment = resolveRuleset(creature, system.edition, supposed ?? store.houseRules(), profile, rulesets);
    if (!assignment) return { status: "slots", profile };

    const { ruleset, options, classes, level } = assignment;
    const caster: Caster = {
      ...creature,
      edition: system.edition,
      round: system.round(),
      classes,
      level,
      school: profile.school ?? creature.school ?? "",
      opposedSchools: profile.opposedSchools,
      castingSlots: profile.castingSlots,
      modifiers: store.modifiers(actor),
    };
    const ledger = this.#ledgerOf(actor);
    const now = clock.now();
    const state = advance(ledger.state, now, rulesets);
    let book: Spell[] | undefined;
    const ctx: RuleContext = {
      caster,
      options,
      state: stateOf(state, ruleset),
      body: state.body,
      gm: ports.user.current().gm,
      formulaRange: (...request) => ports.formulaRange(actor, ...request),
      book: () => (book ??= system.readBook(actor)),
    };
    const snapshot: CasterSnapshot = { status: "caster", ruleset, ctx, profile, ledger, state, now };

    const fighting = clock.isFighting(actor);
    const unrecorded = { ...ruleset.recoveryParameters?.(ctx), ...(fighting !== state.body.fighting && { fighting }) };
    return Object.keys(unrecorded).length > 0
      ? { ...withChange(snapshot, unrecorded, rulesets), unrecorded }
      : snapshot;
  }
}
