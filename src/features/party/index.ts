export { PartyWindow } from "./party-window";
