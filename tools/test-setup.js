import { hasShared, sharedPath } from "../test/table/harness/shared.js";
import { build } from "./build.js";
import { ensureChromium } from "./chromium.js";

export async function setup() {
  await build();
  ensureChromium();
  if (!hasShared) console.warn(`Tests on real exported data are skipped: there is no ${sharedPath()}.`);
}
