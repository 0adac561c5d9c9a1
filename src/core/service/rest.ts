import { sumBy } from "es-toolkit";
import type { Change } from "../ledger/entry";
import type { Ledger } from "../ledger/ledger";
import { cannotRest } from "../model/can-act";
import { resolveOptions } from "../model/house-rules";
import { compact, phrase, refuse, type Phrase, type Refused } from "../model/phrase";
import type { Outcome, PlanOrRefusal } from "../model/ruleset";
import { isDead } from "../model/shared-state";
import { summaryOf } from "../model/summary";
import { restOutcome, restSpan, type Rest } from "../model/time-actions";
import { buildEntry, type EntryInput, type UnsavedEntry } from "./build-entry";
import { withChange, type CasterReader, type CasterSnapshot } from "./reader";

/** What the rest does under each other ruleset that the caster has played, so that none is left behind. */
function underOtherRulesets<Actor extends object>(
  reader: CasterReader<Actor>,
  actor: Actor,
  { ledger, profile, ruleset }: Pick<CasterSnapshot, "ledger" | "profile"> & Partial<CasterSnapshot>,
  { rest, pass }: Change,
): Change["otherRulesets"] {
  const others = reader.ports.rulesets.filter(
    (each) => each !== ruleset && each.rest && ledger.state.rulesets[each.id],
  );
  const effects = others.flatMap(({ id }) => {
    const other = reader.read(actor, undefined, { ...profile, ruleset: id });
    const effect = other.status === "caster" && rest && other.ruleset.rest?.(other.ctx, rest, pass?.seconds);
    return effect ? [[id, effect] as const] : [];
  });
  return effects.length > 0 ? Object.fromEntries(effects) : undefined;
}

/** What came back, for the card. */
function regained(before: CasterSnapshot, after: CasterSnapshot): Phrase[] {
  const [was, is] = [summaryOf(before.ruleset, before.ctx), summaryOf(after.ruleset, after.ctx)];
  const [pool] = is.pools ?? [];
  const [had = 0, value = 0] = [was, is].map(({ pools = [] }) => sumBy(pools, (each) => each.value));
  const max = sumBy(is.pools ?? [], (each) => each.max);
  const [wereClosed = 0, areClosed = 0] = [was, is].map(({ checkGroups = [] }) =>
    sumBy(checkGroups, ({ open }) => (open ? 0 : 1)),
  );
  return compact([
    pool &&
      phrase(value > had ? "card.regained" : "card.unchanged", { pool: pool.name, points: value - had, value, max }),
    wereClosed > areClosed && phrase(areClosed === 0 ? "card.allReopened" : "card.someReopened"),
  ]);
}

function outcomeOf<Actor extends object>(
  reader: CasterReader<Actor>,
  actor: Actor,
  snapshot: CasterSnapshot,
  rest: Rest,
): Outcome {
  const outcome = restOutcome(snapshot.ruleset, snapshot.ctx, rest);
  const otherRulesets = underOtherRulesets(reader, actor, snapshot, outcome.change);
  const change: Change = { ...outcome.change, otherRulesets };
  return { ...outcome, change, balance: regained(snapshot, withChange(snapshot, change, reader.ports.rulesets)) };
}

/** A rest of our own. */
export const planRest = <Actor extends object>(
  reader: CasterReader<Actor>,
  actor: Actor,
  snapshot: CasterSnapshot,
  rest: Rest,
): PlanOrRefusal => cannotRest(snapshot.ctx) ?? { resolve: () => outcomeOf(reader, actor, snapshot, rest) };

/**
 * The place of a rest that the clock has already covered: before what upkeep has recorded since it began, which would
 * otherwise have paid for the same hours at another pace.
 */
function placeBeforeUpkeep({ entries, checkpoint }: Ledger, startedAt: number): number | undefined {
  const index = entries.findLastIndex(({ by, at }) => by !== "" || at <= startedAt);
  const [before = checkpoint.upTo, after] = [entries[index]?.seq, entries[index + 1]?.seq];
  return after === undefined ? undefined : (before + after) / 2;
}

/**
 * The entry for a rest that has taken place, with no dice. It is for a system's own rest, and for an actor on plain
 * slots that has played a ruleset. `startedAt` is for a rest that the clock has already been moved over.
 */
export function buildRestEntry<Actor extends object>(
  reader: CasterReader<Actor>,
  actor: Actor,
  rest: Rest,
  { startedAt, systemRest }: { startedAt?: number; systemRest?: boolean },
): UnsavedEntry | Refused {
  const { ports } = reader;
  if (!ports.user.owns(actor)) return refuse("notOwner");
  const now = startedAt ?? ports.clock.now();
  const lookup = reader.read(actor, undefined, undefined, now);
  if (lookup.status === "invalid") return { refusal: lookup.problem };
  const ledger = reader.ledgerOf(actor);
  if (!ledger || !lookup.profile) return refuse("usesSlots");
  if (isDead(lookup.status === "caster" ? lookup.ctx.body : ledger.state.body)) return refuse("dead");
  const input = {
    kind: "rest",
    systemRest,
    seq: now < ports.clock.now() ? placeBeforeUpkeep(ledger, now) : undefined,
    visibility: ports.visibilityOf?.(actor, "rest"),
  } satisfies Partial<EntryInput>;
  if (lookup.status === "caster") {
    return buildEntry(reader, actor, lookup, { ...input, outcomes: [outcomeOf(reader, actor, lookup, rest)] });
  }

  if (ledger.state.time === undefined) return refuse("usesSlots");
  const { profile } = lookup;
  const options = resolveOptions(undefined, ports.system.edition, ports.store.houseRules().options, profile.options);
  // Nobody rolls recovery saves on slots, so a night lifts all fatigue.
  const change: Change = {
    rest: rest.kind,
    pass: restSpan(rest, options),
    ...(rest.kind === "long" && { fatigue: 0 }),
  };
  change.otherRulesets = underOtherRulesets(reader, actor, { ledger, profile }, change);
  return buildEntry(reader, actor, { ledger, now }, { ...input, outcomes: [{ change }] });
}
