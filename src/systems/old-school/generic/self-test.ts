import { compact } from "../../../core/model/phrase";
import { TEST_NAME, type SystemSelfTest } from "../../../features/self-test/types";
import { runtime } from "../../../foundry/runtime";
import { numberAt } from "../data";
import { typedPath } from "../read";
import { worldMapping } from "./mapping";

/** A level may be derived from anything, so a caster that the mapping can already read is the safest start. */
function model() {
  const { spellType, npcTypes } = worldMapping();
  const caster = game.actors.find((actor: Actor) => !!runtime.system.readCreature(actor)?.classes.length);
  if (!caster)
    return { type: game.documentTypes.Actor.find((type) => type !== "base" && !npcTypes.includes(type)), items: [] };
  const { type, system, items } = caster.toObject() as { type: string; system: object; items: { type: string }[] };
  return { type, system, items: items.filter((item) => item.type !== spellType) };
}

export const genericSelfTest: SystemSelfTest = {
  caster() {
    const { spellType, spellLevel, level } = worldMapping();
    const { items, ...actor } = model();
    const spell = foundry.utils.expandObject({
      name: TEST_NAME,
      type: spellType,
      [spellLevel || "flags.unslotted.notes.level"]: 1,
    });
    const facts = { [typedPath("class")]: "wizard", [typedPath("level")]: 5, ...(level && { [level]: 5 }) };
    return foundry.utils.mergeObject({ ...actor, items: [...items, spell] }, facts);
  },
  penalised(actor) {
    const { attack, armour, movement } = worldMapping();
    // No share of no movement is any different.
    return compact([attack, armour, numberAt(actor, movement) !== 0 && movement]).map((path) => numberAt(actor, path));
  },
};
