import { profileOf, saveProfile } from "../../foundry/settings";
import { render } from "../../foundry/templates";
import { say, warn } from "../../foundry/words";
import { createLock } from "../../play/lock";
import { damageNote } from "../../play/reading";
import { addSlots, addStyle, addWeapon, changeWeapon, dropStyle } from "../../rules/mastery/edits";
import { castingSlots, refusalOf, trainingLimits } from "../../rules/mastery/limits";
import { weaponKey, type Training, type WeaponTraining } from "../../rules/mastery/training";
import { note, type Note } from "../../rules/note";
import { DamagedData, FORMAT } from "../../rules/stored";
import { masteryOptionsOf, TRAINING_PATH, trainingOf, type MasteryHost } from ".";
import { limitNote, masteryView } from "./view";

/** What a control held when it was used. */
interface Input {
  index: number;
  step: number;
  text: string;
  checked: boolean;
}

const EDITS: Record<string, (training: Training, input: Input) => Training> = {
  slots: (training, { index, step }) => addSlots(training, index, step),
  origin: (training, { index, text }) => changeWeapon(training, index, { origin: text as WeaponTraining["origin"] }),
  addWeapon: (training, { text }) => addWeapon(training, text),
  addStyle: (training, { text }) => addStyle(training, text),
  dropStyle: (training, { index }) => dropStyle(training, index),
  ambidextrous: (training, { checked }) => ({ ...training, ambidextrous: checked }),
  stylesAllowed: (training, { checked }) => ({ ...training, stylesAllowed: checked }),
};

/** Quick clicks each see the slots that the one before has spent. */
const lock = createLock();

/** Saves an edit, or says why not. */
async function save(actor: Actor, host: MasteryHost, edit: string, input: Input): Promise<Note | undefined> {
  const careers = host.careers(actor);
  const options = masteryOptionsOf(actor);
  if (edit === "casting") {
    const before = profileOf(actor).castingSlots;
    const after = Math.max(0, before + input.step);
    const refusal = refusalOf([castingSlots(before, careers, options)], [castingSlots(after, careers, options)]);
    if (!refusal) await saveProfile(actor, { castingSlots: after });
    return refusal && limitNote(refusal);
  }
  if (edit.startsWith("add") && !weaponKey(input.text)) return note("mastery.nameNeeded");
  const before = trainingOf(actor);
  const after = EDITS[edit]?.(before, input) ?? before;
  const refusal = refusalOf(trainingLimits(before, careers, options), trainingLimits(after, careers, options));
  if (!refusal) await actor.update({ [TRAINING_PATH]: { format: FORMAT, ...after } } as never);
  return refusal && limitNote(refusal);
}

function listen(panel: HTMLElement, use: (control: HTMLElement) => void): void {
  const controlAt = ({ target }: Event, selector: string) => (target as HTMLElement).closest<HTMLElement>(selector);
  panel.addEventListener("click", (event) => {
    const button = controlAt(event, "button[data-edit]");
    if (button) use(button);
  });
  // The panel sits inside the system's form, which must submit neither on a change nor on Enter.
  panel.addEventListener("change", (event) => {
    event.stopPropagation();
    const field = controlAt(event, "[data-edit]");
    if (field) use(field);
  });
  panel.addEventListener("keydown", (event) => {
    const field = event.key === "Enter" && controlAt(event, "input[type=text]");
    if (!field) return;
    event.preventDefault();
    field.parentElement?.querySelector("button")?.click();
  });
}

function inputOf(control: HTMLElement): Input {
  const field = (control.closest(".mastery-add")?.querySelector("input") ?? control) as HTMLInputElement;
  const { index, step } = control.dataset;
  return { index: Number(index), step: Number(step), text: field.value, checked: field.checked };
}

export async function drawMastery(element: HTMLElement, actor: Actor, host: MasteryHost): Promise<void> {
  try {
    element.innerHTML = await render("mastery", masteryView(actor, host));
  } catch (error) {
    if (!(error instanceof DamagedData)) throw error;
    element.innerHTML = await render("mastery", { problem: say(damageNote(error)) });
    return;
  }
  listen(element.firstElementChild as HTMLElement, (control) => {
    const input = inputOf(control);
    void lock(actor.uuid, async () => {
      const refusal = await save(actor, host, control.dataset.edit ?? "", input);
      if (!refusal) return;
      warn(refusal);
      if (control.tagName !== "BUTTON") await drawMastery(element, actor, host);
    });
  });
}
