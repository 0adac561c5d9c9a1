import { addSlots, addStyle, addWeapon, changeWeapon, dropStyle } from "../../core/mastery/edits";
import { castingSlots, refusalOf, trainingLimits } from "../../core/mastery/limits";
import { weaponKey, type Training, type WeaponTraining } from "../../core/mastery/training";
import { phrase } from "../../core/model/phrase";
import { FORMAT, InvalidData } from "../../core/model/stored";
import { createLock } from "../../core/service/lock";
import { invalidDataPhrase } from "../../core/service/reader";
import { deleting } from "../../foundry/compat";
import { flagPath, update } from "../../foundry/flags";
import { localize } from "../../foundry/i18n";
import { warn } from "../../foundry/notify";
import { confirm } from "../../foundry/prompts";
import { saveProfile } from "../../foundry/saving";
import { profileOf } from "../../foundry/settings";
import { render } from "../../foundry/templates";
import { bindActions, replaceHtml } from "../../ui/live";
import { masteryOptionsOf, trainingOf, type MasterySystem } from "./bonuses";
import { limitNote, masteryView } from "./view";

/** Quick clicks each see the slots that the one before has spent. */
const lock = createLock();

/** Saves a change to the weapon slots, or says which limit forbids it. Resolves to whether it was saved. */
const train = (actor: Actor, host: MasterySystem, edit: (training: Training) => Training) =>
  lock(actor.uuid, async () => {
    const limitsOf = (training: Training) => trainingLimits(training, host.careers(actor), masteryOptionsOf(actor));
    const before = trainingOf(actor);
    const after = edit(before);
    const refusal = refusalOf(limitsOf(before), limitsOf(after));
    if (refusal) warn(limitNote(refusal));
    else await update(actor, { [flagPath("mastery")]: { format: FORMAT, ...after } });
    return !refusal;
  });

const trainCasting = (actor: Actor, host: MasterySystem, step: number) =>
  lock(actor.uuid, async () => {
    const limitsOf = (slots: number) => [castingSlots(slots, host.careers(actor), masteryOptionsOf(actor))];
    const before = profileOf(actor).castingSlots;
    const after = Math.max(0, before + step);
    const refusal = refusalOf(limitsOf(before), limitsOf(after));
    if (refusal) warn(limitNote(refusal));
    else await saveProfile(actor, { castingSlots: after });
  });

function handlers(actor: Actor, host: MasterySystem): Parameters<typeof bindActions>[1] {
  const edit = train.bind(undefined, actor, host);
  const adding = (add: typeof addWeapon) => async (button: HTMLElement) => {
    const field = button.parentElement?.querySelector("input") as HTMLInputElement;
    const name = field.value;
    if (!weaponKey(name)) {
      warn(phrase("mastery.nameNeeded"));
      return;
    }
    field.value = "";
    if (!(await edit((training) => add(training, name)))) field.value = name;
  };
  const ticking = (name: "ambidextrous" | "stylesAllowed") => async (control: HTMLElement) => {
    const box = control as HTMLInputElement;
    const { checked } = box;
    if (!(await edit((training) => ({ ...training, [name]: checked })))) box.checked = !checked;
  };
  return {
    slots: ({ dataset }) => edit((training) => addSlots(training, Number(dataset.index), Number(dataset.step))),
    async origin(select) {
      const index = Number(select.dataset.index);
      const origin = select.value as WeaponTraining["origin"];
      if (!(await edit((training) => changeWeapon(training, index, { origin })))) {
        select.value = trainingOf(actor).weapons[index]?.origin ?? origin;
      }
    },
    // A name counts only once it is added, but its field's events must not reach the sheet's form.
    name: () => undefined,
    addWeapon: adding(addWeapon),
    addStyle: adding(addStyle),
    dropStyle: ({ dataset }) => edit((training) => dropStyle(training, Number(dataset.index))),
    ambidextrous: ticking("ambidextrous"),
    stylesAllowed: ticking("stylesAllowed"),
    casting: ({ dataset }) => trainCasting(actor, host, Number(dataset.step)),
    async reset() {
      const question = phrase("reset.mastery", { name: actor.name });
      if (await confirm(phrase("reset.title"), [question], phrase("reset.button"))) {
        await update(actor, deleting(flagPath("mastery")));
      }
    },
  };
}

function addOnEnter({ key, target }: KeyboardEvent): void {
  if (key === "Enter") (target as HTMLElement).closest("input")?.parentElement?.querySelector("button")?.click();
}

function viewOrProblem(actor: Actor, host: MasterySystem): object {
  try {
    return masteryView(actor, host);
  } catch (error) {
    if (!(error instanceof InvalidData)) throw error;
    return { problem: localize(invalidDataPhrase(error)), gm: game.user.isGM };
  }
}

export async function drawMastery(element: HTMLElement, actor: Actor, host: MasterySystem): Promise<void> {
  bindActions(element, handlers(actor, host));
  element.addEventListener("keydown", addOnEnter);
  replaceHtml(element, await render("mastery", viewOrProblem(actor, host)));
}
