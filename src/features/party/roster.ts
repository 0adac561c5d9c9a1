import type { Ruleset } from "../../core/model/ruleset";
import { everyActor } from "../../foundry/actors";
import { runtime } from "../../foundry/runtime";
import { render } from "../../foundry/templates";
import { replaceHtml } from "../../ui/live";
import { rowView } from "./row";

interface Row {
  element: HTMLElement;
  /** Missing for an actor whose data is damaged. */
  ruleset?: Ruleset;
  /** Missing until the actor can be read. */
  ticked?: boolean;
}

/** World actors by name, and then tokens. */
const inOrder = (a: Actor, b: Actor): number =>
  Number(a.isToken) - Number(b.isToken) || (a.token ?? a).name.localeCompare((b.token ?? b).name);

function showTick({ element, ticked = false }: Row): void {
  const box = element.querySelector<HTMLInputElement>("[data-us=tick]");
  if (box) box.checked = ticked;
}

/** The table's rows, by UUID. An actor is read again only once marked, and its row redrawn only if it looks different. */
export class Roster {
  readonly #rows = new Map<string, Row>();
  /** The actors, casters or not, that have not changed since they were read. */
  readonly #current = new Set<string>();
  /** The ids of world actors that have changed, and with them their unlinked tokens. */
  readonly #changedBases = new Set<string | null>();

  constructor(private readonly body: Element) {}

  get rulesets(): Ruleset[] {
    return [...new Set([...this.#rows.values()].flatMap(({ ruleset }) => ruleset ?? []))];
  }

  get casters(): { uuid: string; ticked: boolean }[] {
    return [...this.#rows].flatMap(([uuid, { ruleset, ticked = false }]) => (ruleset ? [{ uuid, ticked }] : []));
  }

  tick(uuid: string, ticked: boolean): void {
    const row = this.#rows.get(uuid);
    if (row) showTick(Object.assign(row, { ticked }));
  }

  /** With no actor, marks everyone. */
  mark(actor?: Actor): void {
    if (!actor) this.#current.clear();
    else if (actor.isToken) this.#current.delete(actor.uuid);
    else this.#changedBases.add(actor.id);
  }

  async refresh(): Promise<void> {
    const actors = everyActor().sort(inOrder);
    const stale = actors.filter(({ id, uuid }) => !this.#current.has(uuid) || this.#changedBases.has(id));
    this.#changedBases.clear();
    await Promise.all(stale.map((actor) => this.#draw(actor)));
    this.#arrange(new Set(actors.map(({ uuid }) => uuid)));
  }

  async #draw(actor: Actor): Promise<void> {
    const { uuid } = actor;
    this.#current.add(uuid);
    const snapshot = runtime.casters.read(actor);
    if (snapshot.status === "slots") {
      this.#remove(uuid);
      return;
    }
    const caster = snapshot.status === "caster" ? snapshot : undefined;
    const row = this.#rows.get(uuid) ?? this.#add(uuid);
    // A GM who rests the party does not mean its enemies too.
    row.ticked ??= caster && !caster.ctx.caster.npc;
    row.ruleset = caster?.ruleset;
    if (replaceHtml(row.element, await render("party-row", rowView(actor, snapshot)))) showTick(row);
  }

  #add(uuid: string): Row {
    const row = { element: document.createElement("tr") };
    row.element.dataset.uuid = uuid;
    this.#rows.set(uuid, row);
    return row;
  }

  #remove(uuid: string): void {
    this.#rows.get(uuid)?.element.remove();
    this.#rows.delete(uuid);
  }

  /** Moves only the rows that are out of place, since moving one takes the focus out of it. */
  #arrange(present: Set<string>): void {
    for (const uuid of new Set([...this.#rows.keys(), ...this.#current])) {
      if (present.has(uuid)) continue;
      this.#remove(uuid);
      this.#current.delete(uuid);
    }
    let next = this.body.firstElementChild;
    for (const uuid of present) {
      const element = this.#rows.get(uuid)?.element;
      if (element === next) next = next.nextElementSibling;
      else if (element) this.body.insertBefore(element, next);
    }
  }
}
