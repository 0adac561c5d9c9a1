export { addHeaderControls } from "./caster-window";
