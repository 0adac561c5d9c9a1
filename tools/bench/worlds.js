/** The worlds that are measured. They are played into shape in Node, which is quicker, and saved for a browser. */
import { NodeTable } from "../../test/table/harness/node-table.js";

export const SYSTEM = "dnd5e";
export const SPELL = "Mage Armor";

/** Mana that never runs out, so that any number of plain casts can follow each other. */
const ENDLESS_MANA = { ruleset: "mana", options: { fatigue: false, maxTable: [100_000] } };

async function build(rules, play, system = SYSTEM) {
  const table = new NodeTable({ system });
  const gm = await table.join("gm");
  await gm.api.configure(rules);
  const actor = gm.actor(await gm.addCaster({ level: 17, int: 18 }, { owner: "player" }));
  await gm.driver.addSpell(actor, { name: SPELL, level: 1 });
  const facts = await play?.({ table, gm, actor });
  await table.settle();
  const saved = table.save();
  await table.close();
  return { saved, uuid: actor.uuid, ...facts };
}

export const freshWizard = (rules = ENDLESS_MANA) => build(rules);

/** Also gives the most bytes that the actor's flags ever held. */
export function wizardAfter(casts) {
  return build(ENDLESS_MANA, async ({ gm, actor }) => {
    let mostBytes = 0;
    for (let cast = 0; cast < casts; cast++) {
      await gm.api.cast(actor, SPELL);
      mostBytes = Math.max(mostBytes, Buffer.byteLength(JSON.stringify(actor._source.flags.unslotted)));
    }
    return { mostBytes };
  });
}

/** The last of them is of level 1, and can be cast. */
export function wizardWithSpells(count, { system, options } = {}) {
  const addSpells = async ({ gm, actor }) => {
    for (let index = count - 2; index >= 0; index--) {
      await gm.driver.addSpell(actor, {
        name: `Spell ${index}`,
        level: 1 + (index % 9),
        prepared: index < 9 || undefined,
      });
    }
    // On ARS, each spell that is still to be learned has a button of its own.
    const unlearned = actor.items.filter(({ system }) => system.learned && system.level > 1);
    await actor.updateEmbeddedDocuments(
      "Item",
      unlearned.map(({ id }) => ({ _id: id, "system.learned": false })),
    );
  };
  return build({ ruleset: "mana", options }, addSpells, system);
}

/** Every caster has mana to recover. */
export function partyOf(count) {
  return build({ ruleset: "mana", options: { fatigue: false } }, async ({ table, gm, actor }) => {
    for (let cast = 0; cast < 10; cast++) await gm.api.cast(actor, SPELL);
    for (let index = 1; index < count; index++)
      table.world.insert("Actor", { ...actor.toObject(), name: `Caster ${index}` });
  });
}
