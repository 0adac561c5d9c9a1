import { randomId, seededRandom } from "../common/random.js";
import { Schema } from "../common/schema.js";
import { Store } from "../common/store.js";
import { ChatLog } from "./apps/chat-log.js";
import { fetchText, registerCoreHelpers } from "./apps/handlebars.js";
import { openLinksOnClick } from "./apps/text-editor.js";
import { applyOperation } from "./documents/changes.js";
import { drawCanvas } from "./documents/token.js";
import { createGame, loadDocuments, startClock } from "./game.js";
import { installGlobals } from "./globals.js";
import { Hooks, setListenersAside } from "./hooks.js";
import { Socket } from "./socket.js";
import { hasDom, standIn } from "./stand-in.js";
import { extendPrimitives, getRoute } from "./utils.js";

const MESSAGE_HANDLERS = {
  modified: ({ operations, userId }) => operations.map((operation) => applyOperation(operation, userId)),
  found: ({ documents }) => documents,
  activity({ userId, active }) {
    const user = game.users.get(userId);
    if (user.active === active) return;
    user.active = active;
    Hooks.callAll("userConnected", user, active);
  },
};

async function runScripts(folder, { esmodules = [], script }) {
  for (const file of esmodules) await import(getRoute(file.startsWith("/") ? file : `${folder}/${file}`));
  if (script) standIn.evaluate(script)();
}

/** The string files of the system and of the modules, in one language. */
async function readStrings({ system, modules }, language) {
  const read = (folder, { languages = [] }) =>
    languages
      .filter(({ lang }) => lang === language)
      .map(async ({ path }) => JSON.parse(await fetchText(`${folder}/${path}`)));
  return {
    system: await Promise.all(read(`systems/${system.id}`, system)),
    modules: await Promise.all(modules.flatMap((module) => read(`modules/${module.id}`, module))),
  };
}

/** Modules are imported first, so that none can rely on a system's globals at import, but their hooks run second. */
async function importPackages({ system, modules }) {
  for (const module of modules) await runScripts(`modules/${module.id}`, module);
  const restoreListeners = setListenersAside();
  await runScripts(`systems/${system.id}`, system);
  restoreListeners();
}

/**
 * Starts a client as Foundry does, from the server's first message. `send` carries a message to the server, and the
 * server's later messages go to `standIn.socket.receive`, which exists as soon as this has been called.
 */
export async function boot(welcome, { send, evaluate, beforeDrawing, lang = "en" }) {
  const { generation, seed, connectionId, packages } = welcome;
  const ids = seededRandom(seed, 2 * connectionId);
  Object.assign(standIn, {
    generation,
    evaluate,
    socket: new Socket(send),
    store: new Store(welcome.documents),
    schema: new Schema({ generation, ...packages }),
    randomId: (length) => randomId(ids, length),
  });
  extendPrimitives();
  installGlobals(seededRandom(seed, 2 * connectionId + 1));
  registerCoreHelpers();

  const modules = packages.modules.filter(({ active = true }) => active);
  await importPackages({ ...packages, modules });
  const strings = await readStrings({ ...packages, modules }, lang);
  const fallback = lang !== "en" && (await readStrings({ ...packages, modules }, "en"));

  await beforeDrawing;
  globalThis.game = createGame(welcome, lang);
  startClock();
  Hooks.callAll("init");
  game.i18n._load(strings, fallback);
  Hooks.callAll("i18nInit");
  loadDocuments(welcome.activeUsers);
  Hooks.callAll("setup");

  if (packages.driver) standIn.driver = await import(getRoute(packages.driver));
  ui.chat = new ChatLog();
  if (hasDom()) {
    document.documentElement.lang = lang;
    openLinksOnClick();
    await ui.chat.render({ force: true });
  }
  drawCanvas();
  game.ready = true;
  standIn.socket.listen(MESSAGE_HANDLERS);
  Hooks.callAll("ready");
}
