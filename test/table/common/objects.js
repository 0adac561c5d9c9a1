/** Object helpers with the behaviour of their namesakes in `foundry.utils`. */

export function isPlain(value) {
  if (value === null || typeof value !== "object") return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

/** Instances of classes other than Array and Date are kept by reference. */
export function deepClone(value) {
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map(deepClone);
  if (!isPlain(value)) return value instanceof Date ? new Date(value) : value;
  // Most of a test's time is spent here, and a spread is much quicker than adding keys one by one.
  const copy = { ...value };
  for (const key in copy) {
    const inner = copy[key];
    if (inner !== null && typeof inner === "object") copy[key] = deepClone(inner);
  }
  return copy;
}

export const duplicate = (value) => JSON.parse(JSON.stringify(value));

export function getProperty(object, path) {
  if (!path || !object) return undefined;
  if (path in object) return object[path];
  return path.split(".").reduce((at, key) => (at && typeof at === "object" ? at[key] : undefined), object);
}

export function hasProperty(object, path) {
  if (!path || !object) return false;
  if (path in object) return true;
  const keys = path.split(".");
  const last = keys.pop();
  const holder = keys.length ? getProperty(object, keys.join(".")) : object;
  return holder !== null && typeof holder === "object" && last in holder;
}

const UNSAFE_KEYS = new Set(["__proto__", "constructor", "prototype"]);

export function setProperty(object, path, value) {
  if (!path) return false;
  const keys = path.split(".");
  if (keys.some((key) => UNSAFE_KEYS.has(key))) return false;
  const last = keys.pop();
  const holder = keys.reduce((at, key) => (at[key] === undefined ? (at[key] = {}) : at[key]), object);
  if (last in holder && holder[last] === value) return false;
  holder[last] = value;
  return true;
}

export function deleteProperty(object, path) {
  if (!hasProperty(object, path)) return false;
  const keys = path.split(".");
  const last = keys.pop();
  return delete (keys.length ? getProperty(object, keys.join(".")) : object)[last];
}

export function expandObject(value) {
  if (Array.isArray(value)) return value.map(expandObject);
  if (!isPlain(value)) return value;
  const expanded = {};
  for (const path of Object.keys(value)) {
    if (path.includes(".")) setProperty(expanded, path, expandObject(value[path]));
    else if (!UNSAFE_KEYS.has(path)) expanded[path] = expandObject(value[path]);
  }
  return expanded;
}

export function flattenObject(object) {
  const flat = {};
  for (const [key, value] of Object.entries(object)) {
    if (!isPlain(value) || isEmpty(value)) flat[key] = value;
    else for (const [path, leaf] of Object.entries(flattenObject(value))) flat[`${key}.${path}`] = leaf;
  }
  return flat;
}

export function isEmpty(value) {
  if (value === undefined || value === null) return true;
  if (Array.isArray(value)) return value.length === 0;
  if (value instanceof Set || value instanceof Map) return value.size === 0;
  return isPlain(value) && Object.keys(value).length === 0;
}

export function objectsEqual(a, b) {
  if (a === b) return true;
  if (!(Array.isArray(a) && Array.isArray(b)) && !(isPlain(a) && isPlain(b))) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => objectsEqual(a[key], b[key]));
}

/** What `other` would change. With `deletionKeys`, "-=key" stays if there is a key to delete. */
export function diffObject(original, other, options = {}) {
  const diff = {};
  for (const [key, value] of Object.entries(other)) {
    if (options.deletionKeys && value === undefined) continue;
    if (options.deletionKeys && key.startsWith("-=")) {
      if (key.slice(2) in original) diff[key] = value;
    } else if (!(key in original)) {
      if (!options.inner) diff[key] = value;
    } else if (isPlain(value) && isPlain(original[key])) {
      const inner = diffObject(original[key], value, options);
      if (!isEmpty(inner)) diff[key] = inner;
    } else if (!objectsEqual(original[key], value)) diff[key] = value;
  }
  return diff;
}

const hasDottedKey = (object) => Object.keys(object).some((key) => key.includes("."));

export function mergeObject(original, other = {}, options = {}) {
  const { insertKeys = true, inplace = true } = options;
  if (!(original instanceof Object) || !(other instanceof Object))
    throw new Error("One of original or other are not Objects!");
  const target = inplace ? original : deepClone(original);
  if (hasDottedKey(target)) {
    const expanded = expandObject(target);
    for (const key of Object.keys(target)) delete target[key];
    Object.assign(target, expanded);
  }
  return mergeLevel(target, hasDottedKey(other) ? expandObject(other) : other, insertKeys, options);
}

function mergeLevel(target, other, mayInsert, options) {
  const { insertValues = true, overwrite = true, recursive = true, performDeletions = false } = options;
  const copy = (value) => (isPlain(value) ? mergeLevel({}, value, true, { performDeletions }) : value);
  for (const [key, value] of Object.entries(other)) {
    if (key === "__proto__") continue;
    if (performDeletions && key.startsWith("-=")) delete target[key.slice(2)];
    else if (performDeletions && key.startsWith("==")) target[key.slice(2)] = copy(value);
    else if (!Object.hasOwn(target, key)) {
      if (mayInsert) target[key] = copy(value);
    } else if (recursive && isPlain(value) && isPlain(target[key]))
      mergeLevel(target[key], value, insertValues, options);
    else if (overwrite) target[key] = copy(value);
  }
  return target;
}
