import type { AnyObject } from "@league-of-foundry-developers/foundry-vtt-types/utils";
import * as v from "valibot";
import { LONGEST_TEXT } from "../../../core/model/option";
import { InvalidData, openStored, parseStored, readOrError } from "../../../core/model/stored";
import { runUpkeepForWorld } from "../../../foundry/document-hooks";
import { MODULE } from "../../../foundry/runtime";

declare global {
  interface SettingConfig {
    "unslotted.mapping": AnyObject;
  }
}

const typed = (initial = "") => v.optional(v.pipe(v.string(), v.trim(), v.maxLength(LONGEST_TEXT)), initial);

/** Blank is unmapped. A name that starts with "spell" is a path from the item, and the other paths are from the actor. */
const mappingSchema = v.object({
  spellType: typed("spell"),
  weaponType: typed("weapon"),
  /** Actor types, separated by commas. */
  npcTypes: typed("npc, monster"),
  spellLevel: typed(),
  spellSchool: typed(),
  spellTime: typed(),
  spellPrepared: typed(),
  spellFormula: typed(),
  class: typed(),
  level: typed(),
  school: typed(),
  int: typed(),
  wis: typed(),
  hp: typed(),
  maxHp: typed(),
  save: typed(),
  attack: typed(),
  armour: typed(),
  movement: typed(),
  /** Lower is better, as with THAC0 and descending Armour Class. */
  lowAttack: v.optional(v.boolean(), false),
  lowArmour: v.optional(v.boolean(), true),
});

export type Mapping = v.InferOutput<typeof mappingSchema>;

/** Throws `InvalidData`. */
export const readMapping = (raw: unknown): Mapping => parseStored(mappingSchema, openStored(raw, "mapping"), "mapping");

let stored: { mapping: Mapping; damage?: InvalidData } | undefined;

/** A damaged mapping is left as it is, and maps nothing: with no spell levels, nothing can be cast. */
export function storedMapping() {
  if (stored) return stored;
  const read = readOrError(() => readMapping(game.settings.get(MODULE, "mapping")));
  return (stored = read instanceof InvalidData ? { mapping: readMapping({}), damage: read } : { mapping: read });
}

export const worldMapping = (): Mapping => storedMapping().mapping;

export function registerMapping(): void {
  game.settings.register(MODULE, "mapping", {
    scope: "world",
    config: false,
    type: Object,
    default: {},
    onChange() {
      stored = undefined;
      Hooks.callAll("unslotted.change");
      void runUpkeepForWorld();
    },
  });
}
