import type { SystemHost } from "../foundry/system-host";
import { arsHost } from "./ars";
import { genericHost } from "./generic";
import { oseHost } from "./ose";

/** The first that serves the world's system is used, and the last serves any. */
export const hosts: SystemHost[] = [arsHost, oseHost, genericHost];
