import { redrawBars } from "./compat";
import { adjustPool, poolOf } from "./pool";
import { MODULE } from "./runtime";
import { wrapMethod } from "./wrap";

export const BAR = `${MODULE}.pool`;

type BarEdit = [attribute: string, value: number, relative?: boolean, isBar?: boolean];
type Bars = Record<string, { attribute?: string | null } | undefined>;

const showsPool = (token: TokenDocument): boolean =>
  [token.bar1, token.bar2].some(({ attribute }) => attribute === BAR);

/** The numbers that each token on the canvas was last redrawn for. */
const drawn = new WeakMap<object, string>();

/** Foundry redraws a bar when the actor changes, but a pool also changes with the clock and the rules. */
function redrawPools(actor?: Actor): void {
  for (const token of game.scenes.viewed?.tokens ?? []) {
    if (!token.object || (actor && token.actor !== actor)) continue;
    const pool = showsPool(token) && token.actor ? poolOf(token.actor) : undefined;
    const numbers = pool ? `${pool.value}/${pool.max}` : "";
    if (numbers !== (drawn.get(token.object) ?? "")) redrawBars(token);
    drawn.set(token.object, numbers);
  }
}

/** Foundry reads bars from `system` alone, so the pool is added to what it lists, reads and edits. */
export function addTokenBar(): void {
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

  Hooks.on("unslotted.change", redrawPools);
  // The scene's tokens were prepared before these methods were wrapped.
  Hooks.on("canvasReady", () => redrawPools());
}
