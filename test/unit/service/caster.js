import { poolsOf } from "../../../src/core/service/queries";
import { formulas } from "../support/formulas.js";
import { memoryTable, spellOf } from "./memory-table.js";

export const [ROUND, HOUR] = [60, 3600];

export const codeOf = (result) => result?.refusal?.code.replace("refusal.", "");

/**
 * A level 5 wizard at a memory table. Level dice are at their highest, so Mana gives 36 and Spell Points 35, and DMG
 * Points gives 27. `options` are the ruleset's own.
 */
export function wizardUnder(ruleset, options, { edition, ...creature } = {}) {
  const sections = { mana: { levelUp: "max" }, "spell-points": { levelUp: "max" } };
  const rules = { ruleset, options: { ...sections, [ruleset]: { ...sections[ruleset], ...options } } };
  const table = memoryTable({ edition, rules, formulas });
  const wizard = table.addActor({ book: [1, 2, 3].map((level) => spellOf(level)), ...creature });
  const { gm, player } = table;
  return {
    table,
    wizard,
    gm,
    player,
    points: (actor = wizard) => poolsOf(gm.read(actor))[0].value,
    body: () => gm.read(wizard).ctx.body,
    cast: (level, choices, more) => player.cast(wizard, spellOf(level, more), choices),
    /** As the party window does it: an entry, and then the clock. */
    async pass(hours, activity) {
      await gm.act(wizard, "pass", { amount: hours * HOUR, target: activity });
      table.now += hours * HOUR;
    },
    async fight(fighting = true) {
      wizard.fighting = fighting;
      await gm.runUpkeep(wizard, { trackerMoved: fighting });
    },
    /** The tracker moves on a round, with the clock, and comes to the wizard's turn. */
    async nextRound() {
      table.now += edition === "5e" ? 6 : ROUND;
      wizard.hasTurn = true;
      await gm.runUpkeep(wizard, { trackerMoved: true });
    },
  };
}
