import * as v from "valibot";
import { LONGEST_TEXT } from "../../../core/model/option";
import { openStored, parseStored } from "../../../core/model/stored";
import { WorldSetting } from "../world-setting";

const text = (initial = "") => v.optional(v.pipe(v.string(), v.trim(), v.maxLength(LONGEST_TEXT)), initial);

/** Blank is unmapped. A name that starts with "spell" is a path from the item, and the other paths are from the actor. */
const mappingSchema = v.object({
  spellType: text("spell"),
  weaponType: text("weapon"),
  /** Actor types, separated by commas. */
  npcTypes: text("npc, monster"),
  spellLevel: text(),
  /** The list that a spell is from, which tells divine from arcane. */
  spellList: text(),
  spellSchool: text(),
  spellTime: text(),
  spellPrepared: text(),
  spellFormula: text(),
  class: text(),
  level: text(),
  school: text(),
  int: text(),
  wis: text(),
  str: text(),
  dex: text(),
  con: text(),
  cha: text(),
  hp: text(),
  maxHp: text(),
  save: text(),
  attack: text(),
  armour: text(),
  movement: text(),
  /** Lower is better, as with THAC0 and descending Armour Class. */
  lowAttack: v.optional(v.boolean(), false),
  lowArmour: v.optional(v.boolean(), true),
});

export type Mapping = v.InferOutput<typeof mappingSchema>;

export const isNpcType = ({ npcTypes }: Mapping, type: string): boolean => npcTypes.split(/\s*,\s*/).includes(type);

/** Throws `InvalidData`. */
export const readMapping = (raw: unknown): Mapping => parseStored(mappingSchema, openStored(raw, "mapping"), "mapping");

/** An invalid mapping maps nothing, so no spell has a level and none can be cast. */
export const mapping = new WorldSetting("mapping", readMapping);
