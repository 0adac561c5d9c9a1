import { chancePercent } from "../../core/model/phrase";
/** The cast panel's options. What each gives and costs is the difference between two quotes, so it cannot be wrong. */
import { difference, groupBy, isEqual, partition } from "es-toolkit";
import { countOf, isChosen, listOf, type Choice, type Choices } from "../../core/model/choices";
import { LONGEST_TEXT } from "../../core/model/option";
import { compact, type Phrase } from "../../core/model/phrase";
import { mayWaive } from "../../core/model/quote";
import type { Quote } from "../../core/model/ruleset";
import { MORTAL } from "../../core/model/shared-state";
import { capitalised, list, localize, t } from "../../foundry/i18n";
import { fatigueLook } from "../fatigue";
import { effectChanges, factText, generalDraw, unitFor, type Casting } from "./quote-view";

export interface OptionsInput extends Casting {
  /** Keeps the labels of two open dialogs apart. */
  id: string;
  chosen: Choices;
  /** The quote with these choices changed. */
  quoteWith(changes: Partial<Choices>): Quote;
}

interface OptionRow {
  kind: "toggle" | "count" | "text";
  name: string;
  item?: string;
  label: string;
  chosen: boolean;
  offer?: string;
  value?: unknown;
  max?: number;
  locked?: boolean;
  rare?: boolean;
  unavailable?: Phrase;
}

function priceChange(before: Quote, after: Quote): string | undefined {
  const pool = generalDraw(after);
  if (!pool) return after.tag && !after.checks?.length && !after.refusal ? localize(after.tag) : undefined;
  const change = (after.cost ?? 0) - (before.cost ?? 0);
  // A limitation's saving can be rounded away, which is worth saying. Other options were never about the price.
  if (change === 0) return !before.refusal && isEqual(before.stakes, after.stakes) ? t("cast.offer.same") : undefined;
  const count = Math.abs(change);
  return t(change > 0 ? "cast.offer.more" : "cast.offer.less", { count, pool: unitFor(pool, count, "Short") });
}

function fatigueChange(before: Quote, { fatigue }: Quote): string | false {
  if (!fatigue || fatigue === before.fatigue) return false;
  return t(`cast.offer.fatigue.${fatigue === MORTAL ? "mortal" : fatigueLook(fatigue).level}`);
}

/** What a quote has that another lacks, as text. */
const added = (before: Quote, after: Quote, read: (quote: Quote) => string[] | undefined): string[] =>
  difference(read(after) ?? [], read(before) ?? []);

/** Such as "9d6, 3 more mana". */
function offerText(casting: Casting, before: Quote, after: Quote): string {
  const odds = ({ checks }: Quote) =>
    checks?.flatMap(({ chance }) =>
      chance === undefined ? [] : t("cast.offer.odds", { percent: chancePercent(chance) }),
    );
  const facts = (quote: Quote) => quote.facts?.map(factText);
  const figures = compact([
    ...(before.effect && after.effect ? Object.values(effectChanges(casting, after.effect, before.effect)) : []),
    priceChange(before, after),
    before.checks?.length && !after.checks?.length && !after.refusal && t("cast.offer.noCheck"),
    fatigueChange(before, after),
    ...added(before, after, odds),
    ...added(before, after, facts),
  ]);
  return list(figures, "commas");
}

/** Once an option is chosen, its stakes are among the quote's own. */
const withStakes = (offer: string, before: Quote, after: Quote): string =>
  compact([offer, ...added(before, after, ({ stakes }) => stakes?.map(localize))]).join(" · ");

function toggleOffer(input: OptionsInput, chosen: boolean, off: Partial<Choices>, on: Partial<Choices>): string {
  const [before, after] = [input.quoteWith(off), input.quoteWith(on)];
  // The new price or odds are already at the top.
  if (chosen && !after.draws?.length) return "";
  const offer = capitalised(offerText(input, before, after));
  return chosen ? offer : withStakes(offer, before, after);
}

