import { expect, it } from "vitest";
import { closeDialog, expectOnScreen, openDialog, setUpOnLaptop, wordsIn } from "./screens.js";

const offerOf = (dialog, name) => wordsIn(dialog.locator(`.unslotted-option:has(${name}) .unslotted-offer`));

it("under Mana shows one price on a bar, prices each option, stays on the screen, and casts on Enter", async () => {
  const { table, player } = await setUpOnLaptop({ ruleset: "mana" });
  const { dialog, page } = player;
  const quote = () => wordsIn(dialog.locator(".unslotted-quote"));
  await openDialog(player, "Fireball");
  await expectOnScreen(dialog);
  expect((await dialog.boundingBox()).height).toBeLessThanOrEqual(560);
  expect(await quote()).toMatch(/^5 mana 5d6 3 segments You have 36 of 36 31 left after/);
  expect(await wordsIn(dialog.locator(".unslotted-fatigue.is-heavy"))).toMatch(/heavily fatigued −2 to attacks/);
  expect(await offerOf(dialog, "[data-name=boost]")).toBe("+1 level: 6d6, 3 more mana");
  expect(await dialog.getByLabel("No cost").isVisible()).toBe(false);
  expect(await player.client.axe(".unslotted-cast")).toEqual([]);

  await player.run(() => void [...foundry.applications.instances.values()].at(-1).setPosition({ top: 720 }));
  await dialog.getByText("More options").click();
  await dialog.getByLabel("No cost").waitFor();
  await expectOnScreen(dialog);
  expect(await offerOf(dialog, "[data-item=prolonged]")).toBe("3 rounds, 1 less mana");

  await dialog.getByRole("button", { name: "Increase" }).dblclick();
  expect(await quote()).toMatch(/^10 mana 7d6 .* 26 left after/);
  expect(table.counts).toEqual({ writes: 0, messages: 0 });
  await player.settled(page.keyboard.press("Enter"));
  expect(await player.points()).toBe(26);

  // A second Fireball could kill.
  await openDialog(player, "Fireball");
  expect(await wordsIn(dialog.locator(".is-danger"))).toMatch(/\d+% chance that you die/);
  await closeDialog(player);

  // Nothing can be done to a spell that is not attuned.
  await openDialog(player, "Web");
  expect(await dialog.locator("input:visible").count()).toBe(0);
  await dialog.getByText("More options").click();
  expect(await wordsIn(dialog)).toContain("Only for an attuned spell.");
});

it("keeps a half-typed condition as text, and remembers it but not the boost", async () => {
  const { gm, player } = await setUpOnLaptop({ ruleset: "mana", options: { fatigue: false } });
  const { dialog, page } = player;
  await openDialog(player, "Fireball");
  await dialog.locator("input[data-name=boost]").fill("99");
  await dialog.getByLabel("Special condition").check();
  expect(await dialog.locator("input[data-name=boost]").inputValue()).toBe("4");
  await dialog.getByLabel("The condition").pressSequentially("<b>by the");
  await gm.act("set", { amount: 30 });
  await player.settled(page.keyboard.type(" hearth</b>\n"));
  expect(await wordsIn(player.card)).toContain("Condition: <b>by the hearth</b>");

  await openDialog(player, "Fireball");
  expect(await dialog.getByLabel("The condition").inputValue()).toBe("<b>by the hearth</b>");
  expect(await dialog.locator("input[data-name=boost]").inputValue()).toBe("0");
});

it("states a check's odds once, and offers each way round a closed band once", async () => {
  const { gm, player } = await setUpOnLaptop({ ruleset: "mana-check", options: { burnout: true } });
  const { dialog } = player;
  await openDialog(player, "Fireball");
  // A hard spell: two d20s, each of which needs a 7.
  expect((await wordsIn(dialog)).match(/\d+%/g)).toEqual(["49%"]);
  expect(await wordsIn(dialog)).toContain("d20 + 3 with disadvantage, needs 10");
  await closeDialog(player);

  await player.cast("Fireball", {}, 2, 2);
  await openDialog(player, "Fireball");
  const cast = dialog.locator("[data-action=cast]");
  expect([await cast.isDisabled(), (await wordsIn(dialog)).match(/Burn out/g).length]).toEqual([true, 1]);
  await dialog.getByLabel("Burn out").check();
  expect(await cast.isDisabled()).toBe(false);
  await closeDialog(player);

  await gm.configure({ ruleset: "spell-points", options: { levelUp: "max" } });
  await openDialog(player, "Cloudkill");
  expect(await wordsIn(dialog)).toMatch(/25% to pass Overreach/);
  expect(await wordsIn(dialog)).not.toContain("75%");
  expect(await wordsIn(dialog.locator(".is-danger"))).toContain("Intelligence");
  expect((await dialog.boundingBox()).height).toBeLessThanOrEqual(560);
});

it("shows a custom rule's box, count, odds and stakes, with its name as text", async () => {
  const customRules = [
    { name: "<i>Wild</i> roll", roll: { formula: "1d20", target: "11" }, then: [{ if: "fail", lose: true }] },
    { name: "Blood magic", when: "chosen", most: "3", then: [{ damage: "2 * @count" }, { boost: "@count" }] },
    { name: "Overchannel", when: "chosen", then: [{ cost: "4" }, { saveDc: "2" }] },
  ];
  const { player } = await setUpOnLaptop({ rules: { customRules } });
  const { dialog } = player;
  await openDialog(player, "Fireball");
  expect(await wordsIn(dialog.locator(".unslotted-check"))).toMatch(
    /^50% to pass <i>Wild<\/i> roll d20, needs 11 .*lost/,
  );
  expect(await offerOf(dialog, "[type=number]")).toMatch(/6d6.* 2 /);
  expect(await offerOf(dialog, "[data-name^=rule][type=checkbox]")).toMatch(/4 more/);
  await dialog.getByLabel("Overchannel").check();
  expect(await wordsIn(dialog.locator(".unslotted-price"))).toMatch(/^9 spell points/);
  await player.client.dice(3);
  await player.press("Cast", dialog);
  expect(await wordsIn(player.card.locator(".unslotted-banner"))).toBe("Spell lost");
});
