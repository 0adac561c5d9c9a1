import type { Receipt } from "../core/service/chat-card";
import type { Declined } from "../core/service/desk";
import { refuse } from "../core/model/phrase";
import { poolOf } from "./pools";
import { runtime } from "./runtime";
import { warnIfRefused } from "./i18n";

/** An owner's edit: sets the pool, or moves it by `amount`. It shows in the history and posts no card. */
export async function adjustPool(
  actor: Actor,
  amount: number,
  relative: boolean,
  target = "general",
): Promise<Receipt | Declined> {
  const pool = poolOf(actor, target);
  if (!pool) return warnIfRefused(refuse("noPool"));
  const action = !relative ? "set" : amount < 0 ? "spend" : "restore";
  const points = action === "spend" ? Math.min(-amount, pool.value) : amount;
  if (action === "set" ? points === pool.value : points === 0) return { ...refuse("nothingToDo"), silent: true };
  return warnIfRefused(await runtime.casters.act(actor, action, { amount: points, target }, { post: false }));
}
