import { pickBy } from "es-toolkit";
import { ledgerSchemas, type Change, type KeyedEntry, type LedgerSchemas, type State } from "../ledger/entry";
import { advance, applyChange, stateOf } from "../ledger/fold";
import { startingFrom, type Ledger } from "../ledger/ledger";
import { ledgerReaders } from "../ledger/reader";
import type { Viewer } from "../ledger/visibility";
import type { Caster } from "../model/caster";
import type { Spell } from "../model/creature";
import { rulesReaders, type HouseRules, type Profile } from "../model/house-rules";
import { HIGHEST_CASTER_LEVEL } from "../model/limits";
import { phrase, refuse, type Phrase, type Refused } from "../model/phrase";
import type { RuleContext, Ruleset } from "../model/ruleset";
import { resolveRuleset, whyNotCovered } from "../model/ruleset-assignment";
import { isInCombat, type SharedChange } from "../model/shared-state";
import { InvalidData, readOrError, tryRead } from "../model/stored";
import type { Ports } from "./ports";

/** A caster at one moment, as one user finds it. */
export interface CasterSnapshot {
  status: "caster";
  ruleset: Ruleset;
  ctx: RuleContext;
  profile: Profile;
  ledger: Ledger;
  /** The ledger's state brought up to `now`, with `unrecorded` applied. */
  state: State;
  now: number;
  viewer: Viewer;
  /** What has changed outside the ledger, for the next entry to put on record. */
  unrecorded?: SharedChange;
}

export type CasterLookup =
  | CasterSnapshot
  /** The module leaves this actor alone. */
  | { status: "slots"; profile?: Profile; /** Why, and what would bring it in. */ reason?: Phrase }
  /** Casting is refused until the problem is mended, or the stored `part` is reset. Blank if none is at fault. */
  | { status: "invalid"; problem: Phrase; part: string };

export function invalidDataPhrase({ path, newer }: InvalidData): Phrase {
  return phrase(newer ? "refusal.newerData" : "refusal.damagedData", { path });
}

/** The same caster after one more change. */
export function withChange(snapshot: CasterSnapshot, change: Change, rulesets: readonly Ruleset[]): CasterSnapshot {
  const state = applyChange(snapshot.state, change, snapshot.now, snapshot.ruleset, rulesets);
  return { ...snapshot, state, ctx: { ...snapshot.ctx, body: state.body, state: stateOf(state, snapshot.ruleset) } };
}

/** An unlinked token starts full and fresh, with only what each ruleset hands down from the token's actor. */
function inheritedLedger(empty: Ledger, base: State, rulesets: readonly Ruleset[]): Ledger {
  const states = rulesets.flatMap((ruleset) => {
    const own = base.rulesets[ruleset.id] as Record<string, unknown> | undefined;
    const { inherited } = ruleset;
    if (!own || !inherited) return [];
    const kept = pickBy(own, (_value, name) => inherited.includes(name));
    return [[ruleset.id, { ...stateOf(empty.state, ruleset), ...kept }] as const];
  });
  if (states.length === 0) return empty;
  const state = { ...empty.state, rulesets: Object.fromEntries(states) };
  return { ...empty, checkpoint: startingFrom(state), state, inherited: true };
}

/** The half of the service that changes nothing. */
export class CasterReader<Actor extends object> {
  readonly ports: Ports<Actor>;
  readonly schemas: LedgerSchemas;
  readonly #newLedgerReader: () => (raw: unknown) => Ledger;
  readonly #ledgerReaders = new WeakMap<Actor, (raw: unknown) => Ledger>();
  readonly #readProfile: (raw: unknown) => Profile;

  constructor(ports: Ports<Actor>) {
    this.ports = ports;
    this.schemas = ledgerSchemas(ports.rulesets);
    this.#newLedgerReader = ledgerReaders(ports.rulesets);
    this.#readProfile = rulesReaders(ports.rulesets, ports.system.edition).readProfile;
  }

