import { MODULE } from "./runtime";

type Method<This, Args extends unknown[], Result> = (this: This, ...args: Args) => Result;

/** Gets the method that it wraps, already bound, before the caller's arguments. It need not call it. */
export type Wrapper<This, Args extends unknown[], Result> = (
  this: This,
  wrapped: (...args: Args) => Result,
  ...args: Args
) => Result;

declare const libWrapper: { register(module: string, target: string, wrapper: unknown, type: "MIXED"): unknown };

/** Not `getProperty`, which stops at a class. */
const resolve = (path: string): unknown =>
  path.split(".").reduce<unknown>((holder, key) => (holder as Record<string, unknown> | undefined)?.[key], globalThis);

/** Whether there is a method at a path from the global scope. */
export const hasMethod = (path: string): boolean => typeof resolve(path) === "function";

/**
 * Wraps the method at a path from the global scope, such as "CONFIG.Actor.documentClass.prototype.rollSave", through
 * libWrapper if that is active. libWrapper takes one wrapper per path from each module. A method that is not there is
 * left alone: an adapter names those that it needs in its `startUpProblems`.
 */
export function wrapMethod<This, Args extends unknown[], Result>(
  path: string,
  wrapper: Wrapper<This, Args, Result>,
): void {
  if (!hasMethod(path)) return;
  if (game.modules.get("lib-wrapper")?.active) {
    libWrapper.register(MODULE, path, wrapper, "MIXED");
    return;
  }
  const dot = path.lastIndexOf(".");
  const name = path.slice(dot + 1);
  const holder = resolve(path.slice(0, dot)) as Record<string, unknown>;
  const own = Object.hasOwn(holder, name) && holder[name];
  holder[name] = function (this: This, ...args: Args) {
    // An inherited method is looked up at each call, so that whatever wraps it on the parent class still runs.
    const method = (own || (Object.getPrototypeOf(holder) as typeof holder)[name]) as Method<This, Args, Result>;
    return wrapper.call(this, method.bind(this), ...args);
  };
}
