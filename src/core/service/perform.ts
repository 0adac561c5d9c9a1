import type { Phrase } from "../model/phrase";
import type { Outcome, Quote } from "../model/ruleset";
import { sameData } from "../model/stored";
import { restOutcome } from "../model/time-actions";
import type { Receipt } from "./chat-card";
import { CANCELLED, type Declined } from "./desk";
import { recordingDice } from "./recording-dice";
import { buildEntry, type UnsavedEntry } from "./build-entry";
import { withChange, type CasterSnapshot } from "./reader";
import { failure, record, type Commit, type WritingDesk } from "./record";
import { fullChoices, planAction, quote, type Step } from "./steps";
import { doChore, rollLevelDice, showStatuses } from "./upkeep";

export interface PerformOptions {
  /** Lets a host add the entry to the system's own write. The host then also sees to the card. */
  commit?: Commit;
  /** False leaves the card to the caller. */
  post?: boolean;
  /** What the history calls it, such as the potion's name. */
  name?: string;
  /** The host rolled dice for its amounts, so a player may not undo it. */
  rolled?: boolean;
  /** A fixed key, so that two clients reacting to one event write one entry. */
  key?: string;
}

type Attempt = UnsavedEntry | Declined | { unconfirmed: Phrase[] };

function planStep(snapshot: CasterSnapshot, step: Step): Quote {
  if ("spell" in step) return quote(snapshot, step.spell, step.choices);
  if ("rest" in step) return { resolve: () => restOutcome(snapshot.ruleset, snapshot.ctx, step.rest) };
  const ctx = step.automatic ? { ...snapshot.ctx, gm: true } : snapshot.ctx;
  return planAction({ ...snapshot, ctx }, step.action, step.input);
}

const kindOf = (step: Step): string => ("spell" in step ? "cast" : "rest" in step ? "rest" : step.action);

async function attempt<Actor extends object>(
  { ports, effects }: WritingDesk<Actor>,
  actor: Actor,
  start: CasterSnapshot,
  steps: Step[],
  { name, key, rolled }: PerformOptions,
  confirmed: Phrase[],
): Promise<Attempt> {
  const tray = recordingDice(effects, actor, start.ctx.options.saveDc);
  const outcomes: Outcome[] = [];
  let snapshot = start;
  for (const step of steps) {
    const verdict = planStep(snapshot, step);
    if (verdict.refusal && "optional" in step && step.optional) continue;
    if (verdict.refusal) return { refusal: verdict.refusal };
    const unconfirmed = verdict.risks?.filter((risk) => !confirmed.some((each) => sameData(each, risk)));
    if (unconfirmed?.length) return { unconfirmed };
    if (
      "spell" in step &&
      !ports.events.beforeCast(actor, step.spell, fullChoices(step.spell, step.choices), verdict)
    ) {
      return CANCELLED;
    }
    const outcome = await verdict.resolve(tray);
    outcomes.push(outcome);
    snapshot = withChange(snapshot, outcome.change, ports.rulesets);
  }
  const main = steps.find((step) => "spell" in step) ?? steps[0];
  if (!main || outcomes.length === 0) return CANCELLED;
  name ??= "spell" in main ? main.spell.name : undefined;
  return buildEntry(ports, actor, start, { kind: kindOf(main), name, key, rolled, outcomes, tray });
}

/** The one path of a cast, a rest or an action: quote, confirm any risk, roll, write one entry, post one card. */
export async function perform<Actor extends object>(
  desk: WritingDesk<Actor>,
  actor: Actor,
  steps: Step[],
  options: PerformOptions = {},
): Promise<Receipt | Declined> {
  const { effects } = desk;
  let snapshot = desk.open(actor);
  const bringsRolls = steps.some((step) => "action" in step && step.action === "setRolls");
  if (!bringsRolls) snapshot = await doChore(rollLevelDice, desk, actor, snapshot);
  const confirmed: Phrase[] = [];
  for (;;) {
    if ("refusal" in snapshot) return snapshot;
    if (options.key && desk.entryOf(actor, options.key)) return CANCELLED;
    const pending = await attempt(desk, actor, snapshot, steps, options, confirmed).catch(failure);
    if ("unconfirmed" in pending) {
      if (!(await effects.confirm(actor, pending.unconfirmed))) return CANCELLED;
      confirmed.push(...pending.unconfirmed);
      // Much can change while a question stands open.
      snapshot = desk.open(actor);
      continue;
    }
    if (pending.refusal) return pending;

    const declined = await record(desk, actor, pending, options.commit);
    if (declined) return declined;
    const posts = (options.post ?? !options.commit) && pending.card.lines.length > 0;
    await Promise.all([showStatuses(desk, actor, desk.read(actor)), posts && effects.post(actor, pending)]);
    return pending;
  }
}
