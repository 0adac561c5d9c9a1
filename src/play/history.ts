import { recentEntries, undoable, type User } from "../ledger/undo";
import type { BodyChange } from "../rules/body";
import { fatigueNote } from "../rules/fatigue";
import { note, present, type Note } from "../rules/note";
import type { Ruleset } from "../rules/ruleset";
import type { CasterReading } from "./reading";

export interface HistoryRow {
  key: string;
  kind: string;
  name?: string;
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
    rest ? note(`rest.${rest}`) : pass && !pass.idle && note(`activity.${pass.activity}`),
    activity && note(`activity.${activity}`),
    fatigue !== undefined && note("history.fatigue", { fatigue: fatigueNote(fatigue) }),
    lift && note("history.lifted", { count: lift }),
    dead && note("history.died"),
  ]);

/** What can still be undone, newest first. */
export const historyOf = ({ ledger }: CasterReading, rulesets: readonly Ruleset[], user: User): HistoryRow[] =>
  recentEntries(ledger)
    .flatMap(({ key, kind, name, by, at, live, rules, changes }) => {
      if (!changes) return [];
      const ruleset = rulesets.find(({ id }) => id === rules);
      const details = changes.flatMap((change) => [...(ruleset?.describe(change) ?? []), ...describeBody(change)]);
      return {
        key,
        kind,
        name,
        by,
        at,
        details,
        undone: live <= 0,
        canUndo: !("refusal" in undoable(ledger, key, user)),
      };
    })
    .reverse();
