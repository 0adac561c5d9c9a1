import { existsSync } from "node:fs";
import path from "node:path";
import { ROOT } from "../../../tools/project.js";

/** A path in the optional folder of real exported data and replay cases, which sits beside the repository. */
export const sharedPath = (...parts) => path.join(ROOT, "..", "shared", ...parts);

export const hasShared = existsSync(sharedPath("cases"));
