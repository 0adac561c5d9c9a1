import type { Verdict } from "../core/model/ruleset";

/** The icon of each way that a cast can come out, on its card and in the history. */
export const VERDICT_ICONS: Record<Verdict, string> = {
  passed: "fa-circle-check",
  building: "fa-layer-group",
  failed: "fa-lock",
  lost: "fa-ban",
  fizzled: "fa-wind",
  drained: "fa-arrow-trend-down",
  collapsed: "fa-person-falling",
  died: "fa-skull",
};
