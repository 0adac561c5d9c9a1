import { setUpCaster } from "../../support/browser.js";
import { wizard } from "../../table/systems/dnd5e/samples.js";

export const VERSIONS = [
  { generation: 14, systemVersion: "6" },
  { generation: 13, systemVersion: "5" },
];

export const LAPTOP = { width: 1280, height: 720 };

/** Gives a `setUpCaster` for one version of dnd5e, on a laptop's screen, and by default with the sample wizard. */
export const setUpOn = (version) => (options) =>
  setUpCaster({ system: "dnd5e", data: wizard, viewport: LAPTOP, ...version, ...options });
