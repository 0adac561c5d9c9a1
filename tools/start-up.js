import { readFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { parseAst } from "vite";
import { filesIn, readJson } from "./project.js";

/** Gzipped bytes of script that a build loads before `init`: its entries and all that they import statically. */
export function startUpBytes(moduleDir) {
  const files = new Set(
    readJson(path.join(moduleDir, "module.json")).esmodules.map((file) => path.join(moduleDir, file)),
  );
  let bytes = 0;
  for (const file of files) {
    const code = readFileSync(file, "utf8");
    bytes += gzipSync(code).length;
    for (const { source } of parseAst(code).body) if (source) files.add(path.join(path.dirname(file), source.value));
  }
  return bytes;
}

/** Gzipped bytes of the one script that the first sheet or cast fetches. */
export function playBytes(moduleDir) {
  const file = filesIn(moduleDir).find((name) => /^chunks\/play-.*\.js$/.test(name));
  return gzipSync(readFileSync(path.join(moduleDir, file))).length;
}
