import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { chromium } from "playwright-core";
import { ROOT } from "./project.js";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "chrome.exe"];

const QUIET_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
];

function findChromium() {
  const { CHROME_PATH, PATH = "" } = process.env;
  if (CHROME_PATH && !existsSync(CHROME_PATH)) throw new Error(`CHROME_PATH is ${CHROME_PATH}, which does not exist.`);
  const onPath = NAMES.flatMap((name) => PATH.split(path.delimiter).map((folder) => path.resolve(folder, name)));
  return CHROME_PATH || [...onPath, chromium.executablePath()].find((file) => existsSync(file));
}

/** Gets a browser if there is none: Debian's when run as root on Debian, and otherwise Playwright's. */
export function ensureChromium() {
  if (findChromium()) return;
  const run = (command, ...args) => execFileSync(command, args, { stdio: ["ignore", 2, 2] });
  const fromDebian = process.getuid?.() === 0 && existsSync("/etc/debian_version");
  console.warn(
    `No Chromium or Chrome is on PATH or in CHROME_PATH. Installing ${fromDebian ? "Debian" : "Playwright"}'s.`,
  );
  if (fromDebian) {
    run("apt-get", "update");
    run("apt-get", "install", "--yes", "--no-install-recommends", "chromium");
  } else run(process.execPath, path.join(ROOT, "node_modules/playwright-core/cli.js"), "install", "chromium");
}

export function launchChromium() {
  ensureChromium();
  return chromium.launch({ executablePath: findChromium(), args: QUIET_FLAGS });
}
