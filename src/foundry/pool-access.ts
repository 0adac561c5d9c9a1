import type { Receipt } from "../play/card";
import type { Declined } from "../play/desk";
import { poolsOf } from "../play/queries";
import { refuse } from "../rules/note";
import { onChange } from "./changes";
import { MODULE, runtime } from "./runtime";
import { report } from "./words";
import { wrapMethod } from "./wrap";

/** The pool where Foundry looks for numbers: token bars and roll data. */

const BAR = `${MODULE}.pool`;

const poolOf = (actor: Actor, id = "general") => poolsOf(runtime.play.read(actor)).find((pool) => pool.id === id);

/** An owner's edit: sets the pool, or moves it by `amount`. It shows in the history and posts no card. */
export async function adjustPool(
  actor: Actor,
  amount: number,
  relative: boolean,
  target = "general",
): Promise<Receipt | Declined> {
  const pool = poolOf(actor, target);
  if (!pool) return report(refuse("noPool"));
  const action = !relative ? "set" : amount < 0 ? "spend" : "restore";
  const points = action === "spend" ? Math.min(-amount, pool.value) : amount;
  if (action === "set" ? points === pool.value : points === 0) return { ...refuse("nothingToDo"), quiet: true };
  return report(await runtime.play.act(actor, action, { amount: points, target }, { post: false }));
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

type BarEdit = [attribute: string, value: number, relative?: boolean, isBar?: boolean];
type Bars = Record<string, { attribute?: string | null } | undefined>;

const showsPool = (token: TokenDocument): boolean =>
  [token.bar1, token.bar2].some(({ attribute }) => attribute === BAR);

export function exposePool(): void {
  wrapMethod(
    "CONFIG.Actor.documentClass.prototype.getRollData",
    function (this: Actor, wrapped, ...args: unknown[]): object {
      return Object.assign(wrapped(...args), { [MODULE]: new PoolRollData(this) });
    },
  );

  wrapMethod(
    "CONFIG.Token.documentClass.prototype.getBarAttribute",
    function (
      this: TokenDocument,
      wrapped: (bar: string, options?: { alternative?: string }) => unknown,
      bar: string,
      options?: { alternative?: string },
    ): unknown {
      const attribute = options?.alternative ?? (this as unknown as Bars)[bar]?.attribute;
      if (attribute !== BAR) return wrapped(bar, options);
      const pool = this.actor && poolOf(this.actor);
      return pool ? { type: "bar", attribute, value: pool.value, max: pool.max, editable: true } : null;
    },
  );

  wrapMethod(
    "CONFIG.Token.documentClass.getTrackedAttributes",
    (wrapped: (data?: unknown, path?: string[]) => { bar: string[][] }, data?: unknown, path?: string[]) => {
      const tracked = wrapped(data, path);
      // It calls itself: with a path for nested data, and without one for each type of actor.
      const skips = !!path?.length || tracked.bar.some((keys) => keys.join(".") === BAR);
      return skips ? tracked : { ...tracked, bar: [...tracked.bar, BAR.split(".")] };
    },
  );

  wrapMethod(
    "CONFIG.Actor.documentClass.prototype.modifyTokenAttribute",
    async function (this: Actor, wrapped: (...edit: BarEdit) => Promise<unknown>, ...edit: BarEdit) {
      const [attribute, value, relative] = edit;
      if (attribute !== BAR) return wrapped(...edit);
      await adjustPool(this, value, relative ?? false);
      return this;
    },
  );

  // Core redraws a bar when `system` changes, and ours is not there.
  onChange((actor) => {
    for (const token of game.scenes.viewed?.tokens ?? []) {
      if (showsPool(token) && (!actor || token.actor === actor)) token.object?.renderFlags.set({ refreshBars: true });
    }
  });
}
