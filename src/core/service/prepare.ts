import type { Ledger } from "../ledger/ledger";
import { CANCELLED, type Phrase, type Refused } from "../model/phrase";
import type { Outcome, Quote } from "../model/ruleset";
import { sameData } from "../model/stored";
import { planAction } from "./actions";
import { buildEntry, type EntryInput, type UnsavedEntry } from "./build-entry";
import { withChange, type CasterReader, type CasterSnapshot } from "./reader";
import { recordingDice } from "./recording-dice";
import { planRest } from "./rest";
import { notWritten } from "./save";
import { fullChoices, kindOf, quote, type Step } from "./steps";
import { rollLevelDice, runTasks } from "./upkeep";

export interface PrepareOptions {
  /** What the history calls it, such as the potion's name. */
  name?: string;
  /** Dice of the system's were rolled for it, or are changed by it, so a player may not undo it. */
  rolled?: boolean;
  /** A player may not undo it for another reason. */
  undoBy?: "gm";
  /** A fixed key, so that two clients reacting to one event write one entry. */
  key?: string;
  /** The chat mode that the card will have, if it is not the chat box's own. */
  messageMode?: string;
}

/** A function gets the caster as the service has read it, which saves its caller a read. */
export type Steps = Step[] | ((snapshot: CasterSnapshot) => Step[] | Promise<Step[]>);

function planStep<Actor extends object>(
  reader: CasterReader<Actor>,
  actor: Actor,
  snapshot: CasterSnapshot,
  step: Step,
): Quote {
  if ("spell" in step) return quote(snapshot, step.spell, step.choices);
  if ("rest" in step) return planRest(reader, actor, snapshot, step.rest);
  const ctx = step.automatic ? { ...snapshot.ctx, gm: true } : snapshot.ctx;
  return planAction({ ...snapshot, ctx }, kindOf(step), step.input);
}

/** Two clients that do one of these at once must not add up, so they write to one key and the later wins. */
const ONE_AT_A_TIME = ["set", "setCounter", "release"];

/** The same on every client that has seen the same entries: the kind, the last entry of that kind, and the target. */
function sharedKey({ entries, checkpoint }: Ledger, kind: string, { input }: { input?: object }): string {
  const aim = JSON.stringify({ ...input, amount: undefined }).replace(/\W|target|general/g, "");
  const last = entries.findLast((entry) => entry.kind === kind)?.seq ?? checkpoint.upTo;
  return `${kind}${Math.floor(last)}${aim.slice(0, 40)}`;
}

/** The end of a long casting takes its name, its boosts and its privacy from the cast. */
function fromHeldSpell({ ctx: { body } }: CasterSnapshot, kind: string): Partial<EntryInput> | undefined {
  if (kind !== "release" && kind !== "loseCasting") return undefined;
  const { label, key, visibility } = body.timers.casting ?? {};
  const card = { castKey: key, boosts: kind === "release" ? body.heldSpell?.boosts : undefined };
  return { name: label, undoBy: "gm", card, ...(visibility && { visibility }) };
}

/** Plays the steps in order, each on what the last left. It stops at a risk that is not among `confirmed`. */
async function resolveSteps<Actor extends object>(
  reader: CasterReader<Actor>,
  actor: Actor,
  start: CasterSnapshot,
  steps: Step[],
  { name, key, rolled, undoBy, messageMode }: PrepareOptions,
  confirmed: Phrase[],
): Promise<UnsavedEntry | Refused | { unconfirmed: Phrase[] }> {
  const { ports } = reader;
  const dice = recordingDice(ports, actor, start.ctx.options.saveDc);
  const outcomes: Outcome[] = [];
  let snapshot = start;
  for (const step of steps) {
    const plan = planStep(reader, actor, snapshot, step);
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
  const kind = kindOf(main);
  const entry = buildEntry(reader, actor, start, {
    kind,
    name: name ?? ("spell" in main ? main.spell.name : undefined),
    key: key ?? (ONE_AT_A_TIME.includes(kind) ? sharedKey(start.ledger, kind, "input" in main ? main : {}) : undefined),
    undoBy: rolled ? "gm" : undoBy,
    automatic: "automatic" in main && main.automatic,
    visibility: ports.visibilityOf?.(actor, kind, messageMode),
    outcomes,
    dice,
    ...fromHeldSpell(start, kind),
  });
  return kind === "release" && !entry.refusal ? { ...entry, spellId: start.ctx.body.heldSpell?.spellId } : entry;
}

export async function prepareEntry<Actor extends object>(
  reader: CasterReader<Actor>,
  actor: Actor,
  given: Steps,
  options: PrepareOptions,
): Promise<UnsavedEntry | Refused> {
  const bringsRolls = Array.isArray(given) && given.some((step) => kindOf(step) === "setRolls");
  let snapshot = await runTasks(reader, actor, reader.requireOwnedCaster(actor), bringsRolls ? [] : [rollLevelDice]);
  if ("refusal" in snapshot) return snapshot;
  const steps = Array.isArray(given) ? given : await given(snapshot);
  const confirmed: Phrase[] = [];
  while (!("refusal" in snapshot)) {
    if (options.key && reader.entryOf(actor, options.key)) return CANCELLED;
    const entry = await resolveSteps(reader, actor, snapshot, steps, options, confirmed).catch(notWritten);
    if (!("unconfirmed" in entry)) return entry;
    if (!(await reader.ports.confirm(actor, entry.unconfirmed))) return CANCELLED;
    confirmed.push(...entry.unconfirmed);
    // Start over, since much can change while a question stands open.
    snapshot = reader.requireOwnedCaster(actor);
  }
  return snapshot;
}
