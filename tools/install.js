/** Installs the dependencies if any is missing or out of date. It runs before them, so it imports none. */
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { readJson, ROOT } from "./project.js";

function isInstalled([name, version]) {
  const manifest = path.join(ROOT, "node_modules", name, "package.json");
  // An alias, such as "npm:typescript@7.1.2", ends with the version too.
  return existsSync(manifest) && readJson(manifest).version === version.split("@").at(-1);
}

const { dependencies, devDependencies } = readJson(path.join(ROOT, "package.json"));

if (!Object.entries({ ...dependencies, ...devDependencies }).every(isInstalled)) {
  console.warn("Installing dependencies…");
  // Standard output is kept clear for the command that follows.
  execSync("npm ci --include=dev --ignore-scripts --no-audit --no-fund", { cwd: ROOT, stdio: ["ignore", 2, 2] });
}
