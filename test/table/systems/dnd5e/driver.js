// How replay files and shared tests act on a dnd5e actor.
import { DND5E } from "./config.js";
import { character } from "./samples/casters.js";
import { fontOfMagic } from "./samples/features.js";
import { spell } from "./samples/spells.js";
import { sum } from "./utils.js";

export function casterData({ name, class: kind, level, int, wis, hp, maxHp }) {
  return character({
    name,
    classes: { [kind === "priest" ? "cleric" : kind]: level },
    scores: { int, wis },
    items: kind === "sorcerer" && level > 1 ? [fontOfMagic()] : [],
    hp,
    maxHp,
  });
}

/** dnd5e has no segments or rounds, so anything shorter than a turn is an action. */
function activation(time = "") {
  const count = parseInt(time);
  if (time.includes("hour")) return { type: "hour", value: count };
  return time.includes("turn") ? { type: "minute", value: 10 * count } : { type: "action", value: null };
}

export async function addSpell(actor, { name, level, school = "", time, prepared = true }) {
  const [key = "evo"] =
    Object.entries(DND5E.spellSchools).find(([, { fullKey }]) => school.toLowerCase().includes(fullKey)) ?? [];
  const system = { level, school: key, prepared: Number(prepared), activation: activation(time) };
  const known = actor.items.getName(name);
  if (known) return (await known.update({ system })) ?? known;
  return (await actor.createEmbeddedDocuments("Item", [spell(name, system)]))[0];
}

/** Uses the item's first activity. The attack or damage roll that would follow is left out, since it opens a dialog. */
export function cast(actor, item, { level } = {}) {
  const usage = { event: { shiftKey: true }, subsequentActions: false };
  if (level && level !== item.system.level) usage.spell = { slot: `spell${level}` };
  return item.use(usage, { configure: false });
}

export function rest(actor, kind) {
  return actor[`${kind}Rest`]({ dialog: false });
}

export async function set(actor, { hp, int, level }) {
  if (hp !== undefined) await actor.update({ "system.attributes.hp.value": hp });
  if (int !== undefined) await actor.update({ "system.abilities.int.value": int });
  if (level === undefined) return;
  const [cls] = actor.itemTypes.class;
  await (cls ? cls.update({ "system.levels": level }) : actor.update({ "system.attributes.spell.level": level }));
}

export function read({ system }) {
  const slots = Object.values(system.spells).filter(({ type }) => type === "spell");
  return {
    hp: system.attributes.hp.value,
    int: system.abilities.int.value,
    slots: sum(slots.map(({ value }) => value)),
  };
}