/** A stepper says what its next step would add. */
function stepOffer(input: OptionsInput, name: string, count: number, max: number): string {
  if (count >= max) return t("cast.offer.most");
  const [before, after] = [input.quoteWith({}), input.quoteWith({ [name]: count + 1 })];
  const offer = withStakes(offerText(input, before, after), before, after);
  return offer && t(name === "boost" ? "cast.offer.level" : "cast.offer.step", { offer });
}

function rowsFor(input: OptionsInput, choice: Choice): OptionRow[] {
  const { name, unavailable, rare } = choice;
  const value = input.chosen[name];
  const label = choice.label ?? t(`choice.${name}.label`);
  const row = { name, label, rare, chosen: isChosen(value) };
  if (unavailable) return [{ ...row, kind: "toggle", unavailable }];
  switch (choice.kind) {
    case "text":
      return [{ ...row, kind: "text", value, max: LONGEST_TEXT }];
    case "toggle":
      return [{ ...row, kind: "toggle", offer: toggleOffer(input, row.chosen, { [name]: false }, { [name]: true }) }];
    case "count": {
      const count = countOf(input.chosen, name);
      if (choice.max === 0) return [];
      return [
        { ...row, kind: "count", value: count, max: choice.max, offer: stepOffer(input, name, count, choice.max) },
      ];
    }
    case "several": {
      const ticked = listOf(input.chosen, name);
      return choice.items
        .filter(({ irrelevant }) => !irrelevant)
        .map(({ name: item, unavailable }) => {
          const others = ticked.filter((each) => each !== item);
          const chosen = ticked.includes(item);
          const locked = others.length >= choice.most;
          const offer = locked
            ? t("cast.offer.limit", { count: choice.most })
            : toggleOffer(input, chosen, { [name]: others }, { [name]: [...others, item] });
          return {
            ...row,
            kind: "toggle",
            item,
            label: t(`choice.${name}.${item}`),
            chosen,
            locked,
            offer,
            unavailable,
          };
        });
    }
  }
}

function noCostRow({ ctx, spell, chosen }: OptionsInput): OptionRow | false {
  const row = { kind: "toggle", name: "free", rare: true, chosen: chosen.free === true } as const;
  const offered = row.chosen || (!chosen.ritual && mayWaive(ctx, spell, chosen.level));
  return offered && { ...row, label: t("cast.free"), offer: t("cast.freeHint") };
}

/** A cast that is refused for something other than its price is helped only by an option that lifts the refusal. */
function canHelp(input: OptionsInput, choice: Choice, quote: Quote): boolean {
  if (choice.irrelevant) return false;
  if (!quote.refusal || quote.draws?.length || choice.unavailable || isChosen(input.chosen[choice.name])) return true;
  if (choice.kind !== "toggle" && choice.kind !== "count") return false;
  const after = input.quoteWith({ [choice.name]: choice.kind === "toggle" ? true : 1 });
  return !isEqual(after.refusal, quote.refusal);
}

export function optionsView(input: OptionsInput, offered: Choice[], quote: Quote) {
  const rows = compact([
    ...offered.filter((choice) => canHelp(input, choice, quote)).flatMap((choice) => rowsFor(input, choice)),
    noCostRow(input),
  ]).map((row) => ({ ...row, id: compact([input.id, row.name, row.item]).join("-") }));
  const [closed, open] = partition(rows, ({ unavailable }) => !!unavailable);
  const [rare, options] = partition(open, (row) => !!row.rare);
  const byReason = groupBy(closed, ({ unavailable = "" }) => localize(unavailable));
  const hasRow = (choices: Partial<Choices>) => options.some(({ name }) => name in choices);
  return {
    options,
    rare,
    unfolded: rare.some(({ chosen }) => chosen),
    unavailable: Object.entries(byReason).map(([why, each]) => ({
      labels: t("cast.unavailable", { options: each.map(({ label }) => label) }),
      why,
    })),
    ways: quote.alternatives?.flatMap(({ label, choices }, index) =>
      hasRow(choices) ? [] : { index, label: localize(label) },
    ),
  };
}