  /** Given other house rules, another profile or another world time, reads the actor as it would be with them. */
  read(actor: Actor, rules?: HouseRules, profile?: Profile, now = this.ports.clock.now()): CasterLookup {
    const lookup = readOrError(() => this.#readValid(actor, now, rules, profile));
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

  /** The ledger alone, which is far cheaper than the caster, and is there on slots too. Nothing if it is invalid. */
  ledgerOf(actor: Actor): Ledger | undefined {
    return tryRead(() => this.#readLedger(actor));
  }

  entryOf(actor: Actor, key: string): KeyedEntry | undefined {
    return this.ledgerOf(actor)?.entries.find((entry) => entry.key === key);
  }

  #readLedger(actor: Actor): Ledger {
    const { store, rulesets } = this.ports;
    const readLedger = this.#ledgerReaders.get(actor) ?? this.#newLedgerReader();
    this.#ledgerReaders.set(actor, readLedger);
    const raw = store.rawLedger(actor);
    const ledger = readLedger(raw);
    const baseActor = raw === undefined ? store.baseActorOf?.(actor) : undefined;
    const base = baseActor && this.ledgerOf(baseActor);
    return base ? inheritedLedger(ledger, base.state, rulesets) : ledger;
  }

  #readValid(actor: Actor, now: number, supposed?: HouseRules, supposedProfile?: Profile): CasterLookup {
    const { ports } = this;
    const { system, store, rulesets } = ports;
    const creature = system.readCreature(actor);
    if (!creature) return { status: "slots" };
    const profile = supposedProfile ?? this.#readProfile(store.rawProfile(actor));
    // Rules that cannot be read must not stop a fighter.
    const rules = supposed ?? (creature.classes.length > 0 ? store.houseRules() : tryRead(() => store.houseRules()));
    const assignment = rules && resolveRuleset(creature, system.edition, rules, profile, rulesets);
    if (!assignment) {
      return {
        status: "slots",
        profile,
        reason: rules && whyNotCovered(creature, system.edition, rules, profile, rulesets),
      };
    }

    const { ruleset, options, classes, level, customRules, slotClasses } = assignment;
    const highest = Math.max(level, ...classes.map((each) => each.level));
    if (!(highest <= HIGHEST_CASTER_LEVEL)) {
      const { refusal } = refuse("levelTooHigh", { level: highest, most: HIGHEST_CASTER_LEVEL });
      return { status: "invalid", problem: refusal, part: "" };
    }

    const caster: Caster = {
      ...creature,
      edition: system.edition,
      round: system.round(),
      classes,
      slotClasses,
      level,
      school: profile.school ?? creature.school ?? "",
      opposedSchools: profile.opposedSchools,
      castingSlots: profile.castingSlots,
      modifiers: store.modifiers(actor),
    };
    const ledger = this.#readLedger(actor);
    const state = advance(ledger.state, now, rulesets);
    const viewer = { ...ports.user.current(), owner: ports.user.owns(actor) };
    let book: Spell[] | undefined;
    const ctx: RuleContext = {
      caster,
      options,
      customRules,
      state: stateOf(state, ruleset),
      body: state.body,
      gm: viewer.gm,
      formulaRange: (...request) => ports.formulaRange(actor, ...request),
      book: () => (book ??= system.readBook(actor)),
      places: () => ports.places?.(actor) ?? [],
      tableName: (uuid) => ports.tableName?.(uuid),
    };
    const snapshot: CasterSnapshot = { status: "caster", ruleset, ctx, profile, ledger, state, now, viewer };
    const unrecorded = this.#unrecorded(actor, snapshot);
    return unrecorded ? { ...withChange(snapshot, unrecorded, rulesets), unrecorded } : snapshot;
  }

  #unrecorded(actor: Actor, { ruleset, ctx }: CasterSnapshot): SharedChange | undefined {
    const { body, caster } = ctx;
    const fighting = this.ports.clock.isFighting(actor);
    const markedDead = this.ports.store.isMarkedDead?.(actor) ?? false;
    const change = {
      ...ruleset.recoveryParameters?.(ctx),
      ...(fighting !== isInCombat(body) && { fighting }),
      ...(markedDead !== !!body.markedDead && { markedDead }),
      ...(body.collapsed && (caster.hp?.value ?? 1) > 0 && { collapsed: false }),
    };
    return Object.keys(change).length > 0 ? change : undefined;
  }
}
