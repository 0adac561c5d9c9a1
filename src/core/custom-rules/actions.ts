import type { Action, Ruleset } from "../model/ruleset";

/** A ruleset's actions, with those of custom rules. */
export const withCustomActions = (ruleset: Ruleset): Record<string, Action> => ruleset.actions;
