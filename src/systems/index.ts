import type { SystemHost } from "./adapter";
import { arsHost } from "./old-school/ars";
import { dnd5eHost } from "./dnd5e";
import { genericHost } from "./old-school/generic";
import { oseHost } from "./old-school/ose";

/** The first that serves the world's system is used, and the last serves any. */
export const hosts: SystemHost[] = [dnd5eHost, arsHost, oseHost, genericHost];
