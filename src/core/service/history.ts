import { recentDeeds, undoRefusal, type User } from "../ledger/undo";
import type { BodyChange } from "../model/shared-state";
import { fatigueNote } from "../model/fatigue";
import { note, present, type Note } from "../model/phrase";
import type { Ruleset } from "../model/ruleset";
import type { CasterReading } from "./reader";

export interface HistoryRow {
  key: string;
  kind: string;
  /** The spell or item, or the kind of rest. */
  name?: Note | string;
  /** The id of the user. */
  by: string;
  /** World time. */
  at: number;
  details: Note[];
  undone: boolean;
  canUndo: boolean;
}

const describeBody = ({ rest, activity, pass, tire, fatigue = tire, lift, dead }: BodyChange): Note[] =>
  present([
    !rest && pass?.clock && note(`activity.${pass.activity}`),
    activity && note(`activity.${activity}`),
    fatigue !== undefined && note("history.fatigue", { fatigue: fatigueNote(fatigue) }),
    lift && note("history.lifted", { count: lift }),
    dead && note("history.died"),
  ]);

/** What can still be undone, newest first. */
export function historyOf({ ledger }: CasterReading, rulesets: readonly Ruleset[], user: User): HistoryRow[] {
  const deeds = recentDeeds(ledger);
  return deeds.toReversed().map((entry) => {
    const { key, kind, by, at, live, rules, changes = [] } = entry;
    const name = changes[0]?.rest ? note(`rest.${changes[0].rest}`) : entry.name;
    const ruleset = rulesets.find(({ id }) => id === rules);
    const details = changes.flatMap((change) => [...(ruleset?.describe(change) ?? []), ...describeBody(change)]);
    return { key, kind, name, by, at, details, undone: live <= 0, canUndo: !undoRefusal(deeds, entry, user) };
  });
}
