import type { CasterService } from "../core/service/caster-service";
import type { SystemAdapter } from "../systems/adapter";

/** Filled in at `init`, when the game system is known. Nothing reads it at import. */
export const runtime = {} as { system: SystemAdapter; casters: CasterService<Actor> };

export const MODULE = "unslotted";
