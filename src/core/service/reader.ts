import type { State } from "../ledger/entry";
import { advance, applyChange, stateOf } from "../ledger/fold";
import type { Ledger } from "../ledger/ledger";
import { ledgerReaders } from "../ledger/reader";
import type { BodyChange } from "../model/shared-state";
import { enrol, type Caster } from "../model/caster";
import type { Spell } from "../model/creature";
import { rulesReaders, type HouseRules, type Profile } from "../model/house-rules";
import { note, type Note } from "../model/phrase";
import type { Ruleset, Scene } from "../model/ruleset";
import { DamagedData, orDamage } from "../model/stored";
import type { Ports } from "./ports";

/** A caster at one moment. */
export interface CasterReading {
  status: "caster";
  ruleset: Ruleset;
  scene: Scene;
  profile: Profile;
  ledger: Ledger;
  /** The ledger's state brought up to `now`, with `terms` applied. */
  state: State;
  now: number;
  /** What the next entry must put on record. */
  terms?: BodyChange;
}

export type Reading =
  | CasterReading
  /** The module leaves this actor alone. */
  | { status: "slots"; profile?: Profile }
  /** Casting is refused until `part` is mended or reset. */
  | { status: "damaged"; problem: Note; part: string };

export function damageNote({ path, newer }: DamagedData): Note {
  return note(newer ? "refusal.newerData" : "refusal.damagedData", { path });
}

/** The same caster after one more change. */
export function withChange(reading: CasterReading, change: BodyChange, rulesets: readonly Ruleset[]): CasterReading {
  const state = applyChange(reading.state, change, reading.now, reading.ruleset, rulesets);
  return { ...reading, state, scene: { ...reading.scene, body: state.body, state: stateOf(state, reading.ruleset) } };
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

  function readSound(actor: Actor, supposed?: HouseRules, supposedProfile?: Profile): Reading {
    const creature = host.readCreature(actor);
    if (!creature) return { status: "slots" };
    const profile = supposedProfile ?? readProfile(store.rawProfile(actor));
    if (creature.classes.length === 0) return { status: "slots", profile };
    const enrolment = enrol(creature, host.edition, supposed ?? store.rules(), profile, rulesets);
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
    const scene: Scene = {
      caster,
      options,
      state: stateOf(state, ruleset),
      body: state.body,
      gm: ports.user.current().gm,
      measure: (...request) => ports.measure(actor, ...request),
      book: () => (book ??= host.readBook(actor)),
    };
    const reading: CasterReading = { status: "caster", ruleset, scene, profile, ledger, state, now };

    const fighting = clock.isFighting(actor);
    const terms = { ...ruleset.terms?.(scene), ...(fighting !== state.body.fighting && { fighting }) };
    return Object.keys(terms).length > 0 ? { ...withChange(reading, terms, rulesets), terms } : reading;
  }

  /** With `supposed`, reads the actor as it would be under other house rules, and with another profile. */
  function read(actor: Actor, ...supposed: [HouseRules?, Profile?]): Reading {
    const reading = orDamage(() => readSound(actor, ...supposed));
    if (!(reading instanceof DamagedData)) return reading;
    return { status: "damaged", problem: damageNote(reading), part: reading.path.split(".")[0] ?? "" };
  }

  return { read, ledgerOf };
}
