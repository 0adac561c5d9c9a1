import { refuse, type Refused } from "../core/model/phrase";
import type { Receipt } from "../core/service/chat-card";
import { poolsOf } from "../core/service/queries";
import { warnIfRefused } from "./notify";
import { MODULE, runtime } from "./runtime";
import { wrapMethod } from "./wrap";

export const poolOf = (actor: Actor, id = "general") =>
  poolsOf(runtime.casters.read(actor)).find((pool) => pool.id === id);

/** An owner's edit: sets the pool, or moves it by `amount`. It shows in the history and posts no card. */
export async function adjustPool(
  actor: Actor,
  amount: number,
  relative: boolean,
  target = "general",
): Promise<Receipt | Refused> {
  const pool = poolOf(actor, target);
  if (!pool) return warnIfRefused(refuse("noPool"));
  // Points typed into an empty pool are meant to show, and not to pay off a debt.
  const action = !relative || (amount > 0 && pool.value === 0) ? "set" : amount < 0 ? "spend" : "restore";
  const points = action === "spend" ? Math.min(-amount, pool.value) : amount;
  if (action === "set" ? points === pool.value : points === 0) return { ...refuse("nothingToDo"), silent: true };
  return warnIfRefused(await runtime.casters.act(actor, action, { amount: points, target }, { post: false }));
}

/** Getters on a class, so that roll data costs nothing until a formula asks, even when it is cloned. */
class PoolRollData {
  readonly #actor: Actor;

  constructor(actor: Actor) {
    this.#actor = actor;
  }

  get value() {
    return poolOf(this.#actor)?.value ?? 0;
  }

  get max() {
    return poolOf(this.#actor)?.max ?? 0;
  }

  get school() {
    return poolOf(this.#actor, "school")?.value ?? 0;
  }
}

/** Gives formulas `@unslotted.value`, `.max` and `.school`. */
export function addRollData(): void {
  wrapMethod(
    "CONFIG.Actor.documentClass.prototype.getRollData",
    function (this: Actor, wrapped, ...args: unknown[]): object {
      return Object.assign(wrapped(...args), { [MODULE]: new PoolRollData(this) });
    },
  );
}
