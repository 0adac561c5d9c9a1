/** The ways into dnd5e, which has no published types. Its globals do not exist until `init`. */
import type { Actor5e, Config, System } from "./types";

export const USES_SPENT = "system.uses.spent";

export const config = () => (CONFIG as unknown as { DND5E: Config }).DND5E;

export const system = () => (globalThis as unknown as { dnd5e: System }).dnd5e;

export const asActor5e = (actor: Actor) => actor as Actor5e;

export const isPact = (method = "") => config().spellcasting[method]?.type === "single";

/** Each activity type has its own copy of a method. */
export const activityPaths = (method: string): string[] =>
  Object.keys(config().activityTypes).map(
    (type) => `CONFIG.DND5E.activityTypes.${type}.documentClass.prototype.${method}`,
  );
