import { onDemand } from "../../foundry/on-demand";
import { runtime } from "../../foundry/runtime";
import { wrapMethod } from "../../foundry/wrap";
import type { Consume } from "./consume";
import { config } from "./system";
import type { Activity, MessageConfig, Usage } from "./types";

type UseArgs = [usage?: Usage, ...rest: unknown[]];

let isLoaded = false;

export const loadActs = onDemand(async () => {
  const acts = (await import("./acts")).startActs();
  isLoaded = true;
  return acts;
});

/** Each activity type has its own copy of a method. */
export const activityPaths = (method: string): string[] =>
  Object.keys(config().activityTypes).map(
    (type) => `CONFIG.DND5E.activityTypes.${type}.documentClass.prototype.${method}`,
  );

/** A weapon that spends nothing is never ours, and goes on working whatever becomes of this module. */
function mayBeOurs({ item, actor, consumption }: Activity, usage?: Usage): boolean {
  const isPlainWeapon = item.type === "weapon" && consumption.targets.length === 0 && !usage?.cause;
  if (isPlainWeapon || !item.isEmbedded) return false;
  // Reading the actor is worth it only to save the request.
  return isLoaded || runtime.casters.read(actor).status !== "slots";
}

/** The hooks that `use` calls cannot wait for their listeners to load. */
async function use(this: Activity, wrapped: (...args: UseArgs) => unknown, ...args: UseArgs): Promise<unknown> {
  if (mayBeOurs(this, args[0])) await loadActs();
  return wrapped(...args);
}

/** A card's Consume button comes here without passing through `use`. */
async function consume(this: Activity, wrapped: Consume, usage: Usage, message: MessageConfig) {
  return mayBeOurs(this, usage)
    ? (await loadActs()).consumeOrPay(this, wrapped, usage, message)
    : wrapped(usage, message);
}

export function wrapUses(): void {
  // Other modules swap the activities' classes until `ready`.
  Hooks.once("ready", () => {
    for (const path of activityPaths("use")) wrapMethod(path, use);
    for (const path of activityPaths("consume")) wrapMethod(path, consume);
  });
}
