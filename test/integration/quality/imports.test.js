import path from "node:path";
import ts from "typescript";
import { expect, it } from "vitest";
import { sourcesIn } from "./string-uses.js";

/** What a file imports when it runs, at once or on demand. Types are gone by then. */
function importsOf(text) {
  const { outputText } = ts.transpileModule(text, {
    compilerOptions: { module: "esnext", verbatimModuleSyntax: true },
  });
  return ts.preProcessFile(outputText).importedFiles.map(({ fileName }) => fileName);
}

/** One circle for each import that closes one, as the files along it. */
function circlesIn(sources) {
  const texts = new Map(sources.map(({ file, text }) => [file, text]));
  const resolve = (file, name) =>
    [".ts", "/index.ts"].map((end) => path.posix.join(file, "..", name) + end).filter((each) => texts.has(each));
  const [done, circles] = [new Set(), []];
  const visit = (file, trail) => {
    if (trail.includes(file)) return circles.push([...trail.slice(trail.indexOf(file)), file].join(" > "));
    if (done.has(file)) return;
    for (const name of importsOf(texts.get(file)))
      for (const next of resolve(file, name)) visit(next, [...trail, file]);
    done.add(file);
  };
  for (const file of texts.keys()) visit(file, []);
  return circles;
}

it("the source has no circle of imports", () => {
  expect(circlesIn(sourcesIn("src", ".ts").filter(({ file }) => !file.endsWith(".d.ts")))).toEqual([]);
});

it("finds a circle that passes through an import on demand, and none through a type", () => {
  const sources = [
    { file: "a.ts", text: 'import { b } from "./b"; import { c } from "./c";' },
    { file: "b/index.ts", text: 'export const b = () => import("../a");' },
    { file: "c.ts", text: 'import type { A } from "./a";' },
  ];
  expect(circlesIn(sources)).toEqual(["a.ts > b/index.ts > a.ts"]);
});
