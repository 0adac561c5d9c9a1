import type { HouseRules } from "../../core/model/house-rules";
import type { Phrase } from "../../core/model/phrase";
import { sameData } from "../../core/model/stored";
import { poolsOf } from "../../core/service/queries";
import type { CasterLookup } from "../../core/service/reader";
import { flagPath, update } from "../../foundry/flags";
import { isValidFormula } from "../../foundry/formulas";
import { MODULE, runtime } from "../../foundry/runtime";
import { saveHouseRules, saveProfile } from "../../foundry/saving";
import { houseRules, profileOf } from "../../foundry/settings";
import { ledgerChanges } from "../../foundry/store";
import type { OldPool } from "./old-pool";
import { OLD_MODULE } from "./old-settings";
import { planCaster, planWorld, type Answers, type CasterPlan, type Setup } from "./plan";
import { referenceFinder, type PoolReference } from "./pool-references";
import { actorsOfAllScenes, hasChosenRules, isImported, oldPoolOf, oldWorld } from "./scan";

const IMPORTED = { [flagPath("imported")]: true };

export interface Row {
  actor: Actor;
  pool: OldPool;
  plan: CasterPlan | { skipped: Phrase };
}

export interface OtherCaster {
  actor: Actor;
  before: CasterLookup;
  after: CasterLookup;
}

/** Everything that an import would do now. Making one writes nothing. */
export interface Import {
  setup: Setup;
  /** Missing once the settings have been imported, or if there is nothing to import. */
  world?: ReturnType<typeof planWorld>;
  rules: HouseRules;
  rows: Row[];
  /** The actors with nothing to import that the new rules change all the same. */
  others: OtherCaster[];
  /** How many actors an earlier import converted. */
  done: number;
  /** The actors whose items may be retargeted. One that keeps its old pool keeps its items as they are. */
  holders: Actor[];
  references: PoolReference[];
}

function planActor(setup: Setup, rules: HouseRules, actor: Actor, pool: OldPool): Row["plan"] {
  const now = runtime.casters.read(actor, rules);
  if (now.status === "invalid") return { skipped: now.problem };
  const profile = profileOf(actor);
  return planCaster(setup, rules, { pool, profile, read: (supposed) => runtime.casters.read(actor, rules, supposed) });
}

const rulesOf = (lookup: CasterLookup) => lookup.status === "caster" && [lookup.ruleset.id, lookup.ctx.options];

function changedBy(rules: HouseRules, actor: Actor): OtherCaster[] {
  const [before, after] = [runtime.casters.read(actor), runtime.casters.read(actor, rules)];
  return sameData(rulesOf(before), rulesOf(after)) ? [] : [{ actor, before, after }];
}

/** Throws `InvalidData` if the house rules cannot be read. */
export function planImport(answers: Answers): Import {
  const setup = { old: oldWorld(), answers, isValid: isValidFormula, running: hasChosenRules() };
  const actors = actorsOfAllScenes();
  const pooled = actors.flatMap((actor) => {
    const pool = oldPoolOf(actor, setup.old);
    return pool ? [{ actor, pool }] : [];
  });
  const pending = pooled.filter(({ actor }) => !isImported(actor));
  const isDue = !game.settings.get(MODULE, "imported") && (pending.length > 0 || setup.old.settings !== undefined);
  const pools = pending.map(({ pool }) => pool);
  const world = isDue ? planWorld(setup, pools, houseRules()) : undefined;
  const rules = world?.rules ?? houseRules();

  const rows = pending.map(({ actor, pool }) => ({ actor, pool, plan: planActor(setup, rules, actor, pool) }));
  const skipped = new Set(rows.filter(({ plan }) => plan.skipped).map(({ actor }) => actor));
  const holders = actors.filter((actor) => !skipped.has(actor));
  const find = referenceFinder(setup.old);
  const references = [...find(), ...holders.flatMap((actor) => find(actor))];
  const converted = new Set(rows.filter(({ plan }) => !plan.skipped).map(({ actor }) => actor));
  const others = world
    ? actors.filter((actor) => !converted.has(actor)).flatMap((actor) => changedBy(rules, actor))
    : [];
  return { setup, world, rules, rows, others, done: pooled.length - pending.length, holders, references };
}

export const hasWork = ({ world, rows, references }: Import): boolean =>
  !!world || rows.some(({ plan }) => !plan.skipped) || references.some(({ changes }) => changes);

/** Sets the pool and marks the actor in one write, so that a later import can never set it again. */
async function setPoints(actor: Actor, spent: number): Promise<void> {
  const [pool] = poolsOf(runtime.casters.read(actor));
  if (!pool) return;
  const amount = Math.max(0, pool.max - spent);
  if (amount === pool.value) await update(actor, IMPORTED);
  else {
    const { casters } = runtime;
    await casters.withLock(actor, async () => {
      const entry = await casters.prepare(actor, [{ action: "set", input: { amount } }], { name: OLD_MODULE });
      if (entry.refusal) return;
      await update(actor, { ...ledgerChanges(actor, entry.patch), ...IMPORTED });
      await casters.confirmSaved(actor, entry, { post: false });
    });
  }
}

/** Converts the world. It can be cut short at any point: the next run does what is left. */
export async function runImport({ setup, world, rules, rows, holders }: Import): Promise<void> {
  if (world) {
    await saveHouseRules(rules);
    await game.settings.set(MODULE, "imported", true);
    // The ruleset is chosen now, so the first-run window has nothing left to ask.
    await game.settings.set(MODULE, "welcomed", true);
  }
  const converted = rows.flatMap(({ actor, pool, plan }) => (plan.skipped ? [] : [{ actor, pool, spent: plan.spent }]));
  // Each step looks again, since a token may have inherited from its actor all that it needed.
  for (const { actor, pool } of converted) {
    const plan = planActor(setup, rules, actor, pool);
    if (!plan.skipped) await saveProfile(actor, plan.profile);
  }
  const find = referenceFinder(setup.old);
  for (const actor of [undefined, ...holders]) {
    for (const { document, changes } of find(actor)) if (changes) await update(document, changes);
  }
  // Tokens go first: they would inherit their actor's mark.
  for (const { actor, spent } of converted.reverse()) await setPoints(actor, spent);
}
