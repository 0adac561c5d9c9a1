import { mapValues } from "es-toolkit";
import { compact } from "../../core/model/phrase";
import { buttonsFor } from "../../core/service/actions";
import { summaryOf } from "../../core/service/queries";
import type { CasterLookup } from "../../core/service/reader";
import { canObserve } from "../../foundry/actors";
import { t } from "../../foundry/i18n";
import { reportError } from "../../foundry/notify";
import { runtime } from "../../foundry/runtime";
import { bindActions } from "../actions";
import { LiveElement } from "../live";
import { drawTemplate } from "../templates";
import { bookView } from "./book-view";
import { historyRows } from "./history-view";
import { panels } from "./panels";
import { setupView } from "./setup-view";
import { casterStatus, otherStatus, type CasterView } from "./status-view";
import { tabActions } from "./tab-actions";

/** Something under the tab's status. Those that share a label show together. */
interface Section {
  label: string;
  element: HTMLElement;
  draw(): unknown;
}

const create = (tag: string, className: string) => Object.assign(document.createElement(tag), { className });

function readCaster(actor: Actor, snapshot: CasterLookup): CasterView | undefined {
  if (snapshot.status !== "caster") return undefined;
  return { snapshot, summary: summaryOf(snapshot), actionButtons: actor.isOwner ? buttonsFor(snapshot) : [] };
}

/**
 * A caster's status, and under it the spells, history and set-up. Where the tab lists spells, it shows one of those at
 * a time, so that none is out of reach below a long book.
 */
class Tab {
  readonly element: HTMLElement;
  readonly #actor: Actor;
  readonly #id = `unslotted-${foundry.utils.randomID(8)}`;
  readonly #status = create("div", "unslotted-stack unslotted-status");
  readonly #nav = create("div", "unslotted-sections");
  readonly #book = create("section", "unslotted-book");
  readonly #panels = panels.map((panel) => ({ panel, element: create("div", "unslotted-panel") }));
  readonly #history = create("section", "unslotted-history");
  readonly #setup = create("section", "unslotted-setup");
  readonly #sectionElements = [this.#book, ...this.#panels.map(({ element }) => element), this.#history, this.#setup];
  #selected = "";
  #filter = "";
  /** Stands for all that the clock or the rules can change in the spell list. */
  #bookKey = "";

  constructor(actor: Actor) {
    this.#actor = actor;
    this.element = LiveElement.create("unslotted unslotted-tab", [actor], (actorChanged) => this.draw(actorChanged));
    this.element.append(this.#status, this.#nav, ...this.#sectionElements);
    this.#nav.role = "tablist";
    const actions = tabActions(actor);
    for (const part of [this.#status, this.#book, this.#history, this.#setup]) bindActions(part, actions);
    bindActions(this.#nav, {
      section: ({ dataset }) => {
        this.#selected = dataset.section ?? "";
        return this.draw();
      },
    });
    this.#book.addEventListener("input", ({ target }) => {
      this.#filter = (target as HTMLInputElement).value;
      this.draw().catch(reportError);
    });
    // The search field is ours, and must not submit the sheet around it.
    this.#book.addEventListener("change", (event) => event.stopPropagation());
    this.#book.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.target as HTMLElement).matches("input")) event.preventDefault();
    });
  }

  async draw(actorChanged = true): Promise<void> {
    const actor = this.#actor;
    const visible = canObserve(actor);
    this.element.toggleAttribute("hidden", !visible);
    if (!visible) return;
    const lookup = runtime.casters.read(actor);
    const caster = readCaster(actor, lookup);
    const common = { id: this.#id, gm: game.user.isGM, owner: actor.isOwner };
    const status = caster ? casterStatus(actor, caster) : lookup.status !== "caster" && otherStatus(lookup);
    // A player's fighter may have the tab for a panel alone.
    const isBystander = lookup.status === "slots" && !common.gm && !runtime.system.readCreature(actor)?.classes.length;
    this.#status.toggleAttribute("hidden", isBystander);
    const oneAtATime = !!caster && runtime.system.listsSpells;
    const setup = setupView(actor, lookup, caster?.summary);

    const sections = compact<Section>([
      oneAtATime && { label: "book.title", element: this.#book, draw: () => this.#drawBook(caster, actorChanged) },
      ...this.#panelSections(true),
      caster && {
        label: "history.title",
        element: this.#history,
        draw: () => {
          const rows = historyRows(actor, runtime.casters.history(caster.snapshot));
          return drawTemplate(this.#history, "history", { rows, titled: !oneAtATime });
        },
      },
      ...this.#panelSections(false),
      setup && {
        label: "tab.setup",
        element: this.#setup,
        draw: () => drawTemplate(this.#setup, "tab-setup", { ...common, ...setup, folds: !!caster && !oneAtATime }),
      },
    ]);
    await Promise.all([
      drawTemplate(this.#status, "tab-status", { ...common, ...status }),
      this.#drawSections(sections, oneAtATime),
    ]);
  }

  #panelSections(labelled: boolean): Section[] {
    return this.#panels
      .filter(({ panel }) => !!panel.label === labelled && panel.shows(this.#actor))
      .map(({ panel, element }) => ({
        label: panel.label ?? "tab.setup",
        element,
        draw: () => panel.draw(element, this.#actor),
      }));
  }

  #drawSections(sections: Section[], oneAtATime: boolean): Promise<unknown> {
    const labels = oneAtATime ? [...new Set(sections.map(({ label }) => label))] : [];
    const selected = labels.includes(this.#selected) ? this.#selected : labels[0];
    const shown = sections.filter(({ label }) => !oneAtATime || label === selected);
    for (const element of this.#sectionElements)
      element.toggleAttribute("hidden", !shown.some((section) => section.element === element));
    this.#nav.toggleAttribute("hidden", !oneAtATime);
    const buttons = labels.map((name) => ({ name, label: t(name), selected: name === selected }));
    return Promise.all([
      drawTemplate(this.#nav, "tab-nav", { sections: buttons }),
      ...sections.map((section) => section.draw()),
    ]);
  }

  /** Pricing every spell is the tab's one large cost, so a tick pays it only when a price may have changed. */
  #drawBook({ snapshot, summary, actionButtons }: CasterView, actorChanged: boolean): Promise<void> | undefined {
    const { ruleset, ctx } = snapshot;
    const rules = [ruleset.id, ctx.options, ctx.customRules, ctx.places?.(), ctx.caster.level];
    const rounds = mapValues(ctx.body.timers, (timer) => Math.ceil((timer?.left ?? 0) / ctx.caster.round));
    const facts = summary.facts?.filter(({ label }) => typeof label === "string" || label.code !== "fact.fullIn");
    const key = JSON.stringify([rules, { ...summary, facts }, ctx.body.fatigue, rounds, actionButtons]);
    if (!actorChanged && key === this.#bookKey) return undefined;
    this.#bookKey = key;
    return drawTemplate(this.#book, "book", bookView(this.#actor, snapshot, actionButtons, this.#filter));
  }
}

/** Draws the tab into an empty element, and keeps it current. */
export function mountTab(element: HTMLElement, actor: Actor): void {
  const tab = new Tab(actor);
  element.replaceChildren(tab.element);
  tab.draw().catch(reportError);
}
