import { compact } from "../../core/model/phrase";
import { t } from "../../foundry/i18n";
import { MODULE } from "../../foundry/runtime";
import type { Finding } from "./run";

const LONGEST_DETAIL = 400;

const asPattern = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, ".");

/** An error from another package may quote the server's address, or the name of a player or a character. */
export function withoutPrivateData(detail: string): string {
  const named = [...game.users, ...game.actors, ...game.scenes];
  const names = [game.world.title, game.world.id, ...named.map(({ name }) => name)].sort((a, b) => b.length - a.length);
  const anyName = new RegExp(`(?<![\\p{L}\\p{N}])(${names.map(asPattern).join("|")})(?![\\p{L}\\p{N}])`, "gu");
  const [firstLine = ""] = detail.split("\n");
  return firstLine
    .replace(/\w+:\/\/\S+/g, "<address>")
    .replace(anyName, "<name>")
    .slice(0, LONGEST_DETAIL);
}

/** A module with no manifest is the table's own, and its id may say whose. */
function otherModules(): string {
  const active = game.modules.filter(({ id, active }) => active && id !== MODULE);
  const published = active.filter(({ manifest }) => manifest).map(({ id, version }) => `${id} ${version}`);
  const count = active.length - published.length;
  const list = compact([...published, count > 0 && t("check.report.unpublished", { count })]).join(", ");
  return list ? t("check.report.modules", { list }) : t("check.report.noModules");
}

export function summaryOf(findings: Finding[]): string {
  const count = (status: Finding["status"]) => findings.filter((finding) => finding.status === status).length;
  return t("check.summary", { passed: count("passed"), failed: count("failed"), skipped: count("skipped") });
}

/** Plain text, to paste into a bug report. */
export function reportOf(findings: Finding[]): string {
  const { system, version, modules, settings } = game;
  const line = ({ name, status, detail }: Finding) => `[${status}] ${name}${detail ? `: ${detail}` : ""}`;
  return [
    `Unslotted ${modules.get(MODULE)?.version ?? ""}, Foundry ${version}, ${system.id} ${system.version}`,
    t("check.report.ruleset", { ruleset: settings.get(MODULE, "ruleset") }),
    otherModules(),
    summaryOf(findings),
    ...findings.map(line),
  ].join("\n");
}
