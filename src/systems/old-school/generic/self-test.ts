import { compact } from "../../../core/model/phrase";
import { TEST_NAME, type SystemSelfTest } from "../../../features/self-test/types";
import { runtime } from "../../../foundry/runtime";
import { numberAt } from "../../../foundry/untyped";
import { typedPath } from "../read";
import { isNpcType, mapping } from "./mapping";

/** Copies a caster that the mapping can already read, since a system may derive the level from anything. */
function exampleCaster() {
  const { spellType } = mapping.value;
  const caster = game.actors.find((actor: Actor) => !!runtime.system.readCreature(actor)?.classes.length);
  if (!caster)
    return {
      type: game.documentTypes.Actor.find((type) => type !== "base" && !isNpcType(mapping.value, type)),
      items: [],
    };
  const { type, system, items } = caster.toObject() as { type: string; system: object; items: { type: string }[] };
  return { type, system, items: items.filter((item) => item.type !== spellType) };
}

export const genericSelfTest: SystemSelfTest = {
  caster() {
    const { spellType, spellLevel, level } = mapping.value;
    const { items, ...actor } = exampleCaster();
    const spell = foundry.utils.expandObject({
      name: TEST_NAME,
      type: spellType,
      [spellLevel || "flags.unslotted.notes.level"]: 1,
    });
    const typed = { [typedPath("class")]: "wizard", [typedPath("level")]: 5, ...(level && { [level]: 5 }) };
    return foundry.utils.mergeObject({ ...actor, items: [...items, spell] }, typed);
  },
  penalised(actor) {
    const { attack, armour, movement } = mapping.value;
    // Skip a movement of 0, which a multiplier cannot change.
    return compact([attack, armour, numberAt(actor, movement) !== 0 && movement]).map((path) => numberAt(actor, path));
  },
};
