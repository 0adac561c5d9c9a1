import { fact, note, percent, present, signed } from "../../model/phrase";
import type { GateView, Ruleset, Summary } from "../../model/ruleset";
import { range } from "../../model/tables";
import { choices, quote } from "./cast";
import { chanceOf, checkedLevels, checkFor, gateNote, highestOfAll, isClosed, levelGate, spellOf } from "./check";
import { checkOptions, type CheckOptions } from "./options";
import { actions, recoveriesLeft } from "./reopen";
import { apply, changeFields, stateFields, type CheckChange, type CheckScene, type CheckState } from "./state";

function gateViews(scene: CheckScene): GateView[] {
  const { options, state } = scene;
  const gates = new Map(
    checkedLevels(scene)
      .map((level) => levelGate(scene, level))
      .map((gate) => [gate.id, gate]),
  );
  const closedSpells = options.style === "straight" ? state.closed.filter((gate) => spellOf(gate) !== undefined) : [];
  return [
    ...[...gates.values(), ...closedSpells].map((gate) => ({
      label: gateNote(scene, gate),
      open: !isClosed(scene, gate),
      detail: isClosed(scene, gate)
        ? undefined
        : note("brief.chance", { percent: percent(chanceOf(checkFor(scene, gate))) }),
    })),
    ...range(options.dailyFrom, highestOfAll(scene)).map((level) => ({
      label: note("gate.levelSpells", { level }),
      open: !state.usedToday.includes(level),
      detail: note("unchecked.daily.tag"),
    })),
  ];
}

function summary(scene: CheckScene): Summary {
  const { options, state } = scene;
  const isOpen = (level: number) =>
    level < options.dailyFrom ? !isClosed(scene, levelGate(scene, level)) : !state.usedToday.includes(level);
  return {
    gates: gateViews(scene),
    open: range(1, highestOfAll(scene)).filter((level) => isOpen(level) || state.unchecked.includes(level)),
    facts: present([
      options.style === "die" && options.tide !== 0 && fact("tide", signed(options.tide)),
      state.unchecked.length > 0 && fact("unchecked", state.unchecked.toSorted((a, b) => a - b).join(", ")),
      recoveriesLeft(scene) > 0 && fact("recoveries", recoveriesLeft(scene)),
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
    present([
      passed && note("history.passed"),
      close && note("history.closed"),
      reopen && !close && note("history.reopened"),
      grant && note("history.granted"),
    ]),
};
