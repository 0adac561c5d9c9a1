import { api, openDesk, openWindow, press } from "../../support/gm-windows.js";
import { withPool } from "../../integration/importer/old-module.js";
import { samples } from "../../table/systems/dnd5e/samples.js";

/**
 * Walks through every view of the module, with names that are long and hold markup. Each tour calls `look` with a name
 * and a selector while that view is open.
 */

export const MARKUP = '<b class="injected">&amp;</b>';
const NAME = `Wilhelmina Featherstonehaugh-Cholmondeley ${MARKUP} the Unreasonably Verbose`;
const SPELL = `Mordenkainen's ${MARKUP} Incomprehensiblycomplicated Conflagration`;
const POOL = { poolName: `Quintessence ${MARKUP} of the deep` };
const RULES = { classes: { [MARKUP]: "slots" }, options: { "spell-points": POOL, "dmg-points": POOL } };

const closeAll = (client) =>
  client.run(() =>
    Promise.all(
      [...document.querySelectorAll(".application [data-action=close], .window-app .close")].map((button) =>
        button.click(),
      ),
    ),
  );

const unfold = (client, selector) =>
  client.page.locator(`${selector} details`).evaluateAll((all) => all.forEach((each) => (each.open = true)));

const openTab = (client, uuid) =>
  client.run((uuid) => game.modules.get("unslotted").api.open(fromUuidSync(uuid)), uuid);

const startCast = (client, uuid, name, dialog = true) =>
  client.run(
    (uuid, name, dialog) => {
      const actor = fromUuidSync(uuid);
      void game.modules.get("unslotted").api.cast(actor, actor.items.getName(name), {}, { dialog });
    },
    uuid,
    name,
    dialog,
  );

async function addWizard(gm, name = NAME) {
  const uuid = await gm.addCaster({ name, level: 7, int: 17, school: "evocation" }, { owner: "player" });
  await gm.run(
    async (uuid, spells) => {
      for (const [name, level] of spells)
        await standIn.driver.addSpell(fromUuidSync(uuid), {
          name,
          level,
          school: "Evocation",
          time: "3",
          prepared: true,
        });
    },
    uuid,
    [
      ["Magic Missile", 1],
      [SPELL, 4],
    ],
  );
  return uuid;
}

async function gmWindows(look) {
  const rules = { ...RULES, classes: { ...RULES.classes, sorcerer: "mana-check", cleric: "spell-points" } };
  const { table, gm } = await openDesk({ system: "dnd5e", ruleset: "mana", rules, shell: true });
  const uuids = [];
  for (const actor of samples) uuids.push(await table.addActor(actor, { owner: "player" }));
  const wizard = await addWizard(gm);
  await table.addToken(uuids[0], { actorLink: false });
  await api(gm, "configureActor", wizard, { school: "evocation" });
  await startCast(gm, wizard, SPELL, false);
  await gm.dice(1, 1);
  await startCast(gm, uuids[1], "Banishment", false);

  for (const name of ["firstRun", "party"]) {
    await look(gm, name, `#${await (await openWindow(gm, name)).getAttribute("id")}`);
    await closeAll(gm);
  }
  const editor = await openWindow(gm, "houseRules");
  await editor.getByLabel("Hours in a short rest", { exact: true }).evaluate((input) => {
    input.value = "-1";
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });
  await unfold(gm, "#unslotted-rules");
  for (const tab of await editor.locator("nav button").all()) {
    await tab.click();
    await look(gm, `editor-${await tab.getAttribute("data-tab")}`, "#unslotted-rules");
  }
  await closeAll(gm);
}

async function gmTools(look) {
  const { table, gm } = await openDesk({ system: "dnd5e", ruleset: "mana", rules: RULES, shell: true });
  await table.addActor(withPool({ ...samples[0], name: NAME }, { name: POOL.poolName, spent: 9 }));
  const tool = gm.page.locator(".application.unslotted");
  await press(gm, gm.page, "Game Settings");
  for (const key of ["lab", "import", "worldCheck"]) {
    await gm.page.locator(`[data-key="unslotted.${key}"]`).click();
    if (key === "worldCheck") {
      await press(gm, tool, "Run the check");
      await tool.locator("textarea").waitFor({ timeout: 60_000 });
    }
    await look(gm, key, ".application.unslotted");
    await press(gm, tool, "Close Window");
  }
}

