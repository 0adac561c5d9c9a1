import { expect } from "vitest";
import { sitDown } from "./dnd5e-browser.js";
import { openTable } from "../table/browser.js";

/** One person's moves under Mana Checks, all made with the mouse. Dice are scripted, and each must be rolled. */
async function handsOf(table, client, uuid) {
  const seat = await sitDown(table, client, uuid);
  const rolling = async (dice, move) => {
    await client.dice(...dice);
    await move();
    expect(await client.diceLeft()).toBe(0);
  };
  const hands = {
    ...seat,
    panel: seat.dialog.locator(".unslotted-cast"),
    says: () => seat.card.locator(".unslotted-outcome > p").allInnerTexts(),
    finish: (...dice) => rolling(dice, seat.confirm),
    press: (place, name, ...dice) => rolling(dice, () => seat.click(place.getByRole("button", { name }))),
    canCast: () => seat.dialog.locator('[data-action="use"]').isEnabled(),
    cancel: () => seat.click(seat.dialog.locator('[data-action="close"]')),
    system: (path) => client.evaluate((id, at) => foundry.utils.getProperty(fromUuidSync(id).system, at), uuid, path),
    async cast(name, ...dice) {
      await seat.pick(name);
      await hands.finish(...dice);
    },
    /** What the spell list shows beside each of these spells. */
    tags: (...names) =>
      Promise.all(names.map((name) => seat.sheet.locator(`[data-item-name="${name}"] .unslotted-tag`).textContent())),
  };
  return hands;
}

/** A dnd5e world under Mana Checks, with the actor's sheet open for its owner. The GM sits down only when asked. */
export async function seatChecks(data, options = {}, { generation = 13, owner = "player" } = {}) {
  const settings = { "unslotted.ruleset": "mana-check", "unslotted.rules": { options } };
  const table = await openTable({ system: "dnd5e", generation, settings });
  const client = await table.join(owner);
  const uuid = await table.addActor(data, { owner });
  const joinGm = async () => handsOf(table, await table.join("gm"), uuid);
  return { table, uuid, joinGm, player: await handsOf(table, client, uuid) };
}

export const checks = (options) => ({ "mana-check": options });
