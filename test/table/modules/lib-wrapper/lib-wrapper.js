/** A double of libWrapper's `register`, written from its README. `standIn.wrapped` lists the targets. */
const TYPES = ["WRAPPER", "MIXED", "OVERRIDE", "LISTENER"];

standIn.wrapped = [];

function register(packageId, target, fn, type = "MIXED") {
  if (!game.modules?.get(packageId)?.active && game.system?.id !== packageId)
    throw new Error(`libWrapper: "${packageId}" is not an active package, or it registered before init`);
  if (!TYPES.includes(type)) throw new Error(`libWrapper: the type must be one of ${TYPES.join(", ")}`);
  if (standIn.wrapped.some((other) => other.packageId === packageId && other.target === target))
    throw new Error(`libWrapper: a wrapper for "${target}" has already been registered by ${packageId}`);

  const path = target.replace(/\[["']([^"']+)["']\]/g, ".$1").split(".");
  const name = path.pop();
  const holder = path.reduce((at, key) => at?.[key], globalThis);
  if (typeof holder?.[name] !== "function") throw new Error(`libWrapper: could not find the target "${target}"`);

  // An inherited method is looked up at each call, so that a later wrapper on the parent class still runs.
  const own = Object.hasOwn(holder, name) && holder[name];
  holder[name] = function (...args) {
    const next = (own || Object.getPrototypeOf(holder)[name]).bind(this);
    if (type === "OVERRIDE") return fn.apply(this, args);
    if (type !== "LISTENER") return fn.call(this, next, ...args);
    fn.apply(this, args);
    return next(...args);
  };
  return standIn.wrapped.push({ packageId, target, type });
}

globalThis.libWrapper = { register, is_fallback: false, ...Object.fromEntries(TYPES.map((type) => [type, type])) };
Hooks.once("init", () => Hooks.callAll("libWrapper.Ready", globalThis.libWrapper));
