import { undoableEntries, undoRefusal, type ActingUser } from "../ledger/undo";
import { fatiguePhrase } from "../model/fatigue";
import { compact, phrase, type Phrase } from "../model/phrase";
import type { Ruleset } from "../model/ruleset";
import type { SharedChange } from "../model/shared-state";
import type { CasterSnapshot } from "./reader";

export interface HistoryRow {
  key: string;
  kind: string;
  /** The spell or item, or the kind of rest. */
  name?: Phrase | string;
  /** The id of the user. */
  by: string;
  /** World time. */
  at: number;
  details: Phrase[];
  undone: boolean;
  canUndo: boolean;
}

const describeShared = ({ rest, activity, pass, tire, fatigue = tire, lift, dead }: SharedChange): Phrase[] =>
  compact([
    !rest && pass?.clock && phrase(`activity.${pass.activity}`),
    activity && phrase(`activity.${activity}`),
    fatigue !== undefined && phrase("history.fatigue", { fatigue: fatiguePhrase(fatigue) }),
    lift && phrase("history.lifted", { count: lift }),
    dead && phrase("history.died"),
  ]);

/** What can still be undone, newest first. */
export function historyOf({ ledger }: CasterSnapshot, rulesets: readonly Ruleset[], user: ActingUser): HistoryRow[] {
  const deeds = undoableEntries(ledger);
  return deeds.toReversed().map((entry) => {
    const { key, kind, by, at, live, rules, changes = [] } = entry;
    const name = changes[0]?.rest ? phrase(`rest.${changes[0].rest}`) : entry.name;
    const ruleset = rulesets.find(({ id }) => id === rules);
    const details = changes.flatMap((change) => [...(ruleset?.describe(change) ?? []), ...describeShared(change)]);
    return { key, kind, name, by, at, details, undone: live <= 0, canUndo: !undoRefusal(deeds, entry, user) };
  });
}
