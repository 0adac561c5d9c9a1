/** Starts a client in a browser page. The query string chooses the user, the system, the version, the language and the theme. */
import { boot } from "../client/boot.js";
import { reportError, standIn } from "../client/stand-in.js";
import { getRoute } from "../client/utils.js";
import { drawShell } from "./shell.js";
import { showTooltips } from "./tooltips.js";

const query = new URLSearchParams(location.search);

/** Adds a package's styles in the cascade layer that Foundry gives them. */
function addStyles(folder, { styles = [] }, defaultLayer) {
  const imports = styles.map((style) => {
    const { src = style, layer = defaultLayer } = style;
    return `@import url("${getRoute(`${folder}/${src}`)}") ${layer ? `layer(${layer})` : ""};`;
  });
  return new Promise((onload) => {
    const textContent = imports.join("\n") || "/* none */";
    document.head.append(Object.assign(document.createElement("style"), { textContent, onload, onerror: onload }));
  });
}

async function start(welcome, send) {
  if (welcome.kind === "failed") throw new Error(welcome.message);
  const { system, modules } = welcome.packages;
  const styled = [
    addStyles(`systems/${system.id}`, system, "system"),
    ...modules.map((module) => addStyles(`modules/${module.id}`, module, "modules")),
  ];
  await boot(welcome, {
    lang: query.get("lang") ?? "en",
    send,
    evaluate: (source) => (0, eval)(`(${source})`),
    beforeDrawing: Promise.all(styled),
  });
  showTooltips();
  if (!query.has("bare")) await drawShell(welcome.packages.systems ?? { [system.id]: system.title });
}

function connect() {
  const socket = new WebSocket(`ws://${location.host}${getRoute("socket")}${location.search}`);
  const link = (standIn.link = { toPage: 0, fromPage: 0 });
  const send = (message) => {
    link.fromPage++;
    socket.send(JSON.stringify(message));
  };
  return new Promise((resolve) => {
    socket.addEventListener("message", ({ data }) => {
      const message = JSON.parse(data);
      if (link.toPage++) return standIn.socket.receive(message);
      link.connectionId = message.connectionId;
      resolve(start(message, send));
    });
    socket.addEventListener("close", () =>
      globalThis.ui?.notifications.error("The table's server has stopped.", { permanent: true }),
    );
  });
}

window.addEventListener("error", ({ error, message }) => reportError(error ?? message, "Uncaught"));
window.addEventListener("unhandledrejection", ({ reason }) => reportError(reason, "Unhandled rejection"));
document.body.classList.add(query.get("theme") === "light" ? "theme-light" : "theme-dark");

globalThis.started = connect();
globalThis.started.catch((error) => (document.getElementById("shell").textContent = error.message));
