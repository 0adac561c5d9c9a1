/** Installs the build in a Foundry data folder, as a copy: Foundry writes to a module's packs while it runs. */
import { cpSync, existsSync, lstatSync, readdirSync, rmSync } from "node:fs";
import path from "node:path";
import { build } from "./build.js";
import { fail, MODULE_DIR, readJson } from "./project.js";

const [given] = process.argv.slice(2);
if (!given) fail("Usage: npm run link -- <Foundry data folder>");

// npm runs a script from the project's root, and INIT_CWD is where the user typed the path.
const folder = path.resolve(process.env.INIT_CWD ?? ".", given);
const isDataFolder = (candidate) =>
  (path.basename(candidate) === "Data" && existsSync(candidate)) || existsSync(path.join(candidate, "modules"));
const data = [path.join(folder, "Data"), folder].find(isDataFolder);
if (!data) fail(`${folder} is not a Foundry data folder: it has no "Data" or "modules" folder.`);

await build();
const { id } = readJson(path.join(MODULE_DIR, "module.json"));
const target = path.join(data, "modules", id);

const isOurs = () => existsSync(path.join(target, "unslotted.js")) && !existsSync(path.join(target, ".git"));
if (existsSync(target) && !lstatSync(target).isSymbolicLink() && readdirSync(target).length && !isOurs())
  fail(`${target} holds something other than a build of this module. Move it away first.`);

rmSync(target, { recursive: true, force: true });
cpSync(MODULE_DIR, target, { recursive: true });
console.log(`Installed in ${target}. Restart Foundry, then enable the module in your world.`);
