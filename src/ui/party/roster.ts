import { everyActor } from "../../foundry/actors";
import { runtime } from "../../foundry/runtime";
import { render } from "../../foundry/templates";
import type { Ruleset } from "../../rules/ruleset";
import { patch } from "./patch";
import { rowView } from "./row";

interface Row {
  element: HTMLElement;
  html: string;
  ruleset?: Ruleset;
}

function parseRow(html: string): HTMLElement {
  const template = Object.assign(document.createElement("template"), { innerHTML: html });
  return document.adoptNode(template.content.firstElementChild as HTMLElement);
}

/** World actors by name, and then tokens. */
const inOrder = (a: Actor, b: Actor): number =>
  Number(a.isToken) - Number(b.isToken) || (a.token ?? a).name.localeCompare((b.token ?? b).name);

/** The table's rows. An actor is read again only once it is marked, and its row is touched only if it looks different. */
export class Roster {
  readonly #rows = new Map<string, Row>();
  /** The actors, casters or not, that have not changed since they were read. */
  readonly #current = new Set<string>();
  /** World actors that have changed, and with them their unlinked tokens. */
  readonly #changedBases = new Set<string | null>();

  constructor(private readonly body: Element) {}

  get rulesets(): Ruleset[] {
    return [...new Set([...this.#rows.values()].flatMap(({ ruleset }) => ruleset ?? []))];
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
    for (const actor of stale) await this.#draw(actor);
    this.#arrange(new Set(actors.map(({ uuid }) => uuid)));
  }

  /** Puts a row right after an edit that was refused, and so changed nothing. */
  async restore(actor: Actor): Promise<void> {
    const row = this.#rows.get(actor.uuid);
    if (row) row.html = "";
    await this.#draw(actor);
  }

  async #draw(actor: Actor): Promise<void> {
    this.#current.add(actor.uuid);
    const reading = runtime.play.read(actor);
    const view = rowView(actor, reading);
    if (!view) return this.#remove(actor.uuid);
    const html = await render("party-row", view);
    const row = this.#rows.get(actor.uuid);
    if (row && row.html !== html) patch(row.element, parseRow(html));
    const ruleset = reading.status === "caster" ? reading.ruleset : undefined;
    this.#rows.set(actor.uuid, { element: row?.element ?? parseRow(html), html, ruleset });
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
