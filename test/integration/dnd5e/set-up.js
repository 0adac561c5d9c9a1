import { setUpCaster } from "../../support/node.js";
import { wizard } from "../../table/systems/dnd5e/samples.js";

export const VERSIONS = [
  { generation: 14, systemVersion: "6" },
  { generation: 13, systemVersion: "5" },
];

/** The double of another module, for `modules`. */
export const double = (id) => ({ id, esmodules: [`/systems/dnd5e/modules/${id}.js`] });

/** Gives a `setUpCaster` for one version of dnd5e, with a page, and by default the sample level 5 wizard. */
export const setUpOn = (version) => (options) =>
  setUpCaster({ system: "dnd5e", dom: true, data: wizard, ...version, ...options });
