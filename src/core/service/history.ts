import { omit } from "es-toolkit";
import type { KeyedEntry } from "../ledger/entry";
import { undoableEntries, undoRefusal } from "../ledger/undo";
import { canSee } from "../ledger/visibility";
import { fatiguePhrase } from "../model/fatigue";
import { compact, phrase, type Phrase } from "../model/phrase";
import type { ActorCost, Ruleset, Verdict } from "../model/ruleset";
import type { SharedChange } from "../model/shared-state";
import type { CasterSnapshot } from "./reader";

export interface HistoryRow {
  key: string;
  kind: string;
  /** The spell or item, or the kind of rest. */
  name?: Phrase | string;
  /** The id of the user. Blank for what the module did by itself. */
  by: string;
  /** World time. */
  at: number;
  verdict?: Verdict;
  /** Whole sentences. */
  details: Phrase[];
  undone: boolean;
  canUndo: boolean;
  /** This owner did not see its card, so the row has no name, verdict or details. */
  hidden?: boolean;
}

const describeShared = ({ rest, activity, pass, tire, fatigue = tire, lift, dead }: SharedChange): Phrase[] => {
  const pace = activity ?? (!rest && pass?.clock && pass.activity);
  return compact([
    pace && phrase(`history.pace.${pace}`),
    fatigue !== undefined && phrase("history.fatigue", { fatigue: fatiguePhrase(fatigue) }),
    lift && phrase("history.lifted", { count: lift }),
    dead && phrase("history.died"),
  ]);
};

const describeCost = ({ ability, ...counts }: Omit<ActorCost, "slot"> = {}): Phrase[] => [
  ...Object.entries(counts).map(([name, count]) => phrase(`history.cost.${name}`, { count })),
  ...(ability ? [phrase("history.cost.ability", { ability: phrase(`ability.${ability}`) })] : []),
];

function describe({ name, verdict, changes = [], actorCost }: KeyedEntry, ruleset?: Ruleset) {
  const details = changes.flatMap((change) => [...(ruleset?.describe(change) ?? []), ...describeShared(change)]);
  const rest = changes[0]?.rest;
  return {
    name: rest ? phrase(`rest.${rest}`) : name,
    verdict,
    details: [...details, ...describeCost(actorCost && omit(actorCost, ["slot"]))],
  };
}

/** The recent entries, newest first. Only an owner is told that there was one whose card they did not see. */
export function historyOf({ ledger, viewer, now }: CasterSnapshot, rulesets: readonly Ruleset[]): HistoryRow[] {
  const recent = undoableEntries(ledger);
  return recent.toReversed().flatMap((entry) => {
    const { key, kind, by, at, live, changes } = entry;
    const isSeen = canSee(entry, viewer);
    if ((!isSeen && !viewer.owner) || changes?.[0]?.whileHeld) return [];
    const canUndo = viewer.owner && !undoRefusal(recent, entry, viewer, now);
    const ruleset = rulesets.find(({ id }) => id === entry.ruleset);
    const shown = isSeen ? describe(entry, ruleset) : { details: [], hidden: true };
    return { key, kind, by, at, undone: live <= 0, canUndo, ...shown };
  });
}
