import { vi } from "vitest";
import { openTable } from "../../table/node.js";

export const openCheck = (client) =>
  client.run(() => new (game.settings.menus.get("unslotted.worldCheck").type)().render({ force: true }));

/** Runs the check in a world that has a caster, a player and some chat. `prepare` runs first, on the GM's client. */
export async function check({ prepare, ...options }) {
  const table = await openTable(options);
  const gm = await table.join("gm", { dom: true });
  await gm.addCaster({ name: "Ysolde Marrow", level: 3, int: 15 }, { owner: "player" });
  await gm.run(() => ChatMessage.create({ content: "Welcome" }));
  const player = await table.join("player");
  await player.run(() => {
    globalThis.seen = [];
    Hooks.on("createChatMessage", (message) => message.visible && globalThis.seen.push(message.content));
    Hooks.on(
      "createActor",
      (actor) => actor.testUserPermission(game.user, "LIMITED") && globalThis.seen.push(actor.name),
    );
    Hooks.on("createScene", (scene) => scene.active && globalThis.seen.push(scene.name));
  });
  const before = table.save();
  if (prepare) await gm.run(prepare);
  // A probe that fails waits three seconds for the system, in steps that need not be real here.
  await gm.run(() => {
    const { setTimeout } = globalThis;
    globalThis.setTimeout = (callback, delay) => setTimeout(callback, delay === 20 ? 1 : delay);
  });

  await openCheck(gm);
  const find = (selector) => gm.document.querySelector(`.unslotted-world-check ${selector}`);
  find("[data-action=run]").click();
  await vi.waitUntil(() => find("textarea"), { timeout: 50_000 });
  await table.settle();
  const report = find("textarea").value;
  const named = (status) => [...report.matchAll(new RegExp(`^\\[${status}] (\\w+)`, "gm"))].map(([, name]) => name);
  return { table, gm, player, before, find, report, failed: named("failed"), passed: named("passed") };
}
