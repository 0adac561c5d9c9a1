import type { State } from "../ledger/entry";
import { advance, applyChange, stateOf } from "../ledger/fold";
import type { Ledger } from "../ledger/ledger";
import { ledgerReaders } from "../ledger/reader";
import type { SharedChange } from "../model/shared-state";
import { resolveRuleset, type Caster } from "../model/caster";
import type { Spell } from "../model/creature";
import { rulesReaders, type HouseRules, type Profile } from "../model/house-rules";
import { phrase, type Phrase } from "../model/phrase";
import type { Ruleset, RuleContext } from "../model/ruleset";
import { InvalidData, readOrError } from "../model/stored";
import type { Ports } from "./ports";

/** A caster at one moment. */
export interface CasterSnapshot {
  status: "caster";
  ruleset: Ruleset;
  ctx: RuleContext;
  profile: Profile;
  ledger: Ledger;
  /** The ledger's state brought up to `now`, with `terms` applied. */
  state: State;
  now: number;
  /** What the next entry must put on record. */
  terms?: SharedChange;
}

export type CasterLookup =
  | CasterSnapshot
  /** The module leaves this actor alone. */
  | { status: "slots"; profile?: Profile }
  /** Casting is refused until `part` is mended or reset. */
  | { status: "damaged"; problem: Phrase; part: string };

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

export function actorReader<Actor extends object>(ports: Ports<Actor>) {
  const { host, store, clock, rulesets } = ports;
  const newReader = ledgerReaders(rulesets);
  const readers = new WeakMap<Actor, (raw: unknown) => Ledger>();
  const { readProfile } = rulesReaders(rulesets, host.edition);

  function ledgerOf(actor: Actor): Ledger {
    const reader = readers.get(actor) ?? newReader();
    readers.set(actor, reader);
    return reader(store.rawLedger(actor));
  }

  function readValid(actor: Actor, supposed?: HouseRules, supposedProfile?: Profile): CasterLookup {
    const creature = host.readCreature(actor);
    if (!creature) return { status: "slots" };
    const profile = supposedProfile ?? readProfile(store.rawProfile(actor));
    if (creature.classes.length === 0) return { status: "slots", profile };
    const enrolment = resolveRuleset(creature, host.edition, supposed ?? store.houseRules(), profile, rulesets);
    if (!enrolment) return { status: "slots", profile };

    const { ruleset, options, classes, level } = enrolment;
    const caster: Caster = {
      ...creature,
      edition: host.edition,
      round: host.round(),
      classes,
      level,
      school: profile.school ?? creature.school ?? "",
      opposedSchools: profile.opposedSchools,
      castingSlots: profile.castingSlots,
      modifiers: store.modifiers(actor),
    };
    const ledger = ledgerOf(actor);
    const now = clock.now();
    const state = advance(ledger.state, now, rulesets);
    let book: Spell[] | undefined;
    const ctx: RuleContext = {
      caster,
      options,
      state: stateOf(state, ruleset),
      body: state.body,
      gm: ports.user.current().gm,
      formulaRange: (...request) => ports.measure(actor, ...request),
      book: () => (book ??= host.readBook(actor)),
    };
    const snapshot: CasterSnapshot = { status: "caster", ruleset, ctx, profile, ledger, state, now };

    const fighting = clock.isFighting(actor);
    const terms = { ...ruleset.recoveryParameters?.(ctx), ...(fighting !== state.body.fighting && { fighting }) };
    return Object.keys(terms).length > 0 ? { ...withChange(snapshot, terms, rulesets), terms } : snapshot;
  }

  /** With `supposed`, reads the actor as it would be under other house rules, and with another profile. */
  function read(actor: Actor, ...supposed: [HouseRules?, Profile?]): CasterLookup {
    const snapshot = readOrError(() => readValid(actor, ...supposed));
    if (!(snapshot instanceof InvalidData)) return snapshot;
    return { status: "damaged", problem: invalidDataPhrase(snapshot), part: snapshot.path.split(".")[0] ?? "" };
  }

  return { read, ledgerOf };
}
