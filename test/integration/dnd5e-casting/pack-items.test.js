import { describe, expect, it } from "vitest";
import { setUp, usesOf } from "./dnd5e.js";
import { wizard } from "../../table/systems/dnd5e/samples.js";
import { imported } from "../../support/built-packs.js";

const carrying = async (name) => ({ ...wizard, items: [...wizard.items, await imported("dnd5e-items", name)] });

describe.each([13, 14])("on v%i", (generation) => {
  it("the potion restores 5 points and is used up", async () => {
    const { player } = await setUp(await carrying("Potion of Mana"), { generation });
    await player.cast("Fireball");
    await player.cast("Misty Step");
    await player.use("Potion of Mana");
    expect(player.points()).toBe(27 - 5 - 3 + 5);
    expect(player.item("Potion of Mana")?.system.uses.value ?? 0).toBe(0);
  });

  it("the potion is kept by a caster who has no pool", async () => {
    const { player } = await setUp(await carrying("Potion of Mana"), { generation, ruleset: "mana-check" });
    await player.use("Potion of Mana");
    expect(usesOf(player, "Potion of Mana")).toBe(1);
    expect(String(await player.warnings())).toContain(wizard.name);
  });

  it("the ring adds 5 to the pool while it is worn and attuned", async () => {
    const { table, player } = await setUp(await carrying("Ring of Mana"), { generation });
    const pools = [player.read().max];
    for (const system of [{ equipped: true }, { attuned: true }, { equipped: false }]) {
      await player.item("Ring of Mana").update({ system });
      await table.settle();
      pools.push(player.read().max);
    }
    expect(pools).toEqual([27, 27, 32, 27]);
  });
});
