import { PACES, type RestKind } from "../../core/model/shared-state";
import { sameData } from "../../core/model/stored";
import { actorByUuid } from "../../foundry/actors";
import { t } from "../../foundry/i18n";
import { reportError, warn, warnIfRefused } from "../../foundry/notify";
import { setPlace } from "../../foundry/places";
import { runtime } from "../../foundry/runtime";
import { templatePath } from "../../foundry/templates";
import { passTime, restartClocks, restParty } from "../../foundry/time";
import { bindActions } from "../../ui/actions";
import { activityChoices } from "../../ui/activity-choices";
import { poolHandlers } from "../../ui/pool-bar";
import { replaceHtml } from "../../ui/replace-html";
import { GmWindow, REDRAW_DELAY_MS, type RenderOptions } from "../gm-window";
import { clockBehindNotice, clockView } from "./clock";
import { listMembers, type Member } from "./members";
import { rowView } from "./row";
import { currentScene, placesView, saveTide, tideInput } from "./surroundings";

/** Only one page is read and drawn, so a world of any size opens as fast as a party. */
const ROWS_PER_PAGE = 25;

type Command = (this: PartyWindow, button: HTMLElement) => unknown;

const uuidAround = (element: Element): string => element.closest("tr")?.dataset.uuid ?? "";
const actorAround = (element: Element): Actor | undefined => actorByUuid(uuidAround(element));

/** Setting the activity that a caster is already in would interrupt their sleep. */
async function setPace(actor: Actor, target: string): Promise<void> {
  const caster = runtime.casters.casterOf(actor);
  if (!caster || caster.ctx.body.activity === target) return;
  warnIfRefused(await runtime.casters.act(actor, "activity", { target }));
}

/** The whole party at a glance, and what the GM does to all of them at once. */
export class PartyWindow extends GmWindow {
  static override DEFAULT_OPTIONS = {
    id: "unslotted-party",
    tag: "form",
    classes: ["unslotted", "unslotted-party"],
    position: { width: 760 },
    window: { title: "UNSLOTTED.party.title", icon: "fa-solid fa-people-group", resizable: true },
    actions: {
      openSheet: PartyWindow.#openSheet,
      turnPage: PartyWindow.#turnPage,
      passTime: PartyWindow.#once(PartyWindow.#passTime),
      rest: PartyWindow.#once(PartyWindow.#rest),
      setPace: PartyWindow.#once(PartyWindow.#setPace),
      reopen: PartyWindow.#once(PartyWindow.#reopen),
      restartClocks: PartyWindow.#once(restartClocks),
    },
  };

  static override PARTS = {
    clock: { template: templatePath("party-clock") },
    roster: {
      template: templatePath("party-roster"),
      templates: [templatePath("party-row"), templatePath("pool-bar")],
    },
    commands: { template: templatePath("party-commands") },
  };

  #members: Member[] = [];
  /** The ticks that the GM has changed, by UUID. The party starts ticked, and its enemies do not. */
  readonly #ticks = new Map<string, boolean>();
  #page = 0;
  /** What the GM has entered beside the clock, which must outlast its redraws. */
  readonly #toPass = { hours: "1", during: "" };
  #busy = false;
  /** What each part was last drawn from. */
  #views: Record<string, object> = {};

  /** A double click, or a second click while the first is still at work, would pass the time twice. */
  static #once(command: Command) {
    return async function (this: PartyWindow, event: MouseEvent, button: HTMLElement): Promise<void> {
      if (event.detail > 1 || this.#busy) return;
      this.#busy = true;
      try {
        await command.call(this, button);
      } catch (error) {
        reportError(error);
      } finally {
        this.#busy = false;
      }
    };
  }

