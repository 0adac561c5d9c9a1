import { describe, expect, it } from "vitest";
import { setUpCaster } from "../../support/node.js";
import { spells } from "./wizard.js";

/** Breaks out of text and out of either kind of attribute. If it is ever parsed, the page has a <blink>. */
const markup = (label) => `${label}"'><blink>&amp;</blink>`;

const [ACTOR, SPELL, POOL_NAME] = ["Actor", "Spell", "Pool"].map(markup);

const expectAllText = ({ client }) =>
  expect([...client.document.querySelectorAll("blink")].map((element) => element.parentElement.outerHTML)).toEqual([]);

async function markedUpParty(system, ruleset) {
  const party = await setUpCaster({ spells, system, ruleset, dom: true });
  const { table, gm, uuid } = party;
  if (ruleset !== "mana-check") await gm.api.configure({ options: { poolName: POOL_NAME } });
  const actor = gm.actor;
  await actor.update({ name: ACTOR });
  await table.addToken(uuid, { name: markup("Token"), actorLink: false });
  await gm.client.game.users.get(party.player.client.userId).update({ name: markup("User") });
  const school = markup("School");
  const item = await gm.client.driver.addSpell(actor, {
    name: SPELL,
    level: 3,
    school,
    time: "1 turn",
    prepared: true,
  });
  await gm.api.configureActor(actor, { school, opposedSchools: markup("Opposed") });
  await gm.api.configureSpell(item, { school });
  await gm.api.setPrepared(actor, item, true);
  const odd = await gm.client.driver.addSpell(actor, { name: markup("Odd"), level: 1, time: "1", prepared: false });
  await gm.api.configureSpell(odd, { time: markup("Time") });
  await table.settle();
  return party;
}

describe("names and notes holding markup", () => {
  it.each([
    ["plain", "mana"],
    ["ars", "spell-points"],
    ["ose", "mana-check"],
    ["dnd5e", "mana"],
    ["dnd5e", "mana-check"],
    ["dnd5e", "dmg-points"],
  ])("stay text in every view, on %s under %s", async (system, ruleset) => {
    const { table, gm, player } = await markedUpParty(system, ruleset);
    const actor = player.actor;
    actor.sheet.render(true);
    await player.api.open(actor);
    void player.api.cast(actor, markup("Odd"), {}, { dialog: true });
    await table.settle();

    // Casting until it is refused brings cards, a countdown, the question about a risk, and a notification.
    const choices = ruleset === "mana" && system !== "dnd5e" ? { limits: ["condition"], condition: markup("If") } : {};
    for (let count = 0; count < 7; count++) {
      await player.client.dice(...(ruleset === "mana-check" ? [1, 1] : []));
      void player.api.cast(actor, SPELL, choices);
      await table.settle();
    }
    for (const button of player.client.document.querySelectorAll(
      '[data-unslotted-action="study"], [data-unslotted-action="notes"]',
    ))
      button.click();

    gm.actor.sheet.render(true);
    await gm.api.open(gm.actor);
    await table.settle();
    gm.find('[data-unslotted-action="rules"]').click();
    for (const { type: Menu, namespace } of gm.client.game.settings.menus.values())
      if (namespace === "unslotted") void new Menu().render({ force: true });
    await table.settle();

    for (const client of [gm, player]) {
      expectAllText(client);
      expect(client.find("#chat").textContent).toContain(SPELL);
    }
    expect(gm.client.document.querySelectorAll(".application").length).toBeGreaterThan(4);
  });
});
