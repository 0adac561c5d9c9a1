import { describe, expect, it } from "vitest";
import { RULESETS } from "../../support/values.js";
import { character } from "../../table/systems/dnd5e/samples/casters.js";
import { spell } from "../../table/systems/dnd5e/samples/spells.js";
import { LAPTOP, setUpOn, VERSIONS } from "./set-up.js";

const setUp = setUpOn(VERSIONS[0]);

/** With concentration and an area, dnd5e shows all of its own fields. */
const tallest = character({
  classes: { wizard: 9 },
  spells: [spell("Fireball", { properties: ["concentration"], target: { template: { type: "sphere" } } })],
});

async function expectOnScreen({ dialog }) {
  for (const part of [dialog, dialog.locator('[data-action="use"]')]) {
    const { y, height } = await part.boundingBox();
    expect([y >= 0, Math.floor(y + height) <= LAPTOP.height]).toEqual([true, true]);
  }
  const [whole, button] = await Promise.all([
    dialog.boundingBox(),
    dialog.locator('[data-action="use"]').boundingBox(),
  ]);
  expect(button.y + button.height).toBeLessThanOrEqual(whole.y + whole.height);
}

it.each(RULESETS)("opens whole and at most 560 px tall under %s, and stays whole as it grows", async (ruleset) => {
  const { player } = await setUp({ data: tallest, ruleset });
  await player.pick("Fireball");
  expect((await player.dialog.boundingBox()).height).toBeLessThanOrEqual(560);
  await expectOnScreen(player);

  await player.run(() =>
    foundry.applications.instances.get(document.querySelector("dialog").id).setPosition({ top: 999 }),
  );
  for (const summary of await player.dialog.locator("summary").all()) await player.click(summary);
  await player.page.evaluate(
    () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
  );
  await expectOnScreen(player);
});

describe("Enter", () => {
  const enter = (user) => user.settled(user.page.keyboard.press("Enter"));

  it("casts as the dialog opens, and after a change of level", async () => {
    const { player } = await setUp();
    await player.pick("Mage Armor");
    await enter(player);
    expect(await player.points()).toBe(25);

    await player.pick("Mage Armor");
    await player.dialog.locator('[name="spell.slot"]').focus();
    await player.settled(player.page.keyboard.press("ArrowDown"));
    await enter(player);
    expect([await player.points(), await player.dialog.count()]).toEqual([22, 0]);
  });

  it("casts with a boost that is still being typed, unless the cast is then refused", async () => {
    const { gm, player } = await setUp({ ruleset: "spell-points" });
    const boost = player.dialog.locator('input[data-name="boost"]');
    await player.pick("Fireball");
    await boost.fill("1");
    await enter(player);
    expect(await player.points()).toBe(45 - 5);

    await gm.act("set", { amount: 2 });
    await player.pick("Fireball");
    await enter(player);
    expect([await player.points(), await player.dialog.count()]).toEqual([2, 1]);
  });
});