  static #openSheet(_event: MouseEvent, button: HTMLElement): void {
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- the one form that sheets of both frameworks take
    void actorAround(button)?.sheet?.render(true);
  }

  static async #turnPage(this: PartyWindow, _event: MouseEvent, { dataset }: HTMLElement): Promise<void> {
    this.#page += Number(dataset.step);
    await this.#refresh();
    this.element.querySelector(".scrollable")?.scrollTo(0, 0);
  }

  static async #passTime(this: PartyWindow): Promise<void> {
    const hours = this.#field("hours");
    const activity = PACES.find((each) => each === this.#field("during").value);
    if (hours.reportValidity()) await passTime({ actors: this.#ticked, hours: hours.valueAsNumber, activity });
  }

  static async #rest(this: PartyWindow, { dataset }: HTMLElement): Promise<void> {
    if (this.#hasTicks()) await restParty(this.#ticked, dataset.kind as RestKind);
  }

  static async #setPace(this: PartyWindow, { dataset }: HTMLElement): Promise<void> {
    if (this.#hasTicks()) await Promise.all(this.#ticked.map((actor) => setPace(actor, dataset.pace ?? "")));
  }

  static async #reopen(button: HTMLElement): Promise<void> {
    const actor = actorAround(button);
    if (actor) warnIfRefused(await runtime.casters.act(actor, "reopen", { target: button.dataset.group ?? "" }));
  }

  #isTicked({ actor, inParty }: Member): boolean {
    return this.#ticks.get(actor.uuid) ?? inParty;
  }

  get #ticked(): Actor[] {
    return this.#members.filter((member) => this.#isTicked(member)).map(({ actor }) => actor);
  }

  #hasTicks(): boolean {
    if (this.#ticked.length === 0) warn(t("party.nobodyTicked"));
    return this.#ticked.length > 0;
  }

  #field(name: string): HTMLInputElement {
    return this.element.querySelector(`[name=${name}]`) as HTMLInputElement;
  }

  /** Gives the parts that would now look different. */
  async #readWorld(): Promise<string[]> {
    this.#members = await listMembers();
    const before = this.#views;
    this.#views = this.#buildViews();
    return Object.keys(this.#views).filter((part) => !sameData(before[part], this.#views[part]));
  }

  #buildViews() {
    const total = this.#members.length;
    this.#page = Math.clamp(this.#page, 0, Math.max(0, Math.ceil(total / ROWS_PER_PAGE) - 1));
    const start = this.#page * ROWS_PER_PAGE;
    const shown = this.#members.slice(start, start + ROWS_PER_PAGE);
    const rows = shown.map((member, index) => ({
      ...rowView(member.actor),
      ticked: this.#isTicked(member),
      startsOthers: !member.inParty && shown[index - 1]?.inParty !== false,
    }));
    const end = start + rows.length;
    const paces = activityChoices();
    const showsPace = rows.some((row) => "pace" in row && row.pace);
    const pager = total > ROWS_PER_PAGE && {
      from: start + 1,
      to: end,
      total,
      isFirst: start === 0,
      isLast: end === total,
    };
    const hasTide = rows.some((row) => "feelsTide" in row && row.feelsTide);
    return {
      clock: { ...clockView(), ...this.#toPass, behind: clockBehindNotice(), paces },
      roster: { rows, pager, paces, showsPace },
      commands: {
        ticked: t("party.ticked", { count: this.#ticked.length }),
        paces: showsPace && paces,
        places: placesView(),
        tide: hasTide && tideInput(),
      },
    };
  }

  protected override async _prepareContext({ isFirstRender }: { isFirstRender?: boolean }): Promise<object> {
    if (isFirstRender) await this.#readWorld();
    return {};
  }

  protected override _preparePartContext(part: string): Promise<object> {
    return Promise.resolve({ ...this.#views[part] });
  }

  /** After the first render a part is changed in place, so that a player's cast does not interrupt the GM's typing. */
  protected override _replaceHTML(result: Record<string, HTMLElement>, content: HTMLElement, options: object): void {
    if (Object.keys(this.parts).length === 0) super._replaceHTML(result, content, options as never);
    for (const [id, part] of Object.entries(result)) {
      // Every row's pool has the same name, and `replaceHtml` tells controls apart by their names.
      for (const control of part.querySelectorAll<HTMLElement>("tr [data-keep]")) {
        control.dataset.keep = `${uuidAround(control)} ${control.dataset.keep ?? ""}`;
      }
      replaceHtml(this.parts[id] as HTMLElement, part.innerHTML);
    }
  }

  protected override async _onRender(context: object, options: RenderOptions): Promise<void> {
    await super._onRender(context, options);
    const ticked = this.#ticked.length;
    const checked = ticked > 0 && ticked === this.#members.length;
    Object.assign(this.#field("everyone"), { checked, indeterminate: ticked > 0 && !checked });
  }

  /** The pool's bar is the tab's, and comes with its own handler. */
  protected override _attachFrameListeners(): void {
    super._attachFrameListeners();
    bindActions(this.element, {
      pool(input) {
        const actor = actorAround(input);
        return actor && poolHandlers(actor).pool(input);
      },
    });
  }

  protected override _onChangeForm(_config: object, { target }: Event): void {
    this.#onChange(target as HTMLInputElement).catch(reportError);
  }

  async #onChange(field: HTMLInputElement): Promise<void> {
    const { name, value, checked } = field;
    const [actor, scene] = [actorAround(field), currentScene()];
    if (name === "hours" || name === "during") this.#toPass[name] = value;
    else if (name === "everyone") for (const member of this.#members) this.#ticks.set(member.actor.uuid, checked);
    else if (name === "tick" && actor) this.#ticks.set(actor.uuid, checked);
    else if (name === "place" && scene) await setPlace(scene, value, checked);
    else if (name === "tide" && field.reportValidity()) await saveTide(Number(value));
    else if (name === "pace" && actor) {
      await setPace(actor, value);
      // After a refusal the menu goes back to what is stored.
      field.value = runtime.casters.casterOf(actor)?.ctx.body.activity ?? value;
    }
    await this.#refresh();
  }

  protected override worldChanged(): void {
    this.#refreshSoon();
  }

  readonly #refreshSoon = foundry.utils.debounce(() => void this.#refresh().catch(reportError), REDRAW_DELAY_MS);

  async #refresh(): Promise<void> {
    if (foundry.applications.instances.get(this.id) !== this) return;
    const parts = await this.#readWorld();
    if (parts.length > 0) await this.render({ parts });
  }
}
