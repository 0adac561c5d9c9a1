import { openTable } from "../table/browser.js";

/** What a person at one browser can see of one actor, and do with the mouse. */
export async function sitDown(table, client, uuid) {
  const { page } = client;
  const sheet = await client.openSheet(uuid);
  const dialog = page.locator("dialog").last();
  const click = async (locator) => {
    await locator.click();
    await table.settle();
  };
  const showTab = (tab) => click(sheet.locator(`nav [data-tab="${tab}"]`));
  return {
    client,
    sheet,
    dialog,
    click,
    showTab,
    tab: sheet.locator(".unslotted-tab"),
    card: page.locator("#chat .chat-message:has(.unslotted-card)").last(),
    pool: async () => Number(await sheet.locator(".sidebar .unslotted-pool input").inputValue()),
    messages: () => page.locator("#chat .chat-message").count(),
    async pick(name) {
      await showTab("spells");
      await click(sheet.locator(`[data-item-list="spells"] [data-item-name="${name}"] [data-action="use"]`));
    },
    confirm: () => click(dialog.locator('[data-action="use"]')),
    async rest(kind) {
      await click(sheet.locator(`[data-action="rest"][data-type="${kind}"]`));
      await click(dialog.locator('button[type="submit"]'));
    },
  };
}

/** A GM and a player in Chromium, each with the actor's sheet open. Pools are at their largest. */
export async function seatInBrowser(data, { ruleset, generation = 13, theme }) {
  const table = await openTable({ system: "dnd5e", generation, theme });
  const [gm, player] = [await table.join("gm"), await table.join("player")];
  const options = ["mana", "spell-points"].includes(ruleset) ? { levelUp: "max" } : {};
  await gm.run((rules) => game.modules.get("unslotted").api.configure(rules), { ruleset, options });
  const uuid = await table.addActor(data, { owner: "player" });
  table.resetCounts();
  return { table, uuid, gm: await sitDown(table, gm, uuid), player: await sitDown(table, player, uuid) };
}
