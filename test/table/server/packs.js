/** Reads a built compendium. Run as a script, it unpacks the LevelDB folder given into the JSON file given. */
import { execFileSync } from "node:child_process";
import { createHash, randomUUID } from "node:crypto";
import { cpSync, existsSync, mkdirSync, mkdtempDisposableSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { filesIn, readJson, ROOT } from "../../../tools/project.js";

const CACHE_DIR = path.join(ROOT, "node_modules", ".cache", "stand-in");

const packs = new Map();

/** The documents in a pack's folder. LevelDB is asynchronous and a world opens at once, so a child process reads it. */
export function readPack(folder) {
  if (!packs.has(folder)) {
    const hash = createHash("sha1");
    for (const file of filesIn(folder)) hash.update(readFileSync(path.join(folder, file)));
    const cached = path.join(CACHE_DIR, `pack-${hash.digest("hex")}.json`);
    if (!existsSync(cached)) execFileSync(process.execPath, [fileURLToPath(import.meta.url), folder, cached]);
    packs.set(folder, readJson(cached));
  }
  return packs.get(folder);
}

async function unpack(folder, target) {
  const { extractPack } = await import("@foundryvtt/foundryvtt-cli");
  const scratch = mkdtempDisposableSync(path.join(tmpdir(), "pack-"));
  try {
    // Opening a LevelDB locks it and rewrites its files.
    const [copy, unpacked] = ["copy", "unpacked"].map((name) => path.join(scratch.path, name));
    cpSync(folder, copy, { recursive: true });
    await extractPack(copy, unpacked);
    const documents = filesIn(unpacked).map((file) => readJson(path.join(unpacked, file)));
    mkdirSync(CACHE_DIR, { recursive: true });
    const draft = `${target}.${randomUUID()}`;
    writeFileSync(draft, JSON.stringify(documents));
    renameSync(draft, target);
  } finally {
    scratch.remove();
  }
}

if (import.meta.main) await unpack(...process.argv.slice(2));
