import { describe, expect, it } from "vitest";
import { addWizard, cast, read, seatParty, spellOfLevel } from "../../support/party.js";

const OBSERVER = 2;
const POSTS_OWN_CARD = ["ose", "dnd5e"];

const ACTIONS = ["spend", "restore", "set", "activity", "round", "attack", "recover", "catchBreath", "saves", "study"];
const GM_ACTIONS = ["setRolls", "setFatigue", "endTimer", "revive", "restartClock"];
const INPUT = { amount: 1, target: "sleeping", targets: [], rolls: { 2: 8 } };

/** A refusal or an error will do, so long as nothing is written. */
async function attemptAll(client, attempts) {
  client.table.resetCounts();
  const outcomes = await Promise.allSettled(attempts.map(async (attempt) => attempt()));
  await client.table.settle();
  expect(
    outcomes.flatMap(({ status, value }, index) => (status === "fulfilled" && !value?.refused ? index : [])),
  ).toEqual([]);
  expect(client.table.log).toEqual([]);
}

/** What only a GM may do, even to a caster that the player owns. */
function gmOnly({ api }, actor) {
  return [
    ...GM_ACTIONS.map((action) => () => api.act(actor, action, INPUT)),
    () => api.configure({ ruleset: "slots" }),
    () => api.configureActor(actor, { options: { maxFormula: "999" } }),
    () => api.configureSpell(actor.items.getName(spellOfLevel(1)), { price: 0 }),
    () => api.passTime({ hours: 8, activity: "sleeping", actors: [actor] }),
  ];
}

describe.each(["plain", "ars", "ose", "dnd5e"])("on %s", (system) => {
  async function afterACast() {
    const party = await seatParty({ system, ruleset: "mana", dom: true });
    const { key } = await cast(party.player, party.uuid, 3);
    return { ...party, key, stranger: await party.table.join("player2") };
  }

  it("a player can do nothing to another's caster through the API, and reads nothing of it", async () => {
    const { stranger, uuid, key } = await afterACast();
    const { api } = stranger;
    const actor = stranger.actor(uuid);
    await attemptAll(stranger, [
      ...gmOnly(stranger, actor),
      ...ACTIONS.map((action) => () => api.act(actor, action, INPUT)),
      () => api.cast(actor, spellOfLevel(1)),
      () => api.rest(actor, "long"),
      () => api.undo(actor, key),
      () => api.setPrepared(actor, spellOfLevel(1), false),
    ]);
    expect([read(stranger, uuid), api.quote(actor, 1), api.history(actor)]).toEqual([undefined, undefined, []]);
  });

  it("an owner cannot do what is the GM's", async () => {
    const { player, uuid } = await afterACast();
    await attemptAll(player, gmOnly(player, player.actor(uuid)));
  });

  it("an observer can work no control of the tab or the card, even one enabled by hand", async () => {
    const { table, gm, stranger, uuid } = await afterACast();
    await gm.actor(uuid).update({ ownership: { [stranger.userId]: OBSERVER } });
    await table.settle();
    await stranger.api.open(stranger.actor(uuid));
    await table.settle();
    const tab = stranger.document.querySelector(".unslotted-tab");
    expect(tab.textContent).toContain(spellOfLevel(3));
    expect(stranger.document.querySelectorAll(".unslotted-card button")).toHaveLength(0);

    table.resetCounts();
    for (const control of tab.querySelectorAll("[data-us]")) {
      control.disabled = false;
      if (control.tagName !== "BUTTON") control.value = control.options?.[0].value ?? "1";
      control.dispatchEvent(
        new stranger.globals.Event(control.tagName === "BUTTON" ? "click" : "change", { bubbles: true }),
      );
      await table.settle();
    }
    expect(table.log).toEqual([]);
  });

  describe.each([
    [13, "rollMode", ["gmroll", "blindroll", "selfroll"]],
    [14, "messageMode", ["gm", "blind", "self"]],
  ])("under v%i, a player sees nothing", (generation, setting, privateModes) => {
    async function lurker(ruleset, token) {
      const { table, gm, player } = await seatParty({ system, generation, ruleset, dom: true });
      const shown = () => player.document.querySelector("#chat").textContent;
      const before = shown();
      const base = await addWizard(gm, { name: "Lurker" });
      const uuid = await table.addToken(base, { name: "Lurker", actorLink: false, ...token });
      const expectNothingSeen = async () => {
        expect(shown()).toBe(before);
        expect(await player.notifications()).toEqual([]);
        expect(gm.document.querySelectorAll(".unslotted-card").length).toBeGreaterThan(0);
      };
      return { gm, player, uuid, expectNothingSeen };
    }

    it.each(["mana", "mana-check"])("of an NPC's private casts under %s", async (ruleset) => {
      const { gm, player, uuid, expectNothingSeen } = await lurker(ruleset);
      for (const mode of privateModes) {
        await gm.game.settings.set("core", setting, mode);
        await gm.dice(...(ruleset === "mana-check" ? [20, 20] : []));
        expect(await cast(gm, uuid, 1)).toMatchObject({ refused: false });
      }
      await expectNothingSeen();
      expect(player.actor(uuid).temporaryEffects).toEqual([]);
    });

    it.each(["mana", "mana-check"])("of the casts of a hidden token under %s, in public mode", async (ruleset) => {
      const { gm, player, uuid, expectNothingSeen } = await lurker(ruleset, { hidden: true });
      expect(await cast(gm, uuid, 3)).toMatchObject({ refused: false });
      if (!POSTS_OWN_CARD.includes(system)) return expectNothingSeen();
      // The system's card follows the GM's roll mode, as it does without the module. Nothing of ours is on it.
      const card = player.document.querySelector(".chat-message:last-child");
      expect([card.querySelector(".unslotted-card"), gm.table.messages.at(-1).rolls]).toEqual([null, []]);
    });
  });
});
