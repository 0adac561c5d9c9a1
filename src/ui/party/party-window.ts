import { actorByUuid } from "../../foundry/actors";
import type { Change } from "../../foundry/changes";
import { runtime } from "../../foundry/runtime";
import { templatePath } from "../../foundry/templates";
import { passTime, rest } from "../../foundry/time";
import { report, t, warn } from "../../foundry/words";
import { ACTIVITIES } from "../../rules/body";
import { GmWindow, REDRAW_DELAY_MS, type RenderOptions } from "../gm-window";
import { editPool } from "../pool-bar";
import { Roster } from "./roster";
import { activityChoices } from "./row";
import { saveTide, showTide } from "./tide";

const actorAround = (element: Element) => actorByUuid(element.closest("tr")?.dataset.uuid ?? "");

/** An entry for the activity that a caster is already in would break an unbroken sleep. */
async function setActivity(actor: Actor, target?: string): Promise<void> {
  const reading = runtime.play.read(actor);
  if (reading.status === "caster" && reading.scene.body.activity === target) return;
  report(await runtime.play.act(actor, "activity", { target }));
}

/** Every caster at a glance, and what the GM does to all of them at once. */
export class PartyWindow extends GmWindow {
  static override DEFAULT_OPTIONS = {
    id: "unslotted-party",
    classes: ["unslotted", "us-party"],
    position: { width: 720 },
    window: {
      title: "UNSLOTTED.party.title",
      icon: "fa-solid fa-people-group",
      resizable: true,
      contentClasses: ["standard-form"],
    },
  };

  static override PARTS = { party: { template: templatePath("party"), root: true } };

  #roster?: Roster;
  /** A second click must not rest everyone twice. */
  #busy = false;

  protected override _prepareContext(): Promise<object> {
    return Promise.resolve({ id: this.id, activities: activityChoices() });
  }

  protected override async _onRender(context: object, options: RenderOptions): Promise<void> {
    await super._onRender(context, options);
    this.#roster = new Roster(this.#find("tbody"));
    await this.#refresh();
  }

  protected override worldChanged({ actor }: Change): void {
    this.#roster?.mark(actor);
    this.#refreshSoon();
  }

  readonly #refreshSoon = foundry.utils.debounce(() => void (this.rendered && this.#refresh()), REDRAW_DELAY_MS);

  async #refresh(): Promise<void> {
    await this.#roster?.refresh();
    if (!this.rendered) return;
    showTide(this.#find(".us-tide"), this.#field("tide"), this.#roster?.rulesets ?? []);
    this.#showTicks();
  }

  #find(selector: string): HTMLElement {
    return this.element.querySelector(selector) as HTMLElement;
  }

  #field(name: string): HTMLInputElement {
    return this.#find(`[name=${name}]`) as HTMLInputElement;
  }

  get #ticks(): HTMLInputElement[] {
    return [...this.element.querySelectorAll<HTMLInputElement>("[name=tick]")];
  }

  get #ticked(): Actor[] {
    return this.#ticks.flatMap((tick) => (tick.checked ? (actorAround(tick) ?? []) : []));
  }

  #showTicks(): void {
    const ticks = this.#ticks;
    const count = ticks.filter(({ checked }) => checked).length;
    const some = count > 0 && count < ticks.length;
    Object.assign(this.#field("everyone"), { checked: count > 0 && !some, indeterminate: some });
  }

  protected override _attachFrameListeners(): void {
    super._attachFrameListeners();
    this.element.addEventListener("change", ({ target }) => void this.#edited(target as HTMLInputElement));
    this.element.addEventListener("focusin", ({ target }) => {
      const input = target as HTMLInputElement;
      if (input.name === "pool") input.select();
    });
  }

  async #edited(input: HTMLInputElement): Promise<void> {
    const { name, value } = input;
    if (name === "everyone") for (const tick of this.#ticks) tick.checked = input.checked;
    this.#showTicks();
    if (name === "tide" && input.reportValidity()) await saveTide(Number(value), this.#roster?.rulesets ?? []);

    const actor = actorAround(input);
    if (!actor || name === "tick") return;
    if (name === "pool") {
      input.value = input.defaultValue;
      input.setSelectionRange(0, input.value.length);
      await editPool(actor, value, input.dataset.pool);
    } else await setActivity(actor, value);
    await this.#roster?.restore(actor);
  }

  protected override _onClickAction(event: PointerEvent, target: HTMLElement): void {
    if (event.button !== 0) return;
    const { action, activity, kind } = target.dataset;
    if (action === "sheet") void actorAround(target)?.sheet?.render(true);
    if (action === "pass") void this.#once(() => this.#passTime());
    if (action === "activity") this.#forTicked((actor) => setActivity(actor, activity));
    if (action === "rest") this.#forTicked((actor) => rest(actor, kind === "long" ? "long" : "short"));
  }

  async #once(task: () => Promise<unknown>): Promise<void> {
    if (this.#busy) return;
    this.#busy = true;
    try {
      await task();
    } finally {
      this.#busy = false;
    }
  }

  #forTicked(task: (actor: Actor) => Promise<unknown>): void {
    const actors = this.#ticked;
    if (actors.length === 0) warn(t("party.nobodyTicked"));
    else void this.#once(() => Promise.all(actors.map(task)));
  }

  async #passTime(): Promise<void> {
    const hours = this.#field("hours");
    const activity = ACTIVITIES.find((each) => each === this.#field("during").value);
    if (hours.reportValidity()) await passTime({ actors: this.#ticked, hours: hours.valueAsNumber, activity });
  }
}
