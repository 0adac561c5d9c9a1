export { build as setup } from "./build.js";
