/** Reads dnd5e's spells. */
import { compact, sumBy } from "es-toolkit";
import type { Spell } from "../../core/model/creature";
import type { CastParameters } from "../../core/model/ruleset";
import { withNotes } from "../../foundry/spell-notes";
import { prepares, slotClasses } from "./classes";
import { asActor5e, config } from "./system";
import type { Activity, Actor5e, DamagePart, Item5e, Target } from "./types";

const spellItems = (actor: Actor5e) => actor.items.contents.filter((item) => item.type === "spell");

/** A 2024 monster has no slots. Its Spellcasting feature casts each spell, at will or so many times a day. */
const isMonsterSpellcasting = ({ actor, type, identifier }: Item5e): boolean =>
  !!actor.system.isNPC && type === "feat" && /^(?!.*innate).*spellcasting/.test(identifier);

export const isDailyUse = ({ type }: Target): boolean => type === "activityUses" || type === "itemUses";

/** The activity of a monster's Spellcasting that casts this spell. */
function monsterCastOf({ flags, system }: Item5e): Activity | undefined {
  const cast = flags.dnd5e?.cachedFor ? system.activities?.contents[0]?.getLinkedActivity() : undefined;
  return cast && isMonsterSpellcasting(cast.item) ? cast : undefined;
}

/** The activity that casts this spell, if it is one that a monster casts so many times a day. */
export function dailyCastOf(item: Item5e): Activity | undefined {
  const cast = monsterCastOf(item);
  return cast?.consumption.targets.some(isDailyUse) ? cast : undefined;
}

/** The level that a spell is cast at unless another is chosen. A monster's may be above the spell's own. */
export const castLevel = (item: Item5e): number => Math.max(item.system.level, monsterCastOf(item)?.spell?.level ?? 0);

/** The highest level at which a 2024 monster casts. 0 if it has no daily spells, since nothing would be paid for. */
export function highestMonsterCast(actor: Actor5e): number {
  const casts = actor.items.contents
    .filter(isMonsterSpellcasting)
    .flatMap(({ system }) => system.activities?.contents ?? []);
  if (!casts.some(({ type, consumption }) => type === "cast" && consumption.targets.some(isDailyUse))) return 0;
  const copies = spellItems(actor).filter(monsterCastOf);
  return Math.max(...casts.map(({ spell }) => spell?.level ?? 0), ...copies.map(castLevel));
}

/** Whether a ruleset could pay for it. An item casts a copy whose method says "spell", so the method does not tell. */
export function usesSlots(item: Item5e): boolean {
  if (item.type !== "spell") return false;
  return item.flags.dnd5e?.cachedFor ? !!dailyCastOf(item) : !!config().spellcasting[item.system.method]?.slots;
}

/** The first activity that casts the spell, rather than following it up. */
export const castingActivity = ({ system }: Item5e) =>
  system.activities?.contents.find(
    ({ canUse, consumption, type }) => canUse && type !== "forward" && consumption.spellSlot,
  );

function isPrepared({ actor, flags, system }: Item5e): boolean {
  if (system.prepared > 0 || system.level === 0 || flags.dnd5e?.cachedFor) return true;
  const own = actor.classes[system.classIdentifier];
  return !(own ? [own] : slotClasses(actor)).some(prepares);
}

const damageParts = ({ damage, healing }: Activity): DamagePart[] => damage?.parts ?? (healing ? [healing] : []);

const hasDice = ({ custom, denomination }: DamagePart) =>
  custom?.enabled ? /d\d/.test(custom.formula ?? "") : !!denomination;

/** Many spells grow only in their number of targets, or only in their text. */
function scales({ system, _source }: Item5e, activities: Activity[]): boolean {
  const grows = ({ scaling }: DamagePart) => !!scaling?.mode && !!(scaling.number || scaling.formula);
  return (
    activities.some((activity) => activity.type === "summon" || damageParts(activity).some(grows)) ||
    /@item\.level|@scaling/.test(JSON.stringify(_source.system.target ?? {})) ||
    /higher.level/i.test(system.description?.value ?? "")
  );
}

/** What a boost could help. The spell's follow-ups count, since they keep its boosts. */
function readEffects(item: Item5e): Pick<Spell, "hasSave" | "hasDamage" | "scales"> {
  const { level, activities: all } = item.system;
  const activities = all?.contents ?? [];
  return {
    hasSave: activities.some(({ type }) => type === "save"),
    hasDamage: activities.some((activity) => activity.type !== "heal" && damageParts(activity).some(hasDice)),
    // dnd5e fixes the scaling of a cantrip, and of a spell that an item casts.
    scales: level > 0 && !item.flags.dnd5e?.cachedFor && scales(item, activities),
  };
}

export function readSpell(item: Item5e, activity: Activity | undefined = castingActivity(item)): Spell {
  const { school, properties, uses, activities } = item.system;
  const { type, value } = (activity ?? item.system).activation;
  const counted = ["minute", "hour", "day"].includes(type);
  return withNotes(item as unknown as Item, {
    id: item.id,
    name: item.name,
    img: item.img,
    level: castLevel(item),
    source: "book",
    school: config().spellSchools[school]?.fullKey ?? school,
    time: counted ? `${value ?? 1} ${type}` : type === "bonus" ? "bonus action" : type,
    prepared: isPrepared(item),
    learned: true,
    classId: item.system.classIdentifier || undefined,
    ritual: properties.has("ritual"),
    ownUse: (uses?.value ?? 0) > 0 || activities?.contents.some((each) => (each.uses?.value ?? 0) > 0),
    ...readEffects(item),
  });
}

export const readBook = (actor: Actor): Spell[] =>
  spellItems(asActor5e(actor))
    .filter(usesSlots)
    .map((item) => readSpell(item));

/** The damage or healing that dnd5e would roll for a spell cast so. */
export function spellFormula(actor: Actor, spell: Spell, { level, extraScaling, perDie }: CastParameters) {
  const item = asActor5e(actor).items.get(spell.id);
  const activities = item ? [castingActivity(item), ...(item.system.activities?.contents ?? [])] : [];
  const activity = activities.find((each) => each && damageParts(each).length > 0);
  const scaling = item?.system.level ? level - item.system.level + extraScaling : undefined;
  const parts = (activity?.getDamageConfig?.({ scaling }).rolls ?? []).map(({ parts, data }) =>
    Roll.replaceFormulaData(parts.join(" + "), data, { missing: "0" }),
  );
  const dice = sumBy([...parts.join(" ").matchAll(/(\d+)d\d/g)], ([, count]) => Number(count));
  return compact([...parts, activity?.type !== "heal" && perDie * dice]).join(" + ") || undefined;
}
