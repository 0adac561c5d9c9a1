import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { ROOT } from "../../../tools/project.js";
import { functionSource } from "../server/files.js";
import { serve } from "../server/http.js";
import { NodeClient } from "./node-table.js";
import { Client, Table } from "./table.js";

const SCREENSHOT_DIR = path.join(ROOT, "dist", "screenshots");
const AXE = createRequire(import.meta.url).resolve("axe-core/axe.min.js");

/** How long Playwright waits for an element. */
const PATIENCE_MS = 15_000;

class BrowserClient extends Client {
  #link;
  #requests = new Set();
  #missing = [];

  async start(user, { lang = "en", theme = "dark", shell = true, viewport = { width: 1440, height: 900 }, scale = 1 }) {
    const { browser, server } = this.table;
    this.page = await browser.newPage({ viewport, deviceScaleFactor: scale });
    this.page.setDefaultTimeout(PATIENCE_MS);
    this.page.on("request", (request) => this.#requests.add(request));
    for (const end of ["requestfinished", "requestfailed"])
      this.page.on(end, (request) => this.#requests.delete(request));
    this.page.on("response", (response) => {
      if (response.status() === 404) this.#missing.push({ kind: "error", message: `Not found: ${response.url()}` });
    });
    await this.page.goto(`${server.url}?${new URLSearchParams({ user, lang, theme, ...(!shell && { bare: "" }) })}`);
    this.connectionId = await this.page.evaluate(async () => {
      if (!globalThis.started) throw new Error("The page's scripts did not load");
      await globalThis.started;
      await document.fonts.ready;
      return standIn.link.connectionId;
    });
    this.#link = server.links.get(this.connectionId);
    return this;
  }

  /** Arguments and the result travel as JSON, so a document comes back as its source. */
  async evaluate(fn, ...args) {
    const call = `(${functionSource(fn)})(...${JSON.stringify(args)})`;
    const json = await this.page.evaluate(`(async () => JSON.stringify(await ${call}))()`);
    return json === undefined ? undefined : JSON.parse(json);
  }

  async takeProblems() {
    return [...this.#missing.splice(0), ...(await super.takeProblems())];
  }

  async isQuiet() {
    const { pending, toPage, fromPage } = await this.page.evaluate(async () => {
      await new Promise((resolve) => setTimeout(resolve));
      return { pending: standIn.pending, ...standIn.link };
    });
    return !pending && !this.#requests.size && toPage === this.#link.toPage && fromPage === this.#link.fromPage;
  }

  async close() {
    this.#link.connection.close();
    await this.page.close();
  }

  setTheme(theme) {
    return this.evaluate((chosen) => {
      for (const name of ["light", "dark"]) document.body.classList.toggle(`theme-${name}`, name === chosen);
    }, theme);
  }

  /** Opens an actor's sheet, and returns a locator for its window. */
  async openSheet(uuid) {
    const id = await this.run((uuid) => {
      const { sheet } = fromUuidSync(uuid);
      sheet.render(true);
      return sheet.id;
    }, uuid);
    return this.page.locator(`[id="${id}"]`);
  }

  /** Saves the page, or one element given by selector or locator, as dist/screenshots/NAME.png. Returns the path. */
  async screenshot(name, target = this.page) {
    await this.table.settle();
    const file = path.resolve(SCREENSHOT_DIR, `${name}.png`);
    await (typeof target === "string" ? this.page.locator(target) : target).screenshot({ path: file });
    return file;
  }

  /** What axe finds serious or critical within a selector: an empty list when all is well. */
  async axe(selector = "body") {
    await this.table.settle();
    if (!(await this.page.evaluate("'axe' in window"))) await this.page.evaluate(readFileSync(AXE, "utf8"));
    const { violations } = await this.page.evaluate((within) => globalThis.axe.run(within), selector);
    return violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`));
  }
}

/** A table with a Chromium page for each client. */
export class BrowserTable extends Table {
  static async open(browser, options) {
    const table = Object.assign(new BrowserTable(options), { browser });
    table.server = await serve({ files: table.files, worldFor: () => table.world });
    return table;
  }

  /** With `page: false` the client runs in Node, which costs a hundredth as much. */
  connect(user, { page = true, ...options }) {
    return new (page ? BrowserClient : NodeClient)(this, user).start(user, options);
  }

  async close() {
    try {
      await super.close();
    } finally {
      await this.server.close();
    }
  }
}
