import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { MODULE_DIR, ROOT } from "../../../tools/project.js";
import { ROUTE_PREFIX } from "../common/constants.js";
import { readPack } from "./packs.js";

const TABLE_DIR = path.join(ROOT, "test", "table");
const SYSTEMS_DIR = path.join(TABLE_DIR, "systems");

const dependency = (name) => path.join(ROOT, "node_modules", name);

export const systemIds = () =>
  readdirSync(SYSTEMS_DIR).filter((id) => existsSync(path.join(SYSTEMS_DIR, id, "system.json")));

/** A function's source as an expression, even if it was written as a method. */
export function functionSource(fn) {
  const isMethod = /^(async\s+)?(?!(async|function)\b)[\w$]+\s*\(/.test(fn);
  return isMethod ? `Object.values({ ${fn} })[0]` : String(fn);
}

/** A double that lists `releases`, oldest first, runs as the one asked for, or as the newest that Foundry can run. */
function releaseOf({ releases, ...manifest }, wanted, generation) {
  if (!releases) return manifest;
  const all = Object.entries(releases).map(([version, release]) => ({ ...manifest, ...release, version }));
  const runs = ({ compatibility }) => parseInt(compatibility?.minimum ?? 0) <= generation;
  const found = all.findLast((each) => runs(each) && (!wanted || `${each.version}.`.startsWith(`${wanted}.`)));
  if (!found) throw new Error(`No release ${wanted ?? ""} of ${manifest.id} runs on Foundry ${generation}.`);
  return found;
}

/** The files that one table serves, all below the route prefix. */
export class Files {
  #mounts;
  #moduleDir;
  #found = new Map();

  /** @param system the name of a folder in `systems/`, or the absolute path of a system's folder */
  constructor({ system, systemId, systemVersion, generation = 13, moduleDir = MODULE_DIR }) {
    const folder = path.resolve(SYSTEMS_DIR, system);
    if (!existsSync(path.join(folder, "system.json")))
      throw new Error(`There is no system "${system}". The systems are ${systemIds().join(", ")}.`);
    const manifest = JSON.parse(cachedText(path.join(folder, "system.json")));
    this.system = { ...releaseOf(manifest, systemVersion, generation), id: systemId ?? manifest.id };
    this.#moduleDir = moduleDir;
    this.#mounts = [
      ["modules/unslotted/", moduleDir],
      [`systems/${this.system.id}/`, folder],
      ["vendor/fontawesome/", dependency("@fortawesome/fontawesome-free")],
      ["vendor/handlebars/", dependency("handlebars/dist")],
      ["vendor/signika/", dependency("@fontsource/signika")],
      ["", TABLE_DIR],
    ];
  }

  /** The file on disk behind a URL's path, or null. */
  at(pathname) {
    if (!this.#found.has(pathname)) this.#found.set(pathname, this.#find(pathname));
    return this.#found.get(pathname);
  }

  #find(pathname) {
    const [mount, folder] = this.#mounts.find(([name]) => pathname.startsWith(ROUTE_PREFIX + name)) ?? [];
    if (!folder) return null;
    const file = path.join(folder, decodeURIComponent(pathname.slice(ROUTE_PREFIX.length + mount.length)));
    return file.startsWith(path.join(folder, path.sep)) && path.extname(file) && existsSync(file) ? file : null;
  }

  #json(route) {
    const file = this.at(ROUTE_PREFIX + route);
    return file && JSON.parse(cachedText(file));
  }

  /**
   * What a client needs to load a world's packages. A module is an id, or a manifest whose optional `script` is a
   * function to run in each client in place of an ES module. An `esmodules` path that starts with "/" is below
   * `test/table`.
   */
  packages(modules) {
    const manifestOf = (module) => {
      if (typeof module !== "string")
        return {
          title: module.id,
          version: "1.0.0",
          ...module,
          script: module.script && functionSource(module.script),
        };
      const manifest = this.#json(`modules/${module}/module.json`);
      if (!manifest) throw new Error(`The module "${module}" has no module.json.`);
      return manifest;
    };
    const folder = `systems/${this.system.id}`;
    return {
      system: this.system,
      template: this.#json(`${folder}/template.json`),
      driver: this.at(`${ROUTE_PREFIX}${folder}/driver.js`) && `${folder}/driver.js`,
      modules: modules.map(manifestOf),
    };
  }

  /** The modules' compendiums that this system can use, each with its documents: as built, or given in the manifest. */
  packs({ modules }) {
    const usable = ({ system }) => !system || system === this.system.id;
    return modules.flatMap(({ id, active = true, packs = [] }) =>
      (active ? packs : []).filter(usable).flatMap((pack) => {
        const folder = id === "unslotted" && path.join(this.#moduleDir, pack.path);
        const documents = pack.documents ?? (folder && existsSync(folder) && readPack(folder));
        return documents
          ? { ...pack, id: `${id}.${pack.name}`, packageName: id, packageType: "module", documents }
          : [];
      }),
    );
  }
}

const texts = new Map();

/** A file's text, read once in a process. */
export function cachedText(file) {
  if (!texts.has(file)) texts.set(file, readFileSync(file, "utf8"));
  return texts.get(file);
}
