/** Turns a page of docs/ into the pages of a journal entry, and its links into Foundry's. */
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { marked } from "marked";

const LINK = /<a href="([^"]*)"[^>]*>(.*?)<\/a>/gs;
const IMAGE = /(?<=<img src=")[^"]*/g;

/** The anchor that GitHub gives a heading. */
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} -]/gu, "")
    .replaceAll(" ", "-");

/** One section for the title and one for each second-level heading, with the anchors that lead to it. */
export function sectionsOf(markdown) {
  const sections = [];
  for (const token of marked.lexer(markdown)) {
    const starts = token.type === "heading" && token.depth <= 2;
    if (starts) sections.push({ name: token.text, anchors: [], tokens: [] });
    else sections.at(-1).tokens.push(token);
    if (token.type === "heading") sections.at(-1).anchors.push(anchorOf(token.text));
  }
  return sections.map(({ tokens, ...section }) => ({ ...section, html: marked.parser(tokens) }));
}

/**
 * Rewrites the links and images of HTML written as if it stood in docs/, and throws on one that leads nowhere. A link
 * to a page that is not in a compendium becomes plain text.
 *
 * `uuidOf(doc, section)` gives a guide's address, or nothing. `srcOf(file)` ships an image and gives its address.
 */
export function relink(html, { docs, from, uuidOf, srcOf }) {
  const broken = (target) => new Error(`${from} links to ${target}, which does not exist.`);
  const toFoundry = (link, href, label) => {
    if (URL.canParse(href)) return link;
    const [file, anchor] = href.split("#");
    const doc = file || from;
    if (!existsSync(path.join(docs, doc))) throw broken(href);
    const sections = anchor ? sectionsOf(readFileSync(path.join(docs, doc), "utf8")) : [];
    const section = sections.find(({ anchors }) => anchors.includes(anchor));
    if (anchor && !section) throw broken(href);
    const uuid = uuidOf(doc, section);
    return uuid ? `@UUID[${uuid}]{${label}}` : label;
  };
  return html.replace(LINK, toFoundry).replace(IMAGE, (file) => {
    if (!existsSync(path.join(docs, file))) throw broken(file);
    return srcOf(file);
  });
}
