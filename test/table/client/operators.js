import { isPlain } from "../common/objects.js";
import { deprecated, isV14 } from "./stand-in.js";

export class ForcedDeletion {}

export class ForcedReplacement {
  constructor(value) {
    this.value = value;
  }

  static create(value) {
    return new ForcedReplacement(value);
  }

  static get(replacement) {
    return replacement.value;
  }
}

const mapEntries = (object, convert) => Object.fromEntries(Object.entries(object).map(convert));

/** Spells v14's operators as v13's "-=key" and "==key", the one form that the stand-in stores and sends. */
export function withSpecialKeys(changes) {
  if (!isPlain(changes)) return changes;
  return mapEntries(changes, ([key, value]) => {
    if (value instanceof ForcedDeletion) return [`-=${key}`, null];
    if (value instanceof ForcedReplacement) return [`==${key}`, value.value];
    if (key.startsWith("-=") && value !== null) throw new Error(`The deletion key "${key}" must have the value null`);
    if (isV14() && /^(-=|==)/.test(key)) deprecated(`The key "${key.slice(0, 2)}…"`, "_del or _replace");
    return [key, withSpecialKeys(value)];
  });
}

/** Changes as this generation's update hooks get them. */
export function asReceived(changes) {
  if (!isV14() || !isPlain(changes)) return changes;
  return mapEntries(changes, ([key, value]) => {
    if (key.startsWith("-=")) return [key.slice(2), new ForcedDeletion()];
    if (key.startsWith("==")) return [key.slice(2), new ForcedReplacement(value)];
    return [key, asReceived(value)];
  });
}
