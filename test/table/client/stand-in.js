/** What a test scripts in one client, and what it can read back. It is the global `standIn`, and no part of Foundry. */
export const standIn = {
  generation: 13,

  /** Faces that the next dice will show, and answers that the next dialogs will get. */
  faces: [],
  answers: [],

  /** What was shown to the user. `opened` holds the applications that a client with no DOM was asked to render. */
  notifications: [],
  dialogs: [],
  opened: [],
  savedFiles: [],
  clipboard: "",

  /** Errors, missing strings and deprecated forms. Any that are left when a test ends fail it. */
  problems: [],

  /** Renders, fetches and imports under way. The table is quiet when there are none. */
  pending: 0,

  /** The server puts this around the module's imports, which end some time after their request, or make none. */
  importing: (promise) => tracked(() => promise),

  // Set at start-up.
  driver: null,
  schema: null,
  store: null,
  socket: null,
  evaluate: null,
  link: null,
  randomId: null,
};

export const isV14 = () => standIn.generation >= 14;

export const hasDom = () => typeof document !== "undefined";

export function reportProblem(kind, message) {
  if (standIn.problems.some((known) => known.message === message)) return;
  standIn.problems.push({ kind, message });
  // On the demo page there is no test to fail.
  if (standIn.link) console.error(message);
}

export const reportError = (error, where) => reportProblem("error", `${where}: ${error?.stack ?? error}`);

/** A system may silence a warning for itself. Unlike in Foundry, a module cannot hide behind that. */
export function deprecated(form, replacement) {
  const callers = new Error().stack.split("\n").filter((frame) => /[/\\](modules?|systems)[/\\]/.test(frame));
  const isSilenced = CONFIG.compatibility.excludePatterns.some((pattern) => pattern.test(form));
  if (isSilenced && /[/\\]systems[/\\]/.test(callers[0])) return;
  reportProblem("deprecation", [`${form} is deprecated; use ${replacement}`, ...callers.slice(0, 3)].join("\n"));
}

/** Counts some work as under way until it ends. */
export async function tracked(work) {
  standIn.pending++;
  try {
    return await work();
  } finally {
    standIn.pending--;
  }
}

/** Names that promises, JSON and test reporters look for on any object. */
const PROBED = new Set(["then", "toJSON", "$$typeof", "asymmetricMatch", "nodeType", "tagName", "_isMockFunction"]);

/**
 * Makes reading an unknown name an error, so that an invented API fails a test. `absent` lists the names that honest
 * code may probe for. `in` answers for any name.
 */
export function strict(name, object, absent = []) {
  return new Proxy(object, {
    get(target, key) {
      if (key in target || typeof key === "symbol" || PROBED.has(key) || absent.includes(key)) return target[key];
      const error = new Error(`${name}.${key} is not part of the stand-in table. If Foundry has it, add it there.`);
      reportError(error, "Unknown API");
      throw error;
    },
  });
}
