export { RulesEditor } from "./editor";
