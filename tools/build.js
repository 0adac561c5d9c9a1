import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { buildPacks } from "./build-packs.js";
import { filesIn, isMain, MODULE_DIR, ROOT } from "./project.js";

const COPIED = ["module.json", "LICENSE", "README.md", "CHANGELOG.md", "lang", "templates", "icons"];
const INPUTS = [...COPIED, "src", "styles", "packs", "presets", "docs", "tools", "vite.config.ts", "package-lock.json"];
const STAMP = path.join(ROOT, "dist", "inputs.sha256");

const source = (...parts) => path.join(ROOT, ...parts);

function filesAt(name) {
  if (!existsSync(source(name))) return [];
  return statSync(source(name)).isFile() ? [name] : filesIn(source(name)).map((file) => `${name}/${file}`);
}

function hashInputs() {
  const hash = createHash("sha256");
  for (const file of INPUTS.flatMap(filesAt).filter((file) => !file.endsWith(".test.js")))
    hash.update(file).update(readFileSync(source(file)));
  return hash.digest("hex");
}

function emit(file, text) {
  const target = path.join(MODULE_DIR, file);
  mkdirSync(path.dirname(target), { recursive: true });
  writeFileSync(target, text);
}

/** Builds dist/module, unless it was already built from these very sources. */
export async function build() {
  const inputs = hashInputs();
  if (existsSync(STAMP) && existsSync(MODULE_DIR) && readFileSync(STAMP, "utf8") === inputs) return;

  const vite = await import("vite");
  mkdirSync(path.dirname(STAMP), { recursive: true });
  writeFileSync(STAMP, "unfinished");
  await vite.build({ root: ROOT, logLevel: "warn" });
  for (const file of COPIED.flatMap(filesAt)) cpSync(source(file), path.join(MODULE_DIR, file));
  const styles = filesAt("styles").map((file) => readFileSync(source(file), "utf8"));
  emit("styles/unslotted.css", styles.join("\n"));
  await buildPacks(MODULE_DIR);
  writeFileSync(STAMP, inputs);
}

if (isMain(import.meta.url)) await build();
