import { expect, it } from "vitest";
import { openTable } from "../../table/node.js";
import { wizard } from "../../table/systems/dnd5e/samples.js";

async function manaWizard() {
  const table = await openTable({ system: "dnd5e" });
  const gm = await table.join("gm");
  await gm.api.configure({ ruleset: "mana", options: { levelUp: "max" } });
  return { table, gm, api: gm.api, actor: gm.actor(await table.addActor(wizard)) };
}

it("undoing a rest takes back the recovery saves that it earned", async () => {
  const { table, gm, api, actor } = await manaWizard();
  await api.cast(actor, "Fireball");
  const before = api.read(actor);
  await gm.dice(20, 20, 20);
  const { key } = await api.rest(actor, "long");
  expect(api.read(actor).fatigue).toBe("none");
  await api.undo(actor, key);
  await table.settle();
  expect(api.read(actor)).toEqual({ ...before, fatigue: "heavy" });
});

it("a cast at no cost reaches no higher than the caster does, and a free cantrip takes no boost", async () => {
  const { api, actor } = await manaWizard();
  expect(await api.cast(actor, "Fireball", { level: 9, free: true })).toMatchObject({ code: "aboveHighest" });
  expect(await api.cast(actor, "Fire Bolt", { boost: 1 })).toMatchObject({ refused: true });
  expect(await api.cast(actor, "Fire Bolt")).toMatchObject({ refused: false, cost: 0 });
});
