import { addSlots, addStyle, addWeapon, changeWeapon, coverItem, dropStyle } from "../../core/mastery/edits";
import { castingSlots, refusalOf, trainingLimits } from "../../core/mastery/limits";
import { weaponKey, type Training, type WeaponTraining } from "../../core/mastery/training";
import { phrase } from "../../core/model/phrase";
import { FORMAT, InvalidData, readOrError } from "../../core/model/stored";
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
import { bindActions } from "../../ui/actions";
import { replaceHtml } from "../../ui/replace-html";
import { masteryOptionsOf, trainingOf, type MasterySystem } from "./bonuses";
import { limitPhrase, masteryView } from "./view";

/** Quick clicks each see the slots that the one before has spent. */
const lock = createLock();

/** Saves a change to the weapon slots, or says which limit forbids it. Resolves to whether it was saved. */
const train = (actor: Actor, system: MasterySystem, edit: (training: Training) => Training) =>
  lock(actor.uuid, async () => {
    const limitsOf = (training: Training) => trainingLimits(training, system.classes(actor), masteryOptionsOf(actor));
    const before = trainingOf(actor);
    const after = edit(before);
    const refusal = refusalOf(limitsOf(before), limitsOf(after));
    if (refusal) warn(limitPhrase(refusal));
    else await update(actor, { [flagPath("mastery")]: { format: FORMAT, ...after } });
    return !refusal;
  });

const trainCasting = (actor: Actor, system: MasterySystem, step: number) =>
  lock(actor.uuid, async () => {
    const limitsOf = (slots: number) => [castingSlots(slots, system.classes(actor), masteryOptionsOf(actor))];
    const before = profileOf(actor).castingSlots;
    const after = Math.max(0, before + step);
    const refusal = refusalOf(limitsOf(before), limitsOf(after));
    if (refusal) warn(limitPhrase(refusal));
    else await saveProfile(actor, { castingSlots: after });
  });

function handlers(actor: Actor, system: MasterySystem): Parameters<typeof bindActions>[1] {
  const edit = train.bind(undefined, actor, system);
  const addsNamed = (add: typeof addWeapon) => async (button: HTMLElement) => {
    const field = button.parentElement?.querySelector("input") as HTMLInputElement;
    const name = field.value;
    if (!weaponKey(name)) {
      warn(phrase("mastery.nameNeeded"));
      return;
    }
    field.value = "";
    if (!(await edit((training) => add(training, name)))) field.value = name;
  };
  const toggles = (name: "ambidextrous" | "stylesAllowed") => async (control: HTMLElement) => {
    const box = control as HTMLInputElement;
    const { checked } = box;
    if (!(await edit((training) => ({ ...training, [name]: checked })))) box.checked = !checked;
  };
  return {
    slots: ({ dataset: { name = "", step } }) => edit((training) => addSlots(training, name, Number(step))),
    async origin(select) {
      const { name = "" } = select.dataset;
      const origin = select.value as WeaponTraining["origin"];
      if (await edit((training) => changeWeapon(training, name, () => ({ origin })))) return;
      select.value = trainingOf(actor).weapons.find((weapon) => weapon.name === name)?.origin ?? origin;
    },
    cover(select) {
      const { value: item, dataset } = select;
      select.value = "";
      return item && edit((training) => coverItem(training, dataset.name ?? "", item, true));
    },
    uncover: ({ dataset: { name = "", item = "" } }) => edit((training) => coverItem(training, name, item, false)),
    // A name counts only once it is added, but its field's events must not reach the sheet's form.
    name: () => undefined,
    addWeapon: addsNamed(addWeapon),
    addStyle: addsNamed(addStyle),
    dropStyle: ({ dataset: { name = "" } }) => edit((training) => dropStyle(training, name)),
    ambidextrous: toggles("ambidextrous"),
    stylesAllowed: toggles("stylesAllowed"),
    casting: ({ dataset }) => trainCasting(actor, system, Number(dataset.step)),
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

/** A double click spends or takes one slot. After a weapon's last slot, its second click would hit the next weapon. */
function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail > 1 && (event.target as Element).closest("button")) event.stopPropagation();
}

function viewOrProblem(actor: Actor, system: MasterySystem): object {
  const view = readOrError(() => masteryView(actor, system));
  return view instanceof InvalidData ? { problem: localize(invalidDataPhrase(view)), gm: game.user.isGM } : view;
}

export async function drawMastery(element: HTMLElement, actor: Actor, system: MasterySystem): Promise<void> {
  bindActions(element, handlers(actor, system));
  element.addEventListener("keydown", addOnEnter);
  element.addEventListener("click", ignoreSecondClick, { capture: true });
  replaceHtml(element, await render("mastery", viewOrProblem(actor, system)));
}
