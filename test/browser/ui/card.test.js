import { expect, it } from "vitest";
import { expectOnScreen, setUpOnLaptop } from "./screens.js";

it("each outcome has its own word, icon and pattern", async () => {
  const { gm, player } = await setUpOnLaptop({ ruleset: "mana-check", caster: { level: 7, int: 16 } });
  const looks = [];
  async function cast(spell, ...faces) {
    await player.cast(spell, {}, ...faces);
    const banner = player.card.locator(".unslotted-banner");
    const shape = await banner.evaluate((element) => [
      element.querySelector("i").className,
      getComputedStyle(element).backgroundImage,
    ]);
    looks.push([await banner.textContent(), ...shape]);
  }
  await cast("Sleep", 17, 3);
  await cast("Sleep", 2, 3);
  await gm.configure({ ruleset: "spell-points", options: { levelUp: "max" } });
  await cast("Cloudkill", 10, 90);
  await cast("Cloudkill", 10, 1);
  await gm.configure({ ruleset: "mana", options: { levelUp: "max" } });
  await gm.act("setFatigue", { amount: 4 });
  await cast("Fireball", 20, 3);

  const [words, icons, patterns] = [0, 1, 2].map((column) => looks.map((look) => look[column].trim()));
  expect(words).toEqual(["Check passed", "Check failed", "Fizzled", "Drained", "Collapsed"]);
  expect([new Set(icons).size, new Set(patterns).size]).toEqual([5, 5]);
  expect(await player.client.axe(".unslotted-card")).toEqual([]);
});

it("has one Undo, in view at the end of a full log, and a double click undoes one cast", async () => {
  const { player } = await setUpOnLaptop({ caster: { level: 9 } });
  for (let cast = 0; cast < 8; cast++) await player.cast("Sleep");
  const undo = player.card.getByRole("button", { name: "Undo" });
  expect(await player.page.locator("#chat").getByRole("button", { name: "Undo" }).count()).toBe(1);
  await expectOnScreen(undo);
  await player.settled(undo.dblclick({ delay: 80 }));
  expect(await player.points()).toBe(57 - 7 * 2);
  expect(await player.card.locator(".is-undone").count()).toBe(1);
});
