import { readdirSync } from "node:fs";
import path from "node:path";
import { flattenObject } from "es-toolkit";
import { describe, expect, it } from "vitest";
import { readJson, ROOT } from "../../../tools/project.js";

const { languages } = readJson(path.join(ROOT, "module.json"));
const stringsIn = (file) => flattenObject(readJson(path.join(ROOT, file)));

const PLURAL_FORM = /\.(zero|one|two|few|many)$/;
const english = stringsIn("lang/en.json");

/** Languages differ in their plural forms, so each form is held to English's `other`. */
function baseKey(key) {
  const other = key.replace(PLURAL_FORM, ".other");
  return other in english ? other : key;
}

const blanksIn = (text) => [...new Set(text.match(/\{\w+\}/g))].toSorted();

it("lists every language file in the manifest", () => {
  const files = readdirSync(path.join(ROOT, "lang")).map((file) => `lang/${file}`);
  expect(languages.map(({ path }) => path).toSorted()).toEqual(files.toSorted());
});

describe.each(languages)("$name", ({ lang, path: file }) => {
  const strings = stringsIn(file);

  it("has English's keys, and no others", () => {
    expect(new Set(Object.keys(strings).map(baseKey))).toEqual(new Set(Object.keys(english).map(baseKey)));
  });

  it("has English's blanks in each string", () => {
    const differs = ([key, text]) => String(blanksIn(text)) !== String(blanksIn(english[key] ?? english[baseKey(key)]));
    expect(Object.entries(strings).filter(differs)).toEqual([]);
  });

  it("has a singular wherever English has one, if the language tells them apart", () => {
    const singulars = (all) => Object.keys(all).filter((key) => key.endsWith(".one") && baseKey(key) !== key);
    const hasSingular = new Intl.PluralRules(lang).select(1) === "one";
    expect(singulars(strings)).toEqual(hasSingular ? singulars(english) : []);
  });
});
