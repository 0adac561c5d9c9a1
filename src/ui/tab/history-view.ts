import type { HistoryRow } from "../../core/service/history";
import { localize, t } from "../../foundry/i18n";
import { VERDICT_ICONS } from "../verdicts";

const KIND_ICONS: Partial<Record<string, string>> = {
  cast: "fa-wand-sparkles",
  release: "fa-wand-sparkles",
  rest: "fa-moon",
  pass: "fa-clock",
  study: "fa-book-open",
  learn: "fa-book-open",
  defend: "fa-shield-halved",
  catchBreath: "fa-heart-pulse",
  saves: "fa-heart-pulse",
};

/** The first sentence of a row. An action that a ruleset adds may have only a name. */
function lead({ kind, name }: HistoryRow): string {
  if (kind === "cast" || kind === "release" || kind === "loseCasting")
    return t(`history.${kind}`, { name: name ?? t("timer.someSpell") });
  if (name && kind !== "rest") return t("history.used", { name });
  const sentence = `history.did.${kind}`;
  if (!name && game.i18n.has(`UNSLOTTED.${sentence}`)) return t(sentence);
  return t("history.named", { name: name ?? t(`kind.${kind}`) });
}

export const historyRows = (actor: Actor, rows: HistoryRow[]) =>
  rows.map((row) => ({
    key: row.key,
    icon: (row.verdict && VERDICT_ICONS[row.verdict]) ?? KIND_ICONS[row.kind] ?? "fa-pen",
    bad: !!row.verdict && row.verdict !== "passed" && row.verdict !== "building",
    lead: lead(row),
    details: row.details.map(localize),
    by: game.users.get(row.by)?.name,
    undone: row.undone,
    canUndo: row.canUndo && actor.isOwner,
  }));
