import type { HouseRules } from "../../core/model/house-rules";
import type { Phrase } from "../../core/model/phrase";
import { poolsOf } from "../../core/service/queries";
import { flagPath, update } from "../../foundry/flags";
import { isValidFormula } from "../../foundry/formulas";
import { MODULE, runtime } from "../../foundry/runtime";
import { saveHouseRules, saveProfile } from "../../foundry/saving";
import { houseRules, profileOf } from "../../foundry/settings";
import { ledgerChanges } from "../../foundry/store";
import type { OldPool } from "./old-pool";
import { OLD_MODULE } from "./old-settings";
import { planCaster, planWorld, type Answers, type CasterPlan, type Setup } from "./plan";
import { pointerFinder, type PoolReference } from "./pool-references";
import { actorsOfAllScenes, isImported, oldPoolOf, oldWorld } from "./scan";

const IMPORTED = { [flagPath("imported")]: true };

export interface Row {
  actor: Actor;
  pool: OldPool;
  plan: CasterPlan | { skipped: Phrase };
}

/** Everything that an import would do now. Making one writes nothing. */
export interface Import {
  setup: Setup;
  /** Missing once the settings have been imported, or if there is nothing to import. */
  world?: ReturnType<typeof planWorld>;
  rules: HouseRules;
  rows: Row[];
  /** How many actors an earlier import converted. */
  done: number;
  /** The actors whose items may be repointed. One that keeps its old pool keeps its items as they are. */
  holders: Actor[];
  pointers: PoolReference[];
}

function planActor(setup: Setup, rules: HouseRules, actor: Actor, pool: OldPool): Row["plan"] {
  const now = runtime.casters.read(actor, rules);
  if (now.status === "invalid") return { skipped: now.problem };
  const profile = profileOf(actor);
  return planCaster(setup, rules, { pool, profile, read: (supposed) => runtime.casters.read(actor, rules, supposed) });
}

/** Throws `InvalidData` if the house rules cannot be read. */
export function planImport(answers: Answers): Import {
  const setup = { old: oldWorld(), answers, isValid: isValidFormula };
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
  const find = pointerFinder(setup.old);
  const pointers = [...find(), ...holders.flatMap((actor) => find(actor))];
  return { setup, world, rules, rows, done: pooled.length - pending.length, holders, pointers };
}

export const hasWork = ({ world, rows, pointers }: Import): boolean =>
  !!world || rows.some(({ plan }) => !plan.skipped) || pointers.some(({ changes }) => changes);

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
  const find = pointerFinder(setup.old);
  for (const actor of [undefined, ...holders]) {
    for (const { document, changes } of find(actor)) if (changes) await update(document, changes);
  }
  // Tokens go first: they would inherit their actor's mark.
  for (const { actor, spent } of converted.reverse()) await setPoints(actor, spent);
}
