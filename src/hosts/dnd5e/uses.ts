import { onDemand } from "../../foundry/on-demand";
import { runtime } from "../../foundry/runtime";
import { wrapMethod } from "../../foundry/wrap";
import type { Consume } from "./consume";
import { config } from "./system";
import type { Activity, MessageConfig, Usage } from "./types";

export const loadActs = onDemand(async () => (await import("./acts")).startActs());

/** Each activity type has its own copy of a method. */
export const activityPaths = (method: string): string[] =>
  Object.keys(config().activityTypes).map(
    (type) => `CONFIG.DND5E.activityTypes.${type}.documentClass.prototype.${method}`,
  );

const mayBeOurs = ({ item, actor }: Activity): boolean =>
  item.isEmbedded && runtime.play.read(actor).status !== "slots";

/** The hooks that `use` calls cannot wait for their listeners to load. */
async function use(this: Activity, wrapped: (...args: unknown[]) => unknown, ...args: unknown[]): Promise<unknown> {
  if (mayBeOurs(this)) await loadActs();
  return wrapped(...args);
}

/** A card's Consume button comes here without passing through `use`. */
async function consume(this: Activity, wrapped: Consume, usage: Usage, message: MessageConfig) {
  return mayBeOurs(this) ? (await loadActs()).consumeOrPay(this, wrapped, usage, message) : wrapped(usage, message);
}

export function wrapUses(): void {
  // Other modules swap the activities' classes until `ready`.
  Hooks.once("ready", () => {
    for (const path of activityPaths("use")) wrapMethod(path, use);
    for (const path of activityPaths("consume")) wrapMethod(path, consume);
  });
}
