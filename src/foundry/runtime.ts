import type { Play } from "../play/play";
import type { SystemHost } from "./system-host";

/** Filled in at `init`, when the game system is known. Nothing reads it at import. */
export const runtime = {} as { host: SystemHost; play: Play<Actor> };

export const MODULE = "unslotted";
