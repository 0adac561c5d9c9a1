import { openTable } from "../table/browser.js";
import { setUpCasterOn } from "./set-up-caster.js";

export * from "./values.js";

export const setUpCaster = setUpCasterOn(openTable);
