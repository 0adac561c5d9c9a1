import { LONGEST_TEXT } from "./option";
import { phrase, refuse, type Phrase, type Refused } from "./phrase";

export type ChoiceValue = number | boolean | string | string[];

/** The name of the choice for a `chosen` custom rule. It has no dots, at which Foundry would split it. */
export const ruleChoice = (rule: string): string => `rule:${rule.replaceAll(".", "\u2024")}`;

/** What the player chose for one cast. The other names are the ruleset's: `boost`, `limits`, `burnout`… */
export interface Choices {
  level: number;
  /** No cost. The card says so. */
  free?: boolean;
  ritual?: boolean;
  [name: string]: ChoiceValue | undefined;
}

interface Described {
  name: string;
  /** A custom rule's name. Any other choice has the string `choice.<name>.label`. */
  label?: string;
  /** It cannot help this spell, so it is not shown. The API still accepts it. */
  irrelevant?: boolean;
  /** Seldom wanted, so it is folded away. */
  rare?: boolean;
  /** Why it cannot be chosen. */
  unavailable?: Phrase;
  /** Harmless enough to be offered again, already chosen, for the same spell. */
  remember?: boolean;
}

/** Describes a control of the cast dialog. The same description decides what the API accepts. */
export type Choice = Described &
  (
    | { kind: "count"; max: number }
    | { kind: "toggle" }
    | { kind: "text" }
    | { kind: "several"; most: number; items: { name: string; unavailable?: Phrase; irrelevant?: boolean }[] }
  );

export const countOf = (choices: Choices, name: string): number => Number(choices[name] ?? 0);

export function listOf(choices: Choices, name: string): string[] {
  const value = choices[name];
  return Array.isArray(value) ? value : [];
}

export const isChosen = (value: ChoiceValue | undefined): value is ChoiceValue =>
  Array.isArray(value) ? value.length > 0 : value !== undefined && value !== false && value !== 0 && value !== "";

function checkChoice(choice: Choice, value: ChoiceValue): Refused | undefined {
  if (choice.kind === "toggle" && choice.irrelevant) return undefined;
  if (choice.unavailable) return { refusal: choice.unavailable };
  const label = choice.label ?? phrase(`choice.${choice.name}.label`);
  const unreadable = refuse("badChoice", { choice: label });
  switch (choice.kind) {
    case "toggle":
      return value === true || (value === 1 && choice.label) ? undefined : unreadable;
    case "text":
      return typeof value === "string" && value.length <= LONGEST_TEXT ? undefined : unreadable;
    case "count":
      if (!(value === true && choice.label) && (typeof value !== "number" || !Number.isInteger(value) || value < 0))
        return unreadable;
      return Number(value) > choice.max ? refuse("tooMuch", { choice: label, most: choice.max }) : undefined;
    case "several": {
      if (!Array.isArray(value)) return unreadable;
      const items = choice.items.filter(({ name }) => value.includes(name));
      if (items.length !== value.length) return unreadable;
      const refusal = items.find(({ unavailable }) => unavailable)?.unavailable;
      if (refusal) return { refusal };
      return items.length > choice.most ? refuse("tooMuch", { choice: label, most: choice.most }) : undefined;
    }
  }
}

/** Whether a boost was asked for, as only the API can, that the spell has no use for. */
export const choosesIrrelevant = (offered: Choice[], choices: Choices): boolean =>
  offered.some((choice) =>
    choice.kind === "several"
      ? choice.items.some(({ name, irrelevant }) => irrelevant && listOf(choices, choice.name).includes(name))
      : choice.kind === "count" && choice.irrelevant && isChosen(choices[choice.name]),
  );

/** Refuses anything chosen that is not on offer. */
export function checkChoices(offered: Choice[], choices: Choices): Refused | undefined {
  for (const [name, value] of Object.entries(choices)) {
    if (name === "level" || name === "free" || !isChosen(value)) continue;
    const choice = offered.find((each) => each.name === name);
    const refused = choice ? checkChoice(choice, value) : refuse("noSuchChoice", { name: name.replace(/^rule:/, "") });
    if (refused) return refused;
  }
  return undefined;
}
