export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

export const capitalize = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);

/** A document id that is the same in every world. */
export const staticId = (name) => name.padEnd(16, "0").slice(0, 16);

let major;

/** Whether this is dnd5e 6. The answer is fixed at `init`, so a test can relabel the system afterwards. */
export const isV6 = () => (major ??= parseInt(game.system.version)) >= 6;

/** dnd5e only logs these. Here they fail the test, since each names something that a later release removes. */
export function deprecated(old, instead) {
  Hooks.onError("dnd5e", new Error(`${old} is deprecated since dnd5e 6.0. Use ${instead}.`));
}

export const isModern = () => game.settings.get("dnd5e", "rulesVersion") === "modern";

/** The value of a formula field, or 0 when it is blank or holds dice. */
export function formulaValue(formula, rollData = {}) {
  if (!formula) return 0;
  if (Number.isFinite(Number(formula))) return Number(formula);
  const roll = new Roll(formula, rollData);
  return roll.isDeterministic ? roll.evaluateSync().total : 0;
}

/** Fills in what `target` lacks, as a schema's initial values would. */
export function fillDefaults(target, defaults) {
  for (const [key, value] of Object.entries(defaults)) {
    if (target[key] === undefined) target[key] = foundry.utils.deepClone(value);
    else if (foundry.utils.getType(value) === "Object" && target[key]) fillDefaults(target[key], value);
  }
  return target;
}

export const templatePath = (name) => `systems/dnd5e/templates/${name}.hbs`;
