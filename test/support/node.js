import { openTable } from "../table/node.js";
import { NodeControls } from "./controls.js";
import { setUpCasterOn } from "./set-up-caster.js";

export * from "./values.js";

export const setUpCaster = setUpCasterOn(openTable);

/** For a table that was opened some other way, such as from a saved world. */
export const controlsOf = (client, uuid) => new NodeControls(client, uuid);
