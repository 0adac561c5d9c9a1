/**
 * Builds the compendiums that module.json lists. Each has a folder in packs/ with one JSON file for each entry. A guide
 * names its page of docs/, and a macro's script lies beside its file.
 */
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { relink, sectionsOf } from "./guides.js";
import { readJson, ROOT } from "./project.js";

const COLLECTIONS = { JournalEntry: "journal", Macro: "macros", Item: "items", RollTable: "tables" };
const EMBEDDED = ["pages", "effects", "results"];

/** The first stable release of 13. Foundry migrates an entry from this version, and refuses one from a later one. */
const STATS = { coreVersion: "13.341" };

/** LevelDB's own diary and lock, which would make every build differ. */
const LITTER = ["LOG", "LOG.old", "LOCK"];

/** Ids come from names, so that links into a compendium survive an update. */
const idOf = (...names) => createHash("sha256").update(names.join("/")).digest("hex").slice(0, 16);

const sectionId = (doc, { anchors }) => idOf(doc, anchors[0]);

function readSources(root, packs) {
  const unlisted = readdirSync(path.join(root, "packs")).find((folder) => !packs.some(({ name }) => name === folder));
  if (unlisted) throw new Error(`packs/${unlisted} is not listed in module.json.`);
  return packs.flatMap((pack) => {
    const folder = path.join(root, "packs", pack.name);
    const files = existsSync(folder) ? readdirSync(folder) : [];
    const slugs = [...new Set(files.map((file) => path.parse(file).name))];
    if (slugs.length === 0) throw new Error(`packs/${pack.name} has no entries.`);
    return slugs.map((slug) => {
      const file = path.join(folder, slug);
      const data = readJson(`${file}.json`);
      return { pack, slug, file, id: data._id ?? idOf(pack.name, slug), data };
    });
  });
}

/** For each type of pack, what makes a document of a source. `link(html, from)` resolves its links. */
const MAKERS = {
  JournalEntry({ data: { doc, ...data } }, { docs, link }) {
    const sections = sectionsOf(readFileSync(path.join(docs, doc), "utf8"));
    const pages = sections.map((section, index) => ({
      _id: sectionId(doc, section),
      name: section.name,
      type: "text",
      sort: index + 1,
      title: { show: true, level: index === 0 ? 1 : 2 },
      text: { format: 1, content: link(section.html, doc) },
    }));
    return { ...data, name: sections[0].name, pages };
  },

  Macro: ({ data, file }) => ({
    ...data,
    type: "script",
    scope: "global",
    command: readFileSync(`${file}.js`, "utf8"),
  }),

  /** The source lists the results as text, one for each face of the die. */
  RollTable: ({ data, slug }) => ({
    ...data,
    formula: `1d${data.results.length}`,
    replacement: true,
    results: data.results.map((description, index) => ({
      _id: idOf(slug, index),
      type: "text",
      description,
      weight: 1,
      range: [index + 1, index + 1],
    })),
  }),

  Item({ data, slug }, { link }) {
    const description = { value: link(data.system.description.value, slug) };
    const effects = data.effects?.map((effect) => ({ ...effect, _id: idOf(slug, effect.name) }));
    return { ...data, system: { ...data.system, description }, effects };
  },
};

/** The CLI skips, without a word, any document that has no key. */
function withKeys(document, collection, ids) {
  const keyed = { ...document, _stats: { ...STATS, ...document._stats }, _key: `!${collection}!${ids}` };
  for (const name of EMBEDDED)
    keyed[name] &&= keyed[name].map((each) => withKeys(each, `${collection}.${name}`, `${ids}.${each._id}`));
  return keyed;
}

async function compile(documents, staging, target) {
  const { compilePack } = await import("@foundryvtt/foundryvtt-cli");
  mkdirSync(staging, { recursive: true });
  for (const each of documents) writeFileSync(path.join(staging, `${each._id}.json`), JSON.stringify(each));
  let packed = 0;
  await compilePack(staging, target, { transformEntry: () => void packed++ });
  if (packed !== documents.length) throw new Error(`${target} got ${packed} of its ${documents.length} entries.`);
  for (const file of LITTER) rmSync(path.join(target, file), { force: true });
  rmSync(staging, { recursive: true });
}

/** Writes the packs, and the images that they show, into a built module. */
export async function buildPacks(moduleDir, root = ROOT) {
  const { id: module, packs } = readJson(path.join(root, "module.json"));
  const sources = readSources(root, packs);
  const docs = path.join(root, "docs");

  function uuidOf(doc, section) {
    const guide = sources.find(({ data }) => data.doc === doc);
    const page = section ? `.JournalEntryPage.${sectionId(doc, section)}` : "";
    return guide && `Compendium.${module}.${guide.pack.name}.JournalEntry.${guide.id}${page}`;
  }
  function srcOf(file) {
    cpSync(path.join(docs, file), path.join(moduleDir, file));
    return `modules/${module}/${file}`;
  }
  const link = (html, from) => relink(html, { docs, from, uuidOf, srcOf });

  for (const pack of packs) {
    const documents = sources
      .filter((source) => source.pack === pack)
      .map((source) => ({ ...MAKERS[pack.type](source, { docs, link }), _id: source.id }))
      .map((document) => withKeys(document, COLLECTIONS[pack.type], document._id));
    const target = path.join(moduleDir, pack.path);
    await compile(documents, `${target}.sources`, target);
  }
}
