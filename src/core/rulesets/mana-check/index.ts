import { compact, fact, percent, phrase, signed } from "../../model/phrase";
import type { CheckGroupView, Ruleset, Summary } from "../../model/ruleset";
import { range } from "../../model/tables";
import { choices, quote } from "./cast";
import { chanceOf, checkedLevels, checkFor, gateNote, highestOfAll, isClosed, levelGate, spellOf } from "./check";
import { checkOptions, type CheckOptions } from "./options";
import { actions, recoveriesLeft } from "./reopen";
import { apply, changeFields, stateFields, type CheckChange, type CheckContext, type CheckState } from "./state";

function gateViews(ctx: CheckContext): CheckGroupView[] {
  const { options, state } = ctx;
  const gates = new Map(
    checkedLevels(ctx)
      .map((level) => levelGate(ctx, level))
      .map((gate) => [gate.id, gate]),
  );
  const closedSpells = options.style === "straight" ? state.closed.filter((gate) => spellOf(gate) !== undefined) : [];
  return [
    ...[...gates.values(), ...closedSpells].map((gate) => ({
      label: gateNote(ctx, gate),
      open: !isClosed(ctx, gate),
      detail: isClosed(ctx, gate)
        ? undefined
        : phrase("brief.chance", { percent: percent(chanceOf(checkFor(ctx, gate))) }),
    })),
    ...range(options.dailyFrom, highestOfAll(ctx)).map((level) => ({
      label: phrase("gate.levelSpells", { level }),
      open: !state.usedToday.includes(level),
      detail: phrase("unchecked.daily.tag"),
    })),
  ];
}

function summary(ctx: CheckContext): Summary {
  const { options, state } = ctx;
  const isOpen = (level: number) =>
    level < options.dailyFrom ? !isClosed(ctx, levelGate(ctx, level)) : !state.usedToday.includes(level);
  return {
    checkGroups: gateViews(ctx),
    open: range(1, highestOfAll(ctx)).filter((level) => isOpen(level) || state.unchecked.includes(level)),
    facts: compact([
      options.style === "die" && options.tide !== 0 && fact("tide", signed(options.tide)),
      state.unchecked.length > 0 && fact("unchecked", state.unchecked.toSorted((a, b) => a - b).join(", ")),
      recoveriesLeft(ctx) > 0 && fact("recoveries", recoveriesLeft(ctx)),
    ]),
  };
}

/** Scroll for Initiative's mana checks, with the variants that its readers proposed. Written for fifth edition. */
export const manaCheck: Ruleset<CheckOptions, CheckState, CheckChange> = {
  id: "mana-check",
  options: checkOptions,
  stateFields,
  changeFields,

  covers: ({ calling, progression }, edition, { halfCasters }) =>
    halfCasters || (progression === "full" && (edition === "5e" || calling !== "other")),
  pays: (_scene, spell, level) => spell.source !== "scroll" && level > 0,

  apply,
  choices,
  quote,
  actions,
  summary,
  describe: ({ passed, close, reopen, grant }) =>
    compact([
      passed && phrase("history.passed"),
      close && phrase("history.closed"),
      reopen && !close && phrase("history.reopened"),
      grant && phrase("history.granted"),
    ]),
};
