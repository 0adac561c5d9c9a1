import { describe, expect, it } from "vitest";
import { setUpCaster } from "../../support/node.js";
import { spellOfLevel, spells } from "./wizard.js";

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
    const party = await setUpCaster({ spells, system, ruleset: "mana", dom: true });
    const { key } = await party.player.cast(spellOfLevel(3));
    return { ...party, key, stranger: await party.join("player2") };
  }

  it("a player can do nothing to another's caster through the API, and reads nothing of it", async () => {
    const { stranger, key } = await afterACast();
    const { api } = stranger;
    const actor = stranger.actor;
    await attemptAll(stranger, [
      ...gmOnly(stranger, actor),
      ...ACTIONS.map((action) => () => api.act(actor, action, INPUT)),
      () => api.cast(actor, spellOfLevel(1)),
      () => api.rest(actor, "long"),
      () => api.undo(actor, key),
      () => api.setPrepared(actor, spellOfLevel(1), false),
    ]);
    expect([stranger.read(), api.quote(actor, 1), api.history(actor)]).toEqual([undefined, undefined, []]);
  });

  it("an owner cannot do what is the GM's", async () => {
    const { player } = await afterACast();
    await attemptAll(player, gmOnly(player, player.actor));
  });

  it("an observer can work no control of the tab or the card, even one enabled by hand", async () => {
    const { table, gm, stranger } = await afterACast();
    await gm.actor.update({ ownership: { [stranger.client.userId]: OBSERVER } });
    await table.settle();
    await stranger.api.open(stranger.actor);
    await table.settle();
    const tab = stranger.find(".unslotted-tab");
    expect(tab.textContent).toContain(spellOfLevel(3));
    expect(stranger.client.document.querySelectorAll(".unslotted-card button")).toHaveLength(0);

    table.resetCounts();
    for (const control of tab.querySelectorAll("[data-unslotted-action]")) {
      control.disabled = false;
      if (control.tagName !== "BUTTON") control.value = control.options?.[0].value ?? "1";
      control.dispatchEvent(
        new stranger.client.globals.Event(control.tagName === "BUTTON" ? "click" : "change", { bubbles: true }),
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
      const { table, gm, player, addCaster } = await setUpCaster({ spells, system, generation, ruleset, dom: true });
      const shown = () => player.find("#chat").textContent;
      const before = shown();
      const { uuid: base } = await addCaster({ caster: { name: "Lurker" }, spells, owner: [] });
      const uuid = await table.addToken(base, { name: "Lurker", actorLink: false, ...token });
      const expectNothingSeen = async () => {
        expect(shown()).toBe(before);
        expect(await player.client.notifications()).toEqual([]);
        expect(gm.client.document.querySelectorAll(".unslotted-card").length).toBeGreaterThan(0);
      };
      return { gm: gm.with(uuid), player: player.with(uuid), expectNothingSeen };
    }

    it.each(["mana", "mana-check"])("of an NPC's private casts under %s", async (ruleset) => {
      const { gm, player, expectNothingSeen } = await lurker(ruleset);
      for (const mode of privateModes) {
        await gm.client.game.settings.set("core", setting, mode);
        await gm.client.dice(...(ruleset === "mana-check" ? [20, 20] : []));
        expect(await gm.cast(spellOfLevel(1))).toMatchObject({ refused: false });
      }
      await expectNothingSeen();
      expect(player.actor.temporaryEffects).toEqual([]);
    });

    it.each(["mana", "mana-check"])("of the casts of a hidden token under %s, in public mode", async (ruleset) => {
      const { gm, player, expectNothingSeen } = await lurker(ruleset, { hidden: true });
      expect(await gm.cast(spellOfLevel(3))).toMatchObject({ refused: false });
      if (!POSTS_OWN_CARD.includes(system)) return expectNothingSeen();
      // The system's card follows the GM's roll mode, as it does without the module. Nothing of ours is on it.
      const card = player.find(".chat-message:last-child");
      expect([card.querySelector(".unslotted-card"), gm.table.messages.at(-1).rolls]).toEqual([null, []]);
    });
  });
});
