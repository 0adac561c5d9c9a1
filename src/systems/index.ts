import type { SystemAdapter } from "./adapter";
import { dnd5eAdapter } from "./dnd5e";
import { arsAdapter } from "./old-school/ars";
import { genericAdapter } from "./old-school/generic";
import { oseAdapter } from "./old-school/ose";

/** The first that serves the world's system is used, and the last serves any. */
export const ADAPTERS: SystemAdapter[] = [dnd5eAdapter, arsAdapter, oseAdapter, genericAdapter];
