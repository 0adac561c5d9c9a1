/** The worlds that are measured. They are played into shape in Node, which is quicker, and saved for a browser. */
import { NodeTable } from "../../test/table/harness/node-table.js";

export const PLATFORM = { system: "dnd5e", generation: 14 };
export const SPELL = "Mage Armor";

/** Mana that never runs out, so that any number of plain casts can follow each other. */
const ENDLESS_MANA = { ruleset: "mana", options: { fatigue: false, maxTable: [100_000] } };

async function build(rules, play, caster) {
  const table = new NodeTable(PLATFORM);
  const gm = await table.join("gm");
  await gm.api.configure(rules);
  const actor = gm.actor(await gm.addCaster({ level: 17, int: 18, ...caster }, { owner: "player" }));
  await gm.driver.addSpell(actor, { name: SPELL, level: 1 });
  const facts = await play?.({ table, gm, actor });
  await table.settle();
  const saved = table.save();
  await table.close();
  return { saved, uuid: actor.uuid, ...facts };
}

export const freshWizard = (rules = ENDLESS_MANA, caster) => build(rules, null, caster);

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

/** The wizard has cast one of them, and so is recovering. */
export function wizardWithSpells(count) {
  return build({ ruleset: "mana" }, async ({ gm, actor }) => {
    const spell = actor.items.getName(SPELL).toObject();
    const copies = Array.from({ length: count - 1 }, (_, index) => {
      return { ...spell, name: `Spell ${index}`, system: { ...spell.system, level: 1 + (index % 9) } };
    });
    await gm.api.cast(actor, SPELL);
    await actor.createEmbeddedDocuments("Item", copies);
  });
}

/** Every caster has mana to recover. */
export function partyOf(count) {
  return build({ ruleset: "mana", options: { fatigue: false } }, async ({ table, gm, actor }) => {
    for (let cast = 0; cast < 10; cast++) await gm.api.cast(actor, SPELL);
    for (let index = 1; index < count; index++)
      table.world.insert("Actor", { ...actor.toObject(), name: `Caster ${index}` });
  });
}
