/**
 * Tours of the module's views, with names that are long and hold markup. A tour finds what there is to open, and calls
 * `look` with a name and a selector for each.
 */
import { withPool } from "../../integration/importer/old-module.js";
import { setUpCaster } from "../../support/browser.js";
import { samples } from "../../table/systems/dnd5e/samples.js";

const MARKUP = '<b class="injected">&amp;</b>';
const NAME = `Wilhelmina Featherstonehaugh-Cholmondeley ${MARKUP} the Unreasonably Verbose`;
const SPELL = `Mordenkainen's ${MARKUP} Incomprehensiblycomplicated Conflagration`;
const POOL_NAME = `Quintessence ${MARKUP} of the deep`;

const WIZARD = {
  caster: { name: NAME, level: 7, int: 17, school: "evocation" },
  spells: [
    { name: "Magic Missile", level: 1, school: "Evocation", time: "3" },
    { name: SPELL, level: 4, school: "Evocation", time: "3" },
  ],
};

const setUp = ({ ruleset, options, ...more }) =>
  setUpCaster({
    ...WIZARD,
    generation: 14,
    shell: false,
    viewport: { width: 1280, height: 720 },
    ruleset,
    options: { ...(/points/.test(ruleset) && { poolName: POOL_NAME }), ...options },
    ...more,
  });

const byId = (id) => `[id="${id}"]`;

const openWindows = ({ page }) =>
  page.locator(".application, .window-app").evaluateAll((all) => all.map(({ id }) => id));

/** Does something, and gives selectors for the windows that it has opened. */
async function opened(user, work) {
  const before = await openWindows(user);
  await user.settled(work());
  return (await openWindows(user)).filter((id) => !before.includes(id)).map(byId);
}

/** Closes a window, and any question that closing it raises, without saving. */
async function dismiss(user, selector) {
  const close = (selector) => {
    const { id } = document.querySelector(selector) ?? {};
    const app = foundry.applications.instances.get(id) ?? Object.values(ui.windows).find((each) => each.id === id);
    standIn.answers.push(true);
    void app?.close();
  };
  await user.client.run(close, selector);
  await user.client.run(() => void standIn.answers.splice(0));
}

const unfold = ({ page }, selector) =>
  page.locator(`${selector} details`).evaluateAll((all) => all.forEach((each) => (each.open = true)));

/** Looks at a window on each of its tabs, with everything unfolded. */
async function lookThrough(look, user, name, selector) {
  const links = user.page.locator(`${selector} [data-action="tab"][data-tab]:visible`);
  const tabs = await links.evaluateAll((all) => all.map(({ dataset }) => dataset.tab));
  for (const tab of tabs.length ? tabs : [null]) {
    if (tab) await user.click(links.and(user.page.locator(`[data-tab="${tab}"]`)).first());
    await unfold(user, selector);
    await look(user.client, [name, tab].filter(Boolean).join("-"), selector);
  }
}

/** Does something, then looks at and closes whatever it has opened. */
async function visit(look, user, name, work, { mayOpenNothing = false } = {}) {
  await user.warnings();
  const selectors = await opened(user, work);
  if (!selectors.length && !mayOpenNothing && !(await user.warnings()).length)
    throw new Error(`Nothing opened for ${name}, and no message said why`);
  for (const selector of selectors) {
    await lookThrough(look, user, name, selector);
    await dismiss(user, selector);
  }
}

const startCast = (user, dialog) =>
  user.run(
    (actor, name, dialog) => void game.modules.get("unslotted").api.cast(actor, name, {}, { dialog }),
    SPELL,
    dialog,
  );

/** Every window that has a button in the settings. */
async function menus(look, gm, prefix) {
  const keys = await gm.client.run(() => [...game.settings.menus.keys()]);
  for (const key of keys.map((each) => each.replace("unslotted.", "")))
    await visit(look, gm, `${prefix}-${key}`, () => gm.openMenu(key));
}

