import { createHash, randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import vm from "node:vm";
import { ROOT } from "../../../tools/project.js";
import { cachedText } from "../server/files.js";

const CACHE_DIR = path.join(ROOT, "node_modules", ".cache", "stand-in");

/** What Vite's module transform calls `import` and `export`. */
const LINKAGE = ["import", "dynamic_import", "exportName", "exportAll", "import_meta"].map(
  (name) => `__vite_ssr_${name}__`,
);

/** Bound once, because looking a name up through `with` is many times slower. */
const BUILT_INS = ["Array", "Boolean", "Date", "JSON", "Map", "Math", "Number", "Object", "Promise", "Set", "String"];

/** Turns a function's source into one that makes that function, with its free names looked up in a scope first. */
function inScope(source, filename) {
  const maker = `function (${BUILT_INS}, undefined) { "use strict"; return (${source}\n) }`;
  return vm.runInThisContext(`(function (scope) { with (scope) return (${maker})(${BUILT_INS}) })`, { filename });
}

/** An ES module as the body of an async function. Kept on disk, since loading Vite takes longer than most runs. */
async function transform(source, file) {
  const cached = path.join(CACHE_DIR, createHash("sha1").update(source).digest("hex"));
  if (existsSync(cached)) return readFileSync(cached, "utf8");
  const { moduleRunnerTransform } = await import("vite");
  const { code } = await moduleRunnerTransform(source, null, file, source);
  mkdirSync(CACHE_DIR, { recursive: true });
  // Other threads may be reading it, so it appears whole or not at all.
  const draft = `${cached}.${randomUUID()}`;
  writeFileSync(draft, code);
  renameSync(draft, cached);
  return code;
}

const compiled = new Map();

function compile(file) {
  if (!compiled.has(file)) {
    const toFactory = (code) => inScope(`async function (${LINKAGE}) {${code}\n}`, file);
    compiled.set(file, transform(cachedText(file), file).then(toFactory));
  }
  return compiled.get(file);
}

/**
 * One client's globals and module instances, inside this Node process. Code is compiled once and run again for each
 * realm, which makes a fresh client cost milliseconds, and objects pass between a test and a client as they are.
 */
export class Realm {
  #scope = Object.create(null);
  #modules = new Map();
  #locate;

  /** Imports under way. */
  loading = 0;

  /** @param locate gives the file for a URL, or null */
  constructor(locate, globals) {
    this.#locate = locate;
    this.globals = new Proxy(this.#scope, {
      get: (scope, name) => (name in scope ? scope[name] : globalThis[name]),
      has: (scope, name) => name in scope || name in globalThis,
    });
    Object.assign(this.#scope, globals, { globalThis: this.globals, window: this.globals });
  }

  /** The function with this source text, seeing the realm's globals. */
  evaluate(source) {
    return inScope(source, "run")(this.#scope);
  }

  async import(url) {
    this.loading++;
    try {
      return await this.#load(url, []);
    } finally {
      this.loading--;
    }
  }

  #load(url, importers) {
    const known = this.#modules.get(url);
    // In a cycle, the importer goes on with exports that are not all there yet.
    if (known) return importers.includes(url) ? known.exports : known.done;
    const exports = Object.create(null);
    const done = this.#run(url, exports, [...importers, url]);
    this.#modules.set(url, { exports, done });
    return done;
  }

  async #run(url, exports, importers) {
    const file = this.#locate(url);
    if (!file) throw new Error(`Failed to fetch the module ${url}`);
    const resolve = (specifier) => {
      if (!/^\.{0,2}\//.test(specifier))
        throw new Error(`${url} imports "${specifier}", which a browser cannot resolve`);
      return new URL(specifier, url).href;
    };
    const exportName = (name, get) =>
      Object.defineProperty(exports, name, { get, enumerable: true, configurable: true });
    const exportAll = (other) => {
      for (const name of Object.keys(other))
        if (name !== "default" && !(name in exports)) exportName(name, () => other[name]);
    };
    const body = (await compile(file))(this.#scope);
    await body(
      (specifier) => this.#load(resolve(specifier), importers),
      (specifier) => this.import(resolve(specifier)),
      exportName,
      exportAll,
      { url },
    );
    return exports;
  }
}
