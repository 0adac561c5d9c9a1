import { iconOf } from "../activities/card.js";
import { DND5E } from "../config.js";
import { capitalize, signed } from "../utils.js";

const TIMES = { action: "Action", bonus: "Bonus Action", reaction: "Reaction" };

function itemRow(item) {
  const { activation = {}, level, prepared, school, uses } = item.system;
  return {
    id: item.id,
    uuid: item.uuid,
    name: item.name,
    icon: iconOf(item),
    subtitle: DND5E.spellSchools[school]?.label ?? capitalize(item.type),
    detail: uses?.max
      ? `${uses.value} / ${uses.max}`
      : (TIMES[activation.type] ?? [activation.value, activation.type].join(" ")),
    preparation: item.system.canPrepare && level > 0 && { on: prepared > 0, always: prepared === 2 },
  };
}

/** Sections without slots report level 1 whatever they hold, as dnd5e's do. */
function sectionOf({ flags, system: { level, method } }) {
  if (flags.dnd5e?.cachedFor) return { key: "item", label: "Additional Spells", method: "item", level: 1 };
  const model = DND5E.spellcasting[method] ?? DND5E.spellcasting.innate;
  if (!model.slots) return { key: model.key, label: model.label, method: model.key, level: 1 };
  if (level === 0) return { key: "spell0", label: "Cantrips", method: "spell", level };
  if (model.type === "single") return { key: model.key, label: model.label, method, level: "" };
  return { key: model.getSpellSlotKey(level), label: DND5E.spellLevels[level], method, level };
}

function spellbook(actor) {
  const sections = {};
  const spells = actor.itemTypes.spell.toSorted(
    (a, b) => a.system.level - b.system.level || a.name.localeCompare(b.name),
  );
  for (const spell of spells) {
    const section = sectionOf(spell);
    (sections[section.key] ??= { ...section, slot: actor.system.spells[section.key], items: [] }).items.push(
      itemRow(spell),
    );
  }
  return sections;
}

const isListed = ({ active, type, statuses }) => active && (type !== "condition" || statuses.has("concentrating"));

export function sheetContext(actor) {
  const { abilities, attributes, details } = actor.system;
  const classes = actor.itemTypes.class.map((cls) => `${cls.name} ${cls.system.levels}`);
  return {
    actor,
    system: actor.system,
    summary: classes.join(" / ") || `Challenge ${details.cr ?? 0}`,
    hitDicePercent: (100 * attributes.hd.value) / (attributes.hd.max || 1),
    proficiency: signed(attributes.prof ?? 0),
    spellcasting: {
      mod: signed(attributes.spell.mod),
      attack: signed(attributes.spell.attack),
      dc: attributes.spell.dc,
    },
    abilities: Object.entries(DND5E.abilities).map(([key, { label }]) => {
      return { key, label, value: abilities[key].value, save: signed(abilities[key].save.value) };
    }),
    spellbook: spellbook(actor),
    features: actor.items.filter((item) => item.type !== "spell" && item.system.activities?.size).map(itemRow),
    favorites: (actor.system.favorites ?? [])
      .filter(({ type }) => type === "slots")
      .map(({ id }) => ({ id, ...actor.system.spells[id] })),
    effects: [...actor.allApplicableEffects()].filter(isListed).map(({ name }) => name),
  };
}
