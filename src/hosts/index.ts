import type { SystemHost } from "../foundry/system-host";
import { arsHost } from "./ars";
import { dnd5eHost } from "./dnd5e";
import { genericHost } from "./generic";
import { oseHost } from "./ose";

/** The first that serves the world's system is used, and the last serves any. */
export const hosts: SystemHost[] = [dnd5eHost, arsHost, oseHost, genericHost];
