/**
 * Whether a spell's roll is damage, on a system that has one roll for any purpose. A d100 is a table, a cure heals,
 * and a roll that the duration repeats is the duration.
 */
export const isDamageRoll = (formula: string, name: string, duration = ""): boolean =>
  !/d(100|%)/.test(formula) && !/\b(cure|heal)/i.test(name) && !duration.includes(formula);
