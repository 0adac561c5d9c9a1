import { readFileSync } from "node:fs";
import path from "node:path";
import ts from "typescript";
import { filesIn, ROOT } from "../../../tools/project.js";

/** Finds where the source asks for strings. A use is a key, with `*` for a part known only at run time, or `**` for several. */

/** Text such as "lab.build" may be a stem, from which a helper makes whole keys. */
const STEM = /^\w+\.\w+$/;

/** The functions whose first argument is a key, and the group that each puts before it. */
const ASKERS = { t: "", phrase: "", refuse: "refusal.", fact: "fact." };

export const sourcesIn = (folder, extension) =>
  filesIn(path.join(ROOT, folder))
    .filter((file) => file.endsWith(extension))
    .map((file) => ({ file: `${folder}/${file}`, text: readFileSync(path.join(ROOT, folder, file), "utf8") }));

function textsOf(node) {
  if (ts.isStringLiteralLike(node)) return [node.text];
  if (ts.isTemplateExpression(node))
    return [[node.head, ...node.templateSpans.map(({ literal }) => literal)].map(({ text }) => text).join("*")];
  if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse].flatMap(textsOf);
  return ts.isParenthesizedExpression(node) ? textsOf(node.expression) : [];
}

/** `asked` must exist. `mentioned` is any other text, which counts as a use if it happens to be a key. */
export function usesInScript(text) {
  const [asked, mentioned] = [[], []];
  const visit = (node) => {
    const callee = ts.isCallExpression(node) && node.arguments.length > 0 ? node.expression.text : undefined;
    if (Object.hasOwn(ASKERS, callee)) asked.push(...textsOf(node.arguments[0]).map((key) => ASKERS[callee] + key));
    const isPrefix = node.parent?.name?.text === "labelPrefix";
    for (const each of textsOf(node)) {
      const whole = [...each.matchAll(/UNSLOTTED\.([\w.*-]+)/g)].map(([, key]) => key.replace(/\*$/, "**"));
      if (whole.length) asked.push(...whole.map((key) => (isPrefix ? `${key}.*` : key)));
      else if (each.includes(".")) mentioned.push(each, each.replace(STEM, "$&.**"));
    }
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile("source.ts", text, ts.ScriptTarget.Latest, true));
  // A use that could be any key at all says nothing.
  const telling = (use) => !use.startsWith("*");
  return { asked: asked.filter(telling), mentioned: mentioned.filter(telling) };
}

/** A key that ends in a dot is the start of a `concat`. */
export const usesInTemplate = (text) => ({
  asked: [...text.matchAll(/UNSLOTTED\.([\w.-]+)/g)].map(([, key]) => key.replace(/\.$/, ".**")),
  mentioned: [],
});

/** A counted string has a form for each plural category. */
export function matcherOf(use) {
  const escaped = use.replace(/[^\w*]/g, "\\$&");
  const pattern = escaped.replace(/\*+/g, (stars) => (stars.length > 1 ? ".+" : "[^.]+"));
  return new RegExp(`^${pattern}(\\.(zero|one|two|few|many|other))?$`);
}

export const keysOf = (strings, prefix = "") =>
  Object.entries(strings).flatMap(([key, value]) =>
    typeof value === "string" ? [prefix + key] : keysOf(value, `${prefix}${key}.`),
  );

export function audit(keys, uses) {
  const matchers = [...new Set(uses.flatMap(({ asked, mentioned }) => [...asked, ...mentioned]))].map(matcherOf);
  const exists = (use) => keys.some(RegExp.prototype.test.bind(matcherOf(use)));
  return {
    missing: [...new Set(uses.flatMap(({ asked }) => asked))].filter((use) => !exists(use)),
    unused: keys.filter((key) => !matchers.some((matcher) => matcher.test(key))),
  };
}