async function damagedRules(look) {
  const { gm } = await openDesk({ rules: { options: { [MARKUP]: {} } } });
  const uuid = await addWizard(gm);
  for (const name of ["firstRun", "party", "houseRules"]) {
    await look(gm, `damaged-${name}`, `#${await (await openWindow(gm, name)).getAttribute("id")}`);
    await closeAll(gm);
  }
  await openTab(gm, uuid);
  await look(gm, "damaged-tab", ".unslotted-window");
}

/** What a player sees in a day: the dialog, the card, the sheet and the tab. */
const playing = (system, ruleset) => async (look) => {
  const { table, gm } = await openDesk({ system, ruleset, rules: RULES });
  const uuid = await addWizard(gm);
  const player = await table.join("player");
  const named = (view) => `${system}-${ruleset}-${view}`;

  await startCast(player, uuid, SPELL);
  await look(player, named("dialog"), ".application:has(.unslotted), .application.unslotted");
  await closeAll(player);
  await player.dice(1, 1);
  await startCast(player, uuid, SPELL, false);
  await look(player, named("chat"), "#chat");
  if (system === "dnd5e") {
    const sheet = await player.openSheet(uuid);
    for (const tab of ["spells", "unslotted"]) {
      await sheet.locator(`nav [data-tab="${tab}"]`).click();
      await look(player, named(`sheet-${tab}`), ".application.sheet");
    }
  } else {
    await openTab(player, uuid);
    await unfold(player, ".unslotted-window");
    await look(player, named("tab"), ".unslotted-window");
  }
};

async function guestViews(look) {
  const modules = [{ id: "tidy5e-sheet", esmodules: ["/systems/dnd5e/modules/tidy5e-sheet.js"] }];
  const { table, gm } = await openDesk({ system: "dnd5e", ruleset: "spell-points", rules: RULES, modules });
  const uuid = await addWizard(gm);
  const player = await table.join("player");
  await player.run((uuid) => void fromUuidSync(uuid).rollSavingThrow({ ability: "dex" }), uuid);
  await look(player, "dnd5e-defence", "dialog:has([name=unslottedDefence])");
  await closeAll(player);
  const sheet = await player.openSheet(uuid);
  await sheet.locator('[data-tidy-section-key="spell1"] .spell-slot-tracker').waitFor({ state: "hidden" });
  await look(player, "tidy", ".tidy5e-sheet");
}

async function smallForms(look) {
  const options = { common: { weaponMastery: true, castingMastery: true } };
  const { gm } = await openDesk({ ruleset: "mana", rules: { options } });
  const uuid = await addWizard(gm);
  await gm.run(
    (uuid, name) => fromUuidSync(uuid).createEmbeddedDocuments("Item", [{ name, type: "weapon" }]),
    uuid,
    NAME,
  );
  const tab = gm.page.locator(".unslotted-window");
  await openTab(gm, uuid);
  await unfold(gm, ".unslotted-window");
  await look(gm, "gm-tab", ".unslotted-window");
  await tab.locator(".unslotted-panel:visible").last().scrollIntoViewIfNeeded();
  await look(gm, "gm-tab-panels", ".unslotted-window");
  for (const [button, selector] of [
    ["study", "dialog"],
    ["notes", "dialog"],
    ["rules", ".unslotted-editor"],
  ]) {
    await tab.locator(`[data-us=${button}]`).last().click();
    await look(gm, `tab-${button}`, selector);
    await press(gm, gm.page.locator(selector), "Close Window");
  }
  await closeAll(gm);
  await startCast(gm, uuid, SPELL, false);
  await startCast(gm, uuid, SPELL, false);
  await look(gm, "risk", "dialog");
  await closeAll(gm);
  await gm.run(() => void new (game.settings.menus.get("unslotted.mapping").type)().render({ force: true }));
  await look(gm, "mapping", ".application.unslotted");
}

export const TOURS = {
  "the GM's windows": gmWindows,
  "the GM's tools": gmTools,
  "damaged rules": damagedRules,
  "the small forms": smallForms,
  "defence on dnd5e, and Tidy 5e": guestViews,
  "Mana on dnd5e": playing("dnd5e", "mana"),
  "Mana Checks on dnd5e": playing("dnd5e", "mana-check"),
  "Spell Points on OSE": playing("ose", "spell-points"),
  "Mana Checks on ARS": playing("ars", "mana-check"),
};
