/** The saving throws that the rules call for, and their odds. */
import { compact, sumBy } from "es-toolkit";
import { oddsOf } from "../../core/model/formula";
import type { SaveRolled } from "../../core/service/ports";
import { rolledOf } from "../../foundry/dice";
import { t } from "../../foundry/i18n";
import { asActor5e, system } from "./system";
import type { Actor5e, D20Modifiers, Data } from "./types";

/** Stands for the save versus paralyzation. */
const USUAL_ABILITY = "con";

export async function rollSave(actor: Actor, target: number, ability = USUAL_ABILITY): Promise<SaveRolled> {
  const rolls = await asActor5e(actor).rollSavingThrow({ ability, target }, { configure: false }, { create: false });
  const roll = rolls?.[0];
  if (!roll) throw new Error(t("dnd5e.saveVetoed"));
  return { ...rolledOf(roll), target, success: roll.total >= target };
}

/** Gathered as dnd5e gathers them when it rolls. The total that it shows on the sheet leaves out dice. */
function saveModifiers(actor: Actor5e, ability: string, rollData: Data): D20Modifiers {
  const { abilities, bonuses: general } = actor.system;
  const field = system().dataModels.shared?.D20RollModificationField;
  if (field) {
    const roll = { ability, proficient: abilities[ability]?.save.prof?.hasProficiency, type: "ability" };
    const rules = { category: "save", actor, rollData: { ...rollData, roll } };
    return field.combineFields(actor.system, [`abilities.${ability}.save.roll`, "rolls.ability.save"], { rules });
  }
  const { save, bonuses } = abilities[ability] ?? {};
  const { mode = 0, min: minimum, max: maximum } = save?.roll ?? {};
  const bonus = compact([bonuses?.save, general?.abilities?.save]).join(" + ");
  return { bonus, advantage: mode > 0, disadvantage: mode < 0, minimum, maximum };
}

/** The chance that the d20 which counts shows at least `needed`. */
function d20Chance(needed: number, modifiers: D20Modifiers, rerollsOnes: boolean): number {
  const { minimum, maximum, advantage = false, disadvantage = false } = modifiers;
  if (needed <= Math.max(1, minimum ?? 1)) return 1;
  if (needed > Math.min(20, maximum ?? 20)) return 0;
  const chance = ((21 - Math.ceil(needed)) / 20) * (rerollsOnes ? 21 / 20 : 1);
  if (advantage === disadvantage) return chance;
  return advantage ? 1 - (1 - chance) ** 2 : chance ** 2;
}

export function saveChance(actor: Actor5e, dc: number, ability = USUAL_ABILITY): number {
  const { abilities, attributes } = actor.system;
  const scores = abilities[ability];
  const data = { ...actor.getRollData() };
  const modifiers = saveModifiers(actor, ability, data);
  const proficiency = scores?.save.prof ?? scores?.saveProf;
  const cover = ability === "dex" && attributes.ac.cover;
  const parts = compact([scores?.mod, proficiency?.hasProficiency && proficiency.term, cover, modifiers.bonus]).map(
    String,
  );
  if (actor.addConditionRollReduction) actor.addConditionRollReduction(parts, data);
  else actor.addRollExhaustion(parts, data);

  const formula = Roll.replaceFormulaData(["0", ...parts].join(" + "), data, { missing: "0" });
  const bonuses = oddsOf(formula) ?? new Map([[scores?.mod ?? 0, 1]]);
  const lucky = !!foundry.utils.getProperty(actor, "flags.dnd5e.halflingLucky");
  return sumBy([...bonuses], ([bonus, chance]) => chance * d20Chance(dc - bonus, modifiers, lucky));
}
