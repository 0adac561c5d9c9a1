import { poolOf } from "./pools";
import { MODULE } from "./runtime";
import { wrapMethod } from "./wrap";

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
