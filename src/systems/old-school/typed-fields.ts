/** The tab's fields for what a system does not hold, such as a second class. */
import { USUAL_SAVE } from "../../core/adnd/saves";
import { LONGEST_TEXT } from "../../core/model/option";
import { phrase, type Phrase } from "../../core/model/phrase";
import { shortName } from "../../core/model/spell";
import { update } from "../../foundry/flags";
import { localize, t } from "../../foundry/i18n";
import { warn } from "../../foundry/notify";
import { render } from "../../foundry/templates";
import { numberAt, textAt } from "../../foundry/untyped";
import { bindActions } from "../../ui/actions";
import { replaceHtml } from "../../ui/replace-html";
import { readCreature, typedPath, typedText } from "./read";
import { ABILITIES, type ActorField, type OldSchoolSystem } from "./system";

/** What the rules use for a field that is blank on the sheet and on the tab. */
const DEFAULTS: Partial<Record<ActorField, number>> = { int: 10, wis: 10, save: USUAL_SAVE };

export const fieldLabel = (name: string): string =>
  ABILITIES.some((ability) => ability === name) ? t(`ability.${name}`) : t(`oldSchool.field.${name}`);

function problemWith(field: ActorField, text: string): Phrase | undefined {
  const values = { field: fieldLabel(field), text: shortName(text) };
  if (field === "class" || text === "") {
    return text.length > LONGEST_TEXT ? phrase("oldSchool.typed.tooLong", { most: LONGEST_TEXT }) : undefined;
  }
  if (field === "level") {
    return /^\d{1,2}( ?\/ ?\d{1,2}){0,3}$/.test(text) ? undefined : phrase("oldSchool.typed.badLevel", values);
  }
  return /^-?\d{1,4}$/.test(text) ? undefined : phrase("oldSchool.typed.badNumber", values);
}

/** How the class and level were understood, in words. */
export function castsAs(system: OldSchoolSystem, actor: Actor): string {
  const classes = readCreature(system, actor)?.classes ?? [];
  if (classes.length === 0) return t("oldSchool.typed.noCaster");
  if (classes.every(({ level }) => level < 1)) return t("oldSchool.typed.noLevel");
  return t("oldSchool.typed.castsAs", {
    classes: classes.map(({ calling, level }) =>
      phrase("oldSchool.typed.classAndLevel", { name: phrase(`column.${calling}`), level }),
    ),
  });
}

/** A typed level overrides the sheet's, so a level gained there would otherwise go unnoticed. */
export function levelConflict(system: OldSchoolSystem, actor: Actor): Phrase | undefined {
  const typed = typedText(system, actor, "level");
  const sheet = numberAt(actor, system.paths(actor)?.level);
  // A monster's Hit Dice are not a level that it gains.
  if (!typed || !sheet || system.isNpc(actor) || typed.split("/").map(Number).includes(sheet)) return undefined;
  return phrase("oldSchool.typed.levelDiffers", { name: actor.name, sheet, typed });
}

async function saveField(actor: Actor, input: HTMLInputElement): Promise<void> {
  const field = input.dataset.keep as ActorField;
  // Full-width digits are what a Japanese keyboard types.
  const text = input.value.normalize("NFKC").trim();
  const problem = problemWith(field, text);
  if (problem) {
    input.value = input.defaultValue;
    warn(problem);
  } else await update(actor, { [typedPath(field)]: text });
}

export async function drawTypedFields(element: HTMLElement, actor: Actor, system: OldSchoolSystem): Promise<void> {
  const fields = system.typedFields(actor).map((name) => ({
    name,
    label: fieldLabel(name),
    value: textAt(actor, typedPath(name)),
    placeholder: textAt(actor, system.paths(actor)?.[name]) || DEFAULTS[name],
  }));
  const conflict = levelConflict(system, actor);
  bindActions(element, {
    typedField: (input) => saveField(actor, input as HTMLInputElement),
    useSheetLevel: () => update(actor, { [typedPath("level")]: "" }),
  });
  const view = { fields, summary: castsAs(system, actor), conflict: conflict && localize(conflict) };
  replaceHtml(element, await render("old-school-fields", view));
}
