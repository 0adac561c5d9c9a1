import { hasShared, sharedPath } from "../test/table/harness/shared.js";
import { build } from "./build.js";

export async function setup() {
  await build();
  if (!hasShared) console.warn(`Tests on real exported data are skipped: there is no ${sharedPath()}.`);
}