async function gmWindows(look) {
  const classes = { [MARKUP]: "slots", sorcerer: "mana-check", cleric: "spell-points" };
  const { table, gm } = await setUp({ system: "dnd5e", ruleset: "mana", rules: { classes }, pages: ["gm"] });
  const uuids = [];
  for (const actor of samples) uuids.push(await table.addActor(actor, { owner: "player" }));
  await table.addActor(withPool({ ...samples[0], name: NAME }, { name: POOL_NAME, spent: 9 }));
  await table.addToken(uuids[0], { actorLink: false });
  await gm.cast(SPELL);
  await menus(look, gm, "dnd5e");
}

async function checkResults(look) {
  const { gm } = await setUp({ ruleset: "mana", pages: ["gm"] });
  const check = await gm.openMenu("worldCheck");
  await check.locator("[data-action=run]").click();
  await check.locator("textarea").waitFor({ timeout: 60_000 });
  await look(gm.client, "check-results", ".unslotted-world-check");
}

async function invalidRules(look) {
  const settings = { "unslotted.rules": { format: 1, classes: {}, options: { [MARKUP]: {} } } };
  const { gm } = await setUp({ ruleset: null, settings, pages: ["gm"] });
  await menus(look, gm, "invalid");
  await visit(look, gm, "invalid-tab", () => gm.call("open"));
}

/** Presses one button of each kind on the GM's view of the tab, to find the dialogs behind them. */
async function tabButtons(look) {
  const options = { weaponMastery: true, castingMastery: true };
  const { gm } = await setUp({ ruleset: "mana", options, pages: ["gm"] });
  await gm.addItem({ name: NAME, type: "weapon" });
  const [tab] = await opened(gm, () => gm.call("open"));
  await lookThrough(look, gm, "gm-tab", tab);
  const buttons = gm.page.locator(`${tab} .window-content button[data-unslotted-action]:enabled:visible`);
  for (const action of new Set(await buttons.evaluateAll((all) => all.map(({ dataset }) => dataset.unslottedAction)))) {
    await unfold(gm, tab);
    const button = buttons.and(gm.page.locator(`[data-unslotted-action="${action}"]`)).last();
    if (await button.count())
      await visit(look, gm, `tab-${action}`, () => button.dispatchEvent("click"), { mayOpenNothing: true });
  }
  await dismiss(gm, tab);
  await gm.cast(SPELL);
  await visit(look, gm, "risk", () => startCast(gm, false));
}

/** What a player sees in a day: the dialog, the card, and the tab. */
const playing = (system, ruleset) => async (look) => {
  const { player } = await setUp({ system, ruleset });
  const named = (view) => `${system}-${ruleset}-${view}`;
  await visit(look, player, named("dialog"), () => startCast(player, true));
  await player.cast(SPELL, {}, 1, 1);
  await look(player.client, named("chat"), "#chat");
  if (system !== "dnd5e") return visit(look, player, named("tab"), () => player.call("open"));
  for (const tab of ["spells", "unslotted"]) {
    await player.showTab(tab);
    await look(player.client, named(`sheet-${tab}`), ".application.sheet");
  }
};

async function guestViews(look) {
  const modules = [{ id: "tidy5e-sheet", esmodules: ["/systems/dnd5e/modules/tidy5e-sheet.js"] }];
  const { player } = await setUp({ system: "dnd5e", ruleset: "spell-points", modules });
  await visit(look, player, "dnd5e-defence", () =>
    player.run((actor) => void actor.rollSavingThrow({ ability: "dex" })),
  );
  await player.openSheet();
  await look(player.client, "tidy", ".tidy5e-sheet");
}

export const TOURS = {
  "the GM's windows": gmWindows,
  "the results of a check": checkResults,
  "every window, when the rules are invalid": invalidRules,
  "the tab's dialogs": tabButtons,
  "defence on dnd5e, and Tidy 5e": guestViews,
  "Mana on dnd5e": playing("dnd5e", "mana"),
  "Mana Checks on dnd5e": playing("dnd5e", "mana-check"),
  "Spell Points on OSE": playing("ose", "spell-points"),
  "Mana Checks on ARS": playing("ars", "mana-check"),
};
