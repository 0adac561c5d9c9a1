import { highestOfAll } from "../../model/caster";
import { dailyId, levelPhrase, spellIn } from "../../model/closing";
import { hasSlots } from "../../model/creature";
import { compact, fact, phrase, signed, type Phrase } from "../../model/phrase";
import type { CheckGroupView, Ruleset, Summary } from "../../model/ruleset";
import { range } from "../../model/tables";
import { choices, quote } from "./cast";
import { bandOf, chanceOf, checkedLevels, checkFor, groupPhrase, isClosed, levelGroup, levelsBehind } from "./check";
import { checkOptions, type CheckOptions } from "./options";
import { actions, recoveriesLeft } from "./reopen";
import {
  apply,
  changeFields,
  stateFields,
  type CheckChange,
  type CheckContext,
  type CheckGroup,
  type CheckState,
} from "./state";

function groupViews(ctx: CheckContext): CheckGroupView[] {
  const { options, state } = ctx;
  const groups = new Map(
    checkedLevels(ctx)
      .map((level) => levelGroup(ctx, level))
      .map((group) => [group.id, group]),
  );
  const closedSpells =
    options.style === "straight" ? state.closed.filter((group) => spellIn(group.id) !== undefined) : [];
  return [
    ...[...groups.values(), ...closedSpells].map((group) => ({
      id: group.id,
      label: groupPhrase(ctx, group),
      open: !isClosed(ctx, group),
      levels: spellIn(group.id) === undefined ? levelsBehind(ctx, group) : undefined,
      chance: isClosed(ctx, group) ? undefined : chanceOf(checkFor(ctx, group)),
    })),
    ...range(options.dailyFrom, highestOfAll(ctx)).map((level) => ({
      id: dailyId(level),
      label: levelPhrase(level),
      levels: [level],
      open: !state.usedToday.includes(level),
      detail: state.usedToday.includes(level) ? undefined : phrase("unchecked.daily.tag"),
    })),
  ];
}

function summary(ctx: CheckContext): Summary {
  const { options, state } = ctx;
  const isOpen = (level: number) =>
    level < options.dailyFrom ? !isClosed(ctx, levelGroup(ctx, level)) : !state.usedToday.includes(level);
  return {
    checkGroups: groupViews(ctx),
    open: range(1, highestOfAll(ctx)).filter((level) => isOpen(level) || state.unchecked.includes(level)),
    uses: { opposedSchools: options.style === "die", tide: options.style === "die" },
    facts: compact([
      options.style === "die" && options.tide !== 0 && fact("tide", signed(options.tide)),
      state.unchecked.length > 0 &&
        fact("unchecked", phrase("fact.list", { items: state.unchecked.toSorted((a, b) => a - b) })),
      recoveriesLeft(ctx) > 0 && fact("recoveries", recoveriesLeft(ctx)),
    ]),
  };
}

function closedLine(group: CheckGroup): Phrase {
  const { id, level } = group;
  const band = bandOf(group);
  return band
    ? phrase(`history.closedBand.${band}`)
    : phrase(spellIn(id) ? "history.closedSpell" : "history.closedLevel", { level });
}

/** Scroll for Initiative's mana checks, with the variants that its readers proposed. Written for fifth edition. */
export const manaCheck: Ruleset<CheckOptions, CheckState, CheckChange> = {
  id: "mana-check",
  options: checkOptions,
  stateFields,
  changeFields,

  covers: (casting, edition, { halfCasters }) =>
    halfCasters || (casting.progression === "full" && hasSlots(casting, edition)),
  pays: (_ctx, spell, level) => spell.source !== "scroll" && level > 0,

  apply,
  choices,
  quote,
  actions,
  summary,
  describe: ({ passed, close, reopen, grant }) =>
    compact([
      passed && phrase("history.passed"),
      close && closedLine(close),
      reopen && !close && phrase("history.reopened"),
      grant && phrase("history.granted"),
    ]),
};
