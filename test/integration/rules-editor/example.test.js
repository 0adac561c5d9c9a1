import { expect, it } from "vitest";
import { setUpCaster } from "../../support/node.js";

it("a rule's example does not round a chance of failing away", async () => {
  const { gm } = await setUpCaster({ dom: true });
  // Only three ones fail, which is 1 roll in 216.
  const rule = { name: "Risky", roll: { formula: "3d6", target: "4" }, then: [{ if: "fail", lose: true }] };
  await gm.configure({ customRules: [rule] });
  await gm.openMenu("houseRules");
  await gm.click("[data-action=show][data-kind=rules]");
  await gm.click("[data-action=show][data-kind=rule]");
  const example = () => gm.run(() => document.querySelector(".unslotted-example").textContent);
  await expect.poll(example).toContain("99% to pass");
});
