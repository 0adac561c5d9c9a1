/** Makes dist/module.zip and dist/module.json, the two files of a release. */
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { zipSync } from "fflate";
import { build } from "./build.js";
import { fail, filesIn, MODULE_DIR, readJson, ROOT } from "./project.js";

/** A fixed date, so that the same sources always make the same zip. */
const MODIFIED = new Date(2025, 0, 1);

/** In a GitHub workflow that runs from a tag, the addresses from which Foundry installs and updates the module. */
function releaseAddresses(version) {
  const { GITHUB_SERVER_URL, GITHUB_REPOSITORY, GITHUB_REF_TYPE, GITHUB_REF_NAME: tag } = process.env;
  if (GITHUB_REF_TYPE !== "tag") return {};
  if (tag !== `v${version}`) fail(`The tag is ${tag}, but module.json has version ${version}: tag it v${version}.`);
  const url = `${GITHUB_SERVER_URL}/${GITHUB_REPOSITORY}`;
  return {
    url,
    bugs: `${url}/issues`,
    readme: `${url}/blob/${tag}/README.md`,
    changelog: `${url}/blob/${tag}/CHANGELOG.md`,
    manifest: `${url}/releases/latest/download/module.json`,
    download: `${url}/releases/download/${tag}/module.zip`,
  };
}

await build();
const built = readJson(path.join(MODULE_DIR, "module.json"));
const manifest = Buffer.from(`${JSON.stringify({ ...built, ...releaseAddresses(built.version) }, null, 2)}\n`);
const files = Object.fromEntries(filesIn(MODULE_DIR).map((file) => [file, readFileSync(path.join(MODULE_DIR, file))]));
const zip = zipSync({ ...files, "module.json": manifest }, { level: 9, mtime: MODIFIED });

writeFileSync(path.join(ROOT, "dist", "module.zip"), zip);
writeFileSync(path.join(ROOT, "dist", "module.json"), manifest);
console.log(`Made dist/module.zip (${Math.round(zip.length / 1000)} kB) and dist/module.json.`);
