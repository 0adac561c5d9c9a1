import { expect, it, onTestFinished } from "vitest";
import { browser, openTable } from "../browser.js";
import { serveDemo } from "../demo/server.js";
import { systemIds } from "../server/files.js";

async function visit(query) {
  const server = await serveDemo(0);
  const page = await (await browser()).newPage();
  onTestFinished(async () => {
    const problems = await page.evaluate(() => standIn.problems);
    await page.close();
    await server.close();
    expect(problems).toEqual([]);
  });
  await page.goto(`${server.url}?${query}`);
  await page.locator("#actors").waitFor();
  return page;
}

const file = (name, text) => ({ name, mimeType: "application/json", buffer: Buffer.from(text) });

it.each(systemIds())("shows the player of %s a caster's sheet", async (system) => {
  const page = await visit(`system=${system}&user=player&generation=14`);
  const entry = page.locator("#actors .entry").first();
  const name = await entry.locator(".name").textContent();
  await entry.click();
  expect(await page.locator(".sheet .window-title").textContent()).toContain(name);
});

it("opens on Foundry 14 and dnd5e 6", async () => {
  const page = await visit("");
  expect(await page.evaluate(() => `${game.version} ${game.system.id} ${game.system.version}`)).toMatch(
    /^14\.\d+ dnd5e 6\./,
  );
});

it("draws something for an imported actor's portrait, but not for a missing image of the module's", async () => {
  const page = await visit("system=plain&user=player");
  const paths = ["ddb-images/Zanna%20B.jpeg", "modules/portraits/zanna.webp", "modules/unslotted/icons/none.svg"];
  const found = await page.evaluate((paths) => Promise.all(paths.map(async (path) => (await fetch(path)).ok)), paths);
  expect(found).toEqual([true, true, false]);
});

it("adds an exported actor, and names what is wrong with any other file", async () => {
  const page = await visit("system=plain");
  await page.setInputFiles("#actor-file", [
    file("hero.json", `\uFEFF${JSON.stringify({ name: "<b>Imported</b>", type: "character" })}`),
    file("notes.json", "not json"),
    file("sword.json", JSON.stringify({ name: "Sword", type: "weapon" })),
  ]);
  await page.locator(".notification.error").nth(1).waitFor();
  expect(await page.locator(".notification").allTextContents()).toEqual([
    "Added <b>Imported</b>.",
    expect.stringContaining("notes.json was not added: it is not JSON"),
    expect.stringContaining('"weapon" is not a type of actor'),
  ]);
  expect(await page.locator("#actors .name").last().textContent()).toBe("<b>Imported</b>");
});

it("keeps two pages on one world", async () => {
  const table = await openTable({ module: false });
  const [gm, player] = [await table.join("gm"), await table.join("player", { theme: "light" })];
  await table.addToken(await gm.addCaster({ name: "Ilsabet" }, { owner: "player" }));
  await gm.page.getByRole("button", { name: "+1 h" }).click();
  await player.page.locator(".token").click();
  await player.page.locator("#token-hud input").fill("-5");
  await player.page.keyboard.press("Enter");
  await table.settle();
  expect(await player.page.locator("#clock time").textContent()).toBe("Day 1, 01:00:00");
  expect(await gm.run(() => game.actors.getName("Ilsabet").system.hp.value)).toBe(15);
  expect([...(await gm.axe()), ...(await player.axe())]).toEqual([]);
});
