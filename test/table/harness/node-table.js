import { createRequire } from "node:module";
import Handlebars from "handlebars";
import { ROUTE_PREFIX } from "../common/constants.js";
import { cachedText, functionSource } from "../server/files.js";
import { Realm } from "./realm.js";
import { Client, Table } from "./table.js";

/** Names the page that a Node client would be on. Nothing is ever sent to it: `fetch` reads from disk. */
const PAGE = `http://localhost${ROUTE_PREFIX}game`;

const DOM_NAMES =
  /^(document|customElements|location|navigator|inner(Width|Height)|Node|Element|DocumentFragment|DOMParser|FormData|File|FileReader|Blob|CSS|MutationObserver|ResizeObserver|(HTML|SVG)\w*Element|\w*Event|EventTarget)$/;

let scratch;

/** Lets a client with no DOM build or parse HTML. Most never do, so happy-dom is loaded only then. */
const scratchWindow = () => (scratch ??= new (createRequire(import.meta.url)("happy-dom").Window)());

const NO_DOM = {
  HTMLElement: class {},
  DOMParser: function () {
    return new (scratchWindow().DOMParser)();
  },
  customElements: { define() {}, get() {} },
  scratchDocument: () => scratchWindow().document,
};

const specifications = new Map();

/** Each client has its own helpers and partials, but a template is parsed only once in the process. */
function createHandlebars() {
  const handlebars = Handlebars.create();
  handlebars.compile = (source, options) => {
    let template;
    return (...args) => {
      if (!specifications.has(source))
        specifications.set(source, new Function(`return ${Handlebars.precompile(source, options)}`));
      template ??= handlebars.template(specifications.get(source)());
      return template(...args);
    };
  };
  return handlebars;
}

export class NodeClient extends Client {
  #realm;
  #connection;
  #window;
  #timers = new Map();

  async start(user, { dom, lang }) {
    const locate = (url) => this.table.files.at(new URL(url, PAGE).pathname);
    const fetch = async (url) => {
      const file = locate(url);
      return { ok: Boolean(file), text: async () => cachedText(file), json: async () => JSON.parse(cachedText(file)) };
    };
    const page = dom ? await this.#openDom() : NO_DOM;
    this.#realm = new Realm(locate, { ...page, ...this.#timerGlobals(), fetch, Handlebars: createHandlebars() });
    const { boot } = await this.#realm.import(new URL("client/boot.js", PAGE).href);

    let welcome;
    this.#connection = this.table.world.connect(user, (text) => {
      if (welcome) this.standIn.socket.receive(JSON.parse(text));
      else welcome = JSON.parse(text);
    });
    await boot(welcome, { lang, send: this.#connection.send, evaluate: (source) => this.#realm.evaluate(source) });
    return this;
  }

  async #openDom() {
    const { Window } = await import("happy-dom");
    const settings = { disableCSSFileLoading: true, disableJavaScriptFileLoading: true };
    const window = (this.#window = new Window({ width: 1440, height: 900, settings }));
    window.addEventListener("error", ({ error }) => this.#report(error));
    const names = Object.keys(window).filter((name) => DOM_NAMES.test(name));
    const wanted = [...names, "document", "location", "navigator", "customElements", "innerWidth", "innerHeight"];
    return Object.fromEntries(wanted.map((name) => [name, window[name]]));
  }

  #report(error) {
    this.standIn.problems.push({ kind: "error", message: `Uncaught: ${error?.stack ?? error}` });
  }

  /** Timers end with the client. One with no delay counts as work under way. */
  #timerGlobals() {
    const start = (callback, delay = 0, ...args) => {
      const timer = setTimeout(() => {
        this.#timers.delete(timer);
        try {
          callback(...args);
        } catch (error) {
          this.#report(error);
        }
      }, delay);
      this.#timers.set(timer, delay);
      return timer;
    };
    const stop = (timer) => {
      clearTimeout(timer);
      this.#timers.delete(timer);
    };
    return { setTimeout: start, clearTimeout: stop, requestAnimationFrame: start, cancelAnimationFrame: stop };
  }

  get connectionId() {
    return this.#connection.id;
  }

  get globals() {
    return this.#realm.globals;
  }

  get standIn() {
    return this.globals.standIn;
  }

  get game() {
    return this.globals.game;
  }

  get Hooks() {
    return this.globals.Hooks;
  }

  get document() {
    return this.globals.document;
  }

  get driver() {
    return this.standIn.driver;
  }

  get api() {
    return this.game.modules.get("unslotted").api;
  }

  actor(uuid) {
    return this.globals.fromUuidSync(uuid);
  }

  async evaluate(fn, ...args) {
    return this.#realm.evaluate(functionSource(fn))(...args);
  }

  async takeProblems() {
    return this.standIn.problems.splice(0);
  }

  isQuiet() {
    return !this.standIn.pending && !this.#realm.loading && ![...this.#timers.values()].includes(0);
  }

  async close() {
    this.#connection.close();
    for (const timer of this.#timers.keys()) clearTimeout(timer);
    await this.#window?.happyDOM.close();
  }
}

/** A table whose clients all run in this process. */
export class NodeTable extends Table {
  connect(user, options) {
    return new NodeClient(this, user).start(user, options);
  }
}
