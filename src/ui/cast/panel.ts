import { clamp } from "es-toolkit";
import { countOf, isChosen, listOf, type Choice, type Choices, type ChoiceValue } from "../../core/model/choices";
import type { Spell } from "../../core/model/creature";
import { refuse } from "../../core/model/phrase";
import { offeredChoices } from "../../core/model/quote";
import type { Quote } from "../../core/model/ruleset";
import type { CasterLookup, CasterSnapshot } from "../../core/service/reader";
import { fullChoices, quote } from "../../core/service/steps";
import { localize, t } from "../../foundry/i18n";
import { MODULE, runtime } from "../../foundry/runtime";
import { bindActions } from "../actions";
import { LiveElement } from "../live";
import { drawTemplate } from "../templates";
import { optionsView } from "./options-view";
import { quoteView } from "./quote-view";

const MOST_SPELLS_REMEMBERED = 200;

const remembered = () => game.settings.get(MODULE, "remembered") as Record<string, Partial<Choices> | undefined>;

/** Drops what is no longer on offer, as when a change of level rules out a boost. */
function keepOffered(offered: Choice[], choices: Choices): Choices {
  const kept: Choices = { level: choices.level, free: choices.free };
  for (const choice of offered) {
    const value = choices[choice.name];
    if (!isChosen(value) || choice.unavailable || choice.irrelevant) continue;
    if (choice.kind === "count") kept[choice.name] = Math.min(countOf(choices, choice.name), choice.max);
    else if (choice.kind !== "several") kept[choice.name] = value;
    else {
      const open = choice.items.filter((item) => !item.unavailable && !item.irrelevant).map(({ name }) => name);
      kept[choice.name] = listOf(choices, choice.name).filter((name) => open.includes(name));
    }
  }
  return kept;
}

/** One choice can narrow another, so what is offered is worked out again from what was kept. */
function settle({ ruleset, ctx }: CasterSnapshot, spell: Spell, wanted: Choices) {
  const offered = offeredChoices(ruleset, ctx, spell, keepOffered(offeredChoices(ruleset, ctx, spell, wanted), wanted));
  return { offered, choices: keepOffered(offered, wanted) };
}

/** The choices and the quote of one cast, for any dialog to hold. It spends nothing. */
export class CastPanel {
  readonly element: HTMLElement;
  choices: Choices;
  quote: Quote = refuse("usesSlots");
  /** Only a cast made while the page is still loading has to wait for this. */
  drawn: Promise<void> = Promise.resolve();

  readonly #id = `unslotted-${foundry.utils.randomID(8)}`;
  readonly #actor: Actor;
  readonly #spell: Spell;
  readonly #onChange: (() => void) | undefined;
  #offered: Choice[] = [];

  constructor(actor: Actor, spell: Spell, choices?: Partial<Choices>, onChange?: () => void) {
    this.#actor = actor;
    this.#spell = spell;
    this.#onChange = onChange;
    const ritual = spell.ritual && !spell.prepared;
    this.choices = fullChoices(spell, { ritual, ...remembered()[this.#memoryKey], ...choices });
    this.element = LiveElement.create("unslotted unslotted-cast", [actor], () => this.#choose());
    bindActions(this.element, {
      choose: (field) => this.#choose({ [field.dataset.name ?? ""]: this.#valueOf(field as HTMLInputElement) }),
      step: ({ dataset: { name = "", step } }) =>
        this.#choose({ [name]: Math.max(0, countOf(this.choices, name) + Number(step)) }),
      way: ({ dataset }) => this.#choose(this.quote.alternatives?.[Number(dataset.index)]?.choices),
    });
    // A click leaves the focus where it was, so that Enter still casts.
    this.element.addEventListener("mousedown", (event) => {
      if ((event.target as HTMLElement).closest("button, summary")) event.preventDefault();
    });
    this.#update();
    // The pool is not known until its level dice are rolled.
    const snapshot = runtime.casters.casterOf(actor);
    if (snapshot?.ruleset.levelUp?.(snapshot.ctx)) void runtime.casters.runUpkeep(actor);
  }

  get #memoryKey(): string {
    return `${this.#actor.id ?? ""}:${this.#spell.name}`;
  }

  setLevel(level: number): void {
    this.choices = { ...this.choices, level };
    this.#update();
  }

  /** Keeps the harmless choices, in this browser, for the next time that the spell is cast. */
  remember(): void {
    const kept = this.#offered.filter(({ name, remember }) => remember && isChosen(this.choices[name]));
    const { [this.#memoryKey]: before, ...others } = remembered();
    if (!before && kept.length === 0) return;
    const entries = Object.entries(others).slice(1 - MOST_SPELLS_REMEMBERED);
    if (kept.length > 0)
      entries.push([this.#memoryKey, Object.fromEntries(kept.map(({ name }) => [name, this.choices[name]]))]);
    void game.settings.set(MODULE, "remembered", Object.fromEntries(entries));
  }

  #valueOf(field: HTMLInputElement): ChoiceValue {
    const { type, value, checked, dataset } = field;
    if (type === "text") return value;
    if (type === "number") {
      const count = clamp(Math.trunc(Number(value)), 0, Number(field.max));
      field.value = String(count);
      return count;
    }
    if (!dataset.item) return checked;
    const others = listOf(this.choices, dataset.name ?? "").filter((item) => item !== dataset.item);
    return checked ? [...others, dataset.item] : others;
  }

  #choose(changes?: Partial<Choices>): void {
    this.choices = { ...this.choices, ...changes };
    this.#update();
    this.#onChange?.();
  }

  #update(): void {
    const lookup = runtime.casters.read(this.#actor);
    this.drawn = drawTemplate(
      this.element,
      "cast-panel",
      lookup.status === "caster" ? this.#requote(lookup) : this.#refuse(lookup),
    );
  }

  /** The rules may change, or break, while the dialog is open. */
  #refuse(lookup: Exclude<CasterLookup, CasterSnapshot>): object {
    const refused = lookup.status === "invalid" ? { refusal: lookup.problem } : refuse("usesSlots");
    this.quote = refused;
    return { title: t("title"), refusal: localize(refused.refusal) };
  }

  #requote(snapshot: CasterSnapshot): object {
    const spell = this.#spell;
    const { offered, choices } = settle(snapshot, spell, this.choices);
    this.#offered = offered;
    this.choices = choices;
    this.quote = quote(snapshot, spell, choices);
    const casting = { actor: this.#actor, spell, ctx: snapshot.ctx };
    const quoteWith = (changes: Partial<Choices>) =>
      quote(snapshot, spell, settle(snapshot, spell, { ...choices, ...changes }).choices);
    return {
      title: t(`ruleset.${snapshot.ruleset.id}.name`),
      ...quoteView(casting, this.quote),
      ...optionsView({ ...casting, id: this.#id, chosen: choices, quoteWith }, offered, this.quote),
    };
  }
}
