import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** The installable module: what goes in the zip, and all that the stand-in table loads. */
export const MODULE_DIR = path.join(ROOT, "dist", "module");

export const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));

/** Every file below a folder, as sorted relative paths with forward slashes. */
export function filesIn(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.relative(folder, path.join(entry.parentPath, entry.name)).replaceAll(path.sep, "/"))
    .sort();
}

/** Whether the module at this URL is the script that Node was started with. */
export const isMain = (url) => process.argv[1] === fileURLToPath(url);

/** Ends a command with a message for its user, and no stack trace. */
export function fail(message, status = 1) {
  console.error(message);
  process.exit(status);
}
