import { expect, it } from "vitest";
import { storm } from "../../../test/unit/service/storm.js";

// test/integration/service/storm.test.js plays the long ones.
it("holds through a short storm", async () => {
  expect((await storm({ seed: 99, actions: 500 })).cast).toBeGreaterThan(20);
});
