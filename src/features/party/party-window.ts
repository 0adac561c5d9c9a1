import type { Refused } from "../../core/model/phrase";
import { PACES, type RestKind } from "../../core/model/shared-state";
import type { Receipt } from "../../core/service/chat-card";
import { actorByUuid } from "../../foundry/actors";
import { t } from "../../foundry/i18n";
import { warn, warnIfRefused } from "../../foundry/notify";
import { runtime } from "../../foundry/runtime";
import { templatePath } from "../../foundry/templates";
import { passTime, rest } from "../../foundry/time";
import { bindActions, once } from "../../ui/live";
import { activityChoices } from "../../ui/parts";
import { poolHandlers } from "../../ui/pool-bar";
import { GmWindow, REDRAW_DELAY_MS, type RenderOptions } from "../gm-window";
import { Roster } from "./roster";
import { saveTide, showTide } from "./tide";

type Handlers = Parameters<typeof bindActions>[1];

const uuidAround = (element: Element): string => element.closest("tr")?.dataset.uuid ?? "";

/** Makes a handler of something that is done to the actor of a row. */
const inRow =
  (task: (actor: Actor, control: HTMLElement) => unknown) =>
  (control: HTMLElement): unknown => {
    const actor = actorByUuid(uuidAround(control));
    return actor && task(actor, control);
  };

/** An entry for the activity that a caster is already in would break an unbroken sleep. */
async function setActivity(actor: Actor, target?: string): Promise<Receipt | Refused | undefined> {
  const snapshot = runtime.casters.read(actor);
  if (snapshot.status === "caster" && snapshot.ctx.body.activity === target) return undefined;
  return warnIfRefused(await runtime.casters.act(actor, "activity", { target }));
}

const rowHandlers: Handlers = {
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- the one form that sheets of both frameworks take
  sheet: inRow((actor) => actor.sheet?.render(true)),
  pool: inRow((actor, input) => poolHandlers(actor).pool(input)),
  activity: inRow(async (actor, control) => {
    const { options, value } = control as HTMLSelectElement;
    const result = await setActivity(actor, value);
    if (result?.refusal) for (const option of options) option.selected = option.defaultSelected;
  }),
};

/** Every caster at a glance, and what the GM does to all of them at once. */
export class PartyWindow extends GmWindow {
  static override DEFAULT_OPTIONS = {
    id: "unslotted-party",
    classes: ["unslotted", "unslotted-party"],
    position: { width: 720 },
    window: {
      title: "UNSLOTTED.party.title",
      icon: "fa-solid fa-people-group",
      resizable: true,
      contentClasses: ["standard-form"],
    },
  };

  // The row is loaded here, or every caster would fetch it at once.
  static override PARTS = {
    party: { template: templatePath("party"), templates: [templatePath("party-row")], root: true },
  };

  #roster?: Roster;

  protected override _prepareContext(): Promise<object> {
    return Promise.resolve({ id: this.id, activities: activityChoices() });
  }

  protected override async _onRender(context: object, options: RenderOptions): Promise<void> {
    await super._onRender(context, options);
    this.#roster = new Roster(this.#find("tbody"));
    await this.#refresh();
  }

  protected override worldChanged(actor?: Actor): void {
    this.#roster?.mark(actor);
    this.#refreshSoon();
  }

  readonly #refreshSoon = foundry.utils.debounce(() => void (this.rendered && this.#refresh()), REDRAW_DELAY_MS);

  async #refresh(): Promise<void> {
    await this.#roster?.refresh();
    if (!this.rendered) return;
    showTide(this.#find(".unslotted-tide"), this.#field("tide"), this.#roster?.rulesets ?? []);
    this.#showTicks();
  }

  #find(selector: string): HTMLElement {
    return this.element.querySelector(selector) as HTMLElement;
  }

  #field(name: string): HTMLInputElement {
    return this.#find(`[name=${name}]`) as HTMLInputElement;
  }

  get #ticked(): Actor[] {
    return this.#roster?.casters.flatMap(({ uuid, ticked }) => (ticked ? (actorByUuid(uuid) ?? []) : [])) ?? [];
  }

  #tick(uuids: string[], box: HTMLElement): void {
    for (const uuid of uuids) this.#roster?.tick(uuid, (box as HTMLInputElement).checked);
    this.#showTicks();
  }

  #showTicks(): void {
    const states = new Set(this.#roster?.casters.map(({ ticked }) => ticked));
    const mixed = states.size > 1;
    Object.assign(this.#field("everyone"), { checked: !mixed && states.has(true), indeterminate: mixed });
  }

  protected override _attachFrameListeners(): void {
    super._attachFrameListeners();
    bindActions(this.element, {
      ...rowHandlers,
      tick: (box) => this.#tick([uuidAround(box)], box),
      everyone: (box) => this.#tick(this.#roster?.casters.map(({ uuid }) => uuid) ?? [], box),
      partyActivity: (button) => this.#forTicked(button, (actor) => setActivity(actor, button.dataset.activity)),
      rest: (button) => this.#forTicked(button, (actor) => rest(actor, button.dataset.kind as RestKind)),
      pass: (button) => once(button, () => this.#passTime()),
      tide: ({ value }) =>
        this.#field("tide").reportValidity() && saveTide(Number(value), this.#roster?.rulesets ?? []),
    });
  }

  async #forTicked(button: HTMLElement, task: (actor: Actor) => Promise<unknown>): Promise<void> {
    const actors = this.#ticked;
    if (actors.length === 0) warn(t("party.nobodyTicked"));
    else await once(button, () => Promise.all(actors.map(task)));
  }

  async #passTime(): Promise<void> {
    const hours = this.#field("hours");
    const activity = PACES.find((each) => each === this.#field("during").value);
    if (hours.reportValidity()) await passTime({ actors: this.#ticked, hours: hours.valueAsNumber, activity });
  }
}
