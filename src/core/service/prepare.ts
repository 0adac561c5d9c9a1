import { CANCELLED, type Phrase, type Refused } from "../model/phrase";
import type { Outcome, Quote } from "../model/ruleset";
import { sameData } from "../model/stored";
import { restOutcome } from "../model/time-actions";
import { buildEntry, type UnsavedEntry } from "./build-entry";
import type { Ports } from "./ports";
import { withChange, type CasterReader, type CasterSnapshot } from "./reader";
import { recordingDice } from "./recording-dice";
import { notWritten } from "./save";
import { fullChoices, planAction, quote, type Step } from "./steps";
import { rollLevelDice, runTasks } from "./upkeep";

export interface PrepareOptions {
  /** What the history calls it, such as the potion's name. */
  name?: string;
  /** The system rolled dice for its amounts, so a player may not undo it. */
  rolled?: boolean;
  /** A fixed key, so that two clients reacting to one event write one entry. */
  key?: string;
}

function planStep(snapshot: CasterSnapshot, step: Step): Quote {
  if ("spell" in step) return quote(snapshot, step.spell, step.choices);
  if ("rest" in step) return { resolve: () => restOutcome(snapshot.ruleset, snapshot.ctx, step.rest) };
  const ctx = step.automatic ? { ...snapshot.ctx, gm: true } : snapshot.ctx;
  return planAction({ ...snapshot, ctx }, step.action, step.input);
}

const kindOf = (step: Step): string => ("spell" in step ? "cast" : "rest" in step ? "rest" : step.action);

/** Plays the steps in order, each on what the last left. It stops at a risk that is not among `confirmed`. */
async function resolveSteps<Actor extends object>(
  ports: Ports<Actor>,
  actor: Actor,
  start: CasterSnapshot,
  steps: Step[],
  { name, key, rolled }: PrepareOptions,
  confirmed: Phrase[],
): Promise<UnsavedEntry | Refused | { unconfirmed: Phrase[] }> {
  const dice = recordingDice(ports, actor, start.ctx.options.saveDc);
  const outcomes: Outcome[] = [];
  let snapshot = start;
  for (const step of steps) {
    const plan = planStep(snapshot, step);
    if (plan.refusal && "optional" in step && step.optional) continue;
    if (plan.refusal) return { refusal: plan.refusal };
    const unconfirmed = plan.risks?.filter((risk) => !confirmed.some((each) => sameData(each, risk)));
    if (unconfirmed?.length) return { unconfirmed };
    if ("spell" in step && !ports.events.beforeCast(actor, step.spell, fullChoices(step.spell, step.choices), plan)) {
      return CANCELLED;
    }
    const outcome = await plan.resolve(dice);
    outcomes.push(outcome);
    snapshot = withChange(snapshot, outcome.change, ports.rulesets);
  }
  const main = steps.find((step) => "spell" in step) ?? steps[0];
  if (!main || outcomes.length === 0) return CANCELLED;
  name ??= "spell" in main ? main.spell.name : undefined;
  return buildEntry(ports, actor, start, { kind: kindOf(main), name, key, rolled, outcomes, dice });
}

export async function prepareEntry<Actor extends object>(
  reader: CasterReader<Actor>,
  actor: Actor,
  steps: Step[],
  options: PrepareOptions,
): Promise<UnsavedEntry | Refused> {
  const { ports } = reader;
  const bringsRolls = steps.some((step) => "action" in step && step.action === "setRolls");
  let snapshot = await runTasks(reader, actor, reader.requireOwnedCaster(actor), bringsRolls ? [] : [rollLevelDice]);
  const confirmed: Phrase[] = [];
  while (!("refusal" in snapshot)) {
    if (options.key && reader.entryOf(actor, options.key)) return CANCELLED;
    const entry = await resolveSteps(ports, actor, snapshot, steps, options, confirmed).catch(notWritten);
    if (!("unconfirmed" in entry)) return entry;
    if (!(await ports.confirm(actor, entry.unconfirmed))) return CANCELLED;
    confirmed.push(...entry.unconfirmed);
    // Start over, since much can change while a question stands open.
    snapshot = reader.requireOwnedCaster(actor);
  }
  return snapshot;
}
