import { cpSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { extractPack } from "@foundryvtt/foundryvtt-cli";
import { MODULE_DIR, readJson } from "../../tools/project.js";

export const manifest = readJson(path.join(MODULE_DIR, "module.json"));

/** The documents of a built pack. It is read from a copy, since opening a database writes to it. */
export async function entriesOf(name) {
  const folder = mkdtempSync(path.join(tmpdir(), "unslotted-pack-"));
  const [copy, extracted] = [path.join(folder, "pack"), path.join(folder, "entries")];
  try {
    cpSync(path.join(MODULE_DIR, manifest.packs.find((pack) => pack.name === name).path), copy, { recursive: true });
    await extractPack(copy, extracted);
    return readdirSync(extracted).map((file) => readJson(path.join(extracted, file)));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** One entry, as Foundry would import it into a world. */
export async function imported(pack, name) {
  const entry = (await entriesOf(pack)).find((each) => each.name === name);
  return JSON.parse(JSON.stringify(entry, (key, value) => (key === "_key" ? undefined : value)));
}
