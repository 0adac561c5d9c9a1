import { onTestFinished } from "vitest";
import { NodeTable } from "./harness/node-table.js";

export { SCENE_ID, USERS } from "./server/world.js";
export { hasShared, sharedPath } from "./harness/shared.js";

/** Opens a fresh world for the running test. It closes with the test, and fails it if any problem is left. */
export async function openTable(options = {}) {
  const table = new NodeTable(options);
  onTestFinished(() => table.close());
  return table;
}
