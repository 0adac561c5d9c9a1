import type { Play } from "../core/service/caster-service";
import type { SystemHost } from "../systems/adapter";

/** Filled in at `init`, when the game system is known. Nothing reads it at import. */
export const runtime = {} as { host: SystemHost; play: Play<Actor> };

export const MODULE = "unslotted";
