import { reportError } from "./stand-in.js";

let events = {};
let lastId = 0;

function run(entry, args) {
  if (entry.once) Hooks.off(entry.hook, entry.id);
  const report = (error) => reportError(error, `Hook ${entry.hook}`);
  try {
    const result = entry.fn(...args);
    // Never awaited: a promise is not `false`, so an async listener cannot cancel anything.
    if (result instanceof Promise) result.catch(report);
    return result;
  } catch (error) {
    report(error);
  }
}

export class Hooks {
  static get events() {
    return events;
  }

  static on(hook, fn, { once = false } = {}) {
    events[hook] = [...(events[hook] ?? []), { hook, id: ++lastId, fn, once }];
    return lastId;
  }

  static once(hook, fn) {
    return this.on(hook, fn, { once: true });
  }

  static off(hook, fnOrId) {
    const entry = events[hook]?.find(({ id, fn }) => id === fnOrId || fn === fnOrId);
    if (entry) events[hook] = events[hook].filter((other) => other !== entry);
  }

  static callAll(hook, ...args) {
    for (const entry of events[hook] ?? []) run(entry, args);
    return true;
  }

  static call(hook, ...args) {
    return (events[hook] ?? []).every((entry) => run(entry, args) !== false);
  }

  static onError(location, error, { msg = "", notify = null, ...data } = {}) {
    reportError(error, location);
    if (notify) ui.notifications[notify](msg || error.message);
    Hooks.callAll("error", location, error, data);
  }
}

/** Takes away the listeners registered so far. The function returned puts them back, behind any newer ones. */
export function setListenersAside() {
  const aside = events;
  events = {};
  return () => {
    for (const [hook, entries] of Object.entries(aside)) events[hook] = [...(events[hook] ?? []), ...entries];
  };
}
