import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { hasShared, sharedPath } from "../../table/node.js";
import { exported, RULESETS } from "../../support/node.js";
import { setUp } from "./dnd5e.js";

const FILES = hasShared
  ? readdirSync(sharedPath("data", "dnd5e"), { recursive: true }).filter((path) =>
      /^(actors24|heroes|monsters).*\.json$/.test(path),
    )
  : [];

const DMG_COSTS = [0, 2, 3, 5, 6, 7, 9, 10, 11, 13];

/** Who each ruleset covers by default, with NPCs switched on. A classless NPC here is a full caster. */
function isCovered({ system, itemTypes }, ruleset) {
  const [cls] = itemTypes.class;
  const progression = cls?.spellcasting.progression ?? "full";
  const isWizard = cls ? cls.identifier === "wizard" : system.attributes.spellcasting === "int";
  if (ruleset === "dmg-points") return !cls || system.spells.spell1.max > 0;
  return progression === "full" && (ruleset !== "mana" || isWizard);
}

function costOf(ruleset, { actor, system: { prepared } }, level, highest) {
  const attuned = prepared > 0 || actor.type === "npc";
  if (ruleset === "mana") return (2 * level - 1) * (attuned && level <= highest ? 1 : 2);
  return { "spell-points": level > highest ? 4 * level : level, "dmg-points": DMG_COSTS[level] }[ruleset];
}

describe.skipIf(!hasShared).each(RULESETS)("every levelled spell under %s", (ruleset) => {
  it.each(FILES)("is paid for exactly once, or rightly left alone: %s", async (file) => {
    const options = { npcs: true, ...(ruleset === "mana" && { fatigue: false }) };
    const { table, gm, player } = await setUp(exported(file), {
      ruleset,
      options,
      settings: { "dnd5e.disableConcentration": true },
    });
    await player.client.disconnect();
    const { actor, client } = gm;
    const covered = isCovered(actor, ruleset);
    const highest = Math.max(0, ...Object.values(actor.system.spells).map(({ max, level }) => (max ? level : 0)));
    const entries = () => (covered ? client.api.history(actor).filter(({ undone }) => !undone).length : 0);
    const state = () => ({ entries: entries(), points: covered && gm.points(), slots: gm.stats().slots });
    expect(gm.read()?.ruleset === ruleset).toBe(covered);

    for (const { id } of actor.itemTypes.spell.filter(({ system }) => system.level > 0)) {
      for (const { id: activityId } of actor.items.get(id).system.activities.filter(({ canUse }) => canUse)) {
        const item = actor.items.get(id);
        const activity = item.system.activities.get(activityId);
        const { method, level, prepared } = item.system;
        const fromBook = method === "spell" && !item.flags.dnd5e?.cachedFor && activity.type !== "forward";
        const due = fromBook && activity.consumption.spellSlot;
        const cast = activity.getLinkedActivity();
        const daily =
          cast?.item.name === "Spellcasting" && cast.consumption.targets.length > 0 && activity.consumption.spellSlot;
        const before = state();
        const results = await activity.use({ create: false, subsequentActions: false }, { configure: false });
        const after = state();
        const label = `${item.name}: ${activity.name}`;

        // Spell Points cannot cast an unmemorised reaction, and only Mana and Spell Points reach above the highest level.
        const slowReaction =
          ruleset === "spell-points" && activity.activation.type === "reaction" && !prepared && actor.type !== "npc";
        if (covered && due && after.entries === before.entries) {
          expect([results, slowReaction || level > highest], label).toEqual([undefined, true]);
          expect(after, label).toEqual(before);
        } else if (covered && (due || daily)) {
          const points =
            ruleset === "mana-check"
              ? before.points
              : before.points - costOf(ruleset, item, daily ? cast.spell.level : level, daily ? 9 : highest);
          expect(after, label).toEqual({ entries: before.entries + 1, points, slots: before.slots });
          await client.api.undo(actor, client.api.history(actor).find(({ undone }) => !undone).key);
        } else {
          expect(after, label).toEqual({ ...before, slots: before.slots - Number(due && Boolean(results)) });
          if (results?.message.system.deltas) await activity.refund(results.message.system.deltas);
        }
        await table.settle();
      }
    }
  });
});
