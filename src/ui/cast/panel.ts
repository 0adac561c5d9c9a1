import { countOf, isChosen, listOf, type Choice, type Choices, type ChoiceValue } from "../../core/model/choices";
import type { Spell } from "../../core/model/creature";
import { refuse } from "../../core/model/phrase";
import { offeredChoices } from "../../core/model/quote";
import type { Quote } from "../../core/model/ruleset";
import type { CasterSnapshot } from "../../core/service/reader";
import { fullChoices, quote } from "../../core/service/steps";
import { MODULE, runtime } from "../../foundry/runtime";
import { render } from "../../foundry/templates";
import { bindActions, replaceHtml, subscribe } from "../live";
import { castView } from "./view";

const MOST_SPELLS_REMEMBERED = 200;

const remembered = () => game.settings.get(MODULE, "remembered") as Record<string, Partial<Choices> | undefined>;

/** Drops what is no longer on offer, as when a change of level rules out a boost. */
function keepOffered(offered: Choice[], choices: Choices): Choices {
  const kept: Choices = { level: choices.level, free: choices.free };
  for (const choice of offered) {
    const value = choices[choice.name];
    if (!isChosen(value) || choice.unavailable || (choice.kind === "toggle" && choice.irrelevant)) continue;
    if (choice.kind === "count") kept[choice.name] = Math.min(countOf(choices, choice.name), choice.max);
    else if (choice.kind !== "several") kept[choice.name] = value;
    else {
      const open = choice.items.filter(({ unavailable }) => !unavailable).map(({ name }) => name);
      kept[choice.name] = listOf(choices, choice.name).filter((name) => open.includes(name));
    }
  }
  return kept;
}

/** The choices and the quote of one cast, for any dialog to hold. It spends nothing. */
export class CastPanel {
  readonly element = document.createElement("div");
  choices: Choices;
  quote: Quote = refuse("usesSlots");

  readonly #actor: Actor;
  readonly #spell: Spell;
  readonly #onChange: (() => void) | undefined;
  #offered: Choice[] = [];

  constructor(actor: Actor, spell: Spell, choices?: Partial<Choices>, onChange?: () => void) {
    this.#actor = actor;
    this.#spell = spell;
    this.#onChange = onChange;
    this.choices = fullChoices(spell, { ...remembered()[this.#memoryKey], ...choices });
    this.element.className = "unslotted unslotted-cast";
    bindActions(this.element, {
      choose: (field) => this.#choose({ [field.dataset.name ?? ""]: this.#valueOf(field as HTMLInputElement) }),
      way: ({ dataset }) => this.#choose(this.quote.alternatives?.[Number(dataset.index)]?.choices),
    });
    subscribe(this.element, actor, () => {
      // Its dialog may have closed a moment ago.
      if (this.element.isConnected) this.#choose();
    });
    const snapshot = this.#update();
    // The pool is not known until its level dice are rolled.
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

  #valueOf({ type, value, checked, dataset }: HTMLInputElement): ChoiceValue {
    if (type === "text") return value;
    if (type !== "checkbox") return Number(value);
    if (!dataset.item) return checked;
    const others = listOf(this.choices, dataset.name ?? "").filter((item) => item !== dataset.item);
    return checked ? [...others, dataset.item] : others;
  }

  #choose(changes?: Partial<Choices>): void {
    this.choices = { ...this.choices, ...changes };
    this.#update();
    this.#onChange?.();
  }

  #update(): CasterSnapshot | undefined {
    const snapshot = runtime.casters.read(this.#actor);
    if (snapshot.status !== "caster") {
      this.quote = snapshot.status === "invalid" ? { refusal: snapshot.problem } : refuse("usesSlots");
      return undefined;
    }
    const { ruleset, ctx } = snapshot;
    // One choice can narrow another, so what is offered is worked out again from what was kept.
    this.choices = keepOffered(offeredChoices(ruleset, ctx, this.#spell, this.choices), this.choices);
    this.#offered = offeredChoices(ruleset, ctx, this.#spell, this.choices);
    this.choices = keepOffered(this.#offered, this.choices);
    this.quote = quote(snapshot, this.#spell, this.choices);
    void render("cast-panel", castView(ruleset.id, this.#offered, this.choices, this.quote)).then((html) =>
      replaceHtml(this.element, html),
    );
    return snapshot;
  }
}
