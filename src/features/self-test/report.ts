import { compact } from "../../core/model/phrase";
import { list, t } from "../../foundry/i18n";
import { MODULE } from "../../foundry/runtime";
import type { ProbeResult } from "./run";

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

/** A module with no manifest is private, and its id may name its author, so it is only counted. */
function otherModules(): string {
  const active = game.modules.filter(({ id, active }) => active && id !== MODULE);
  const published = active.filter(({ manifest }) => manifest).map(({ id, version }) => `${id} ${version}`);
  const count = active.length - published.length;
  const all = compact([...published, count > 0 && t("check.report.unpublished", { count })]);
  return all.length > 0 ? t("check.report.modules", { list: list(all, "commas") }) : t("check.report.noModules");
}

export function summaryOf(results: ProbeResult[]): string {
  const count = (status: ProbeResult["status"]) => results.filter((result) => result.status === status).length;
  return t("check.summary", { passed: count("passed"), failed: count("failed"), skipped: count("skipped") });
}

/** Plain text, to paste into a bug report. */
export function reportOf(results: ProbeResult[]): string {
  const { system, version, modules, settings } = game;
  const line = ({ name, status, detail }: ProbeResult) => `[${status}] ${name}${detail ? `: ${detail}` : ""}`;
  return [
    `Unslotted ${modules.get(MODULE)?.version ?? ""}, Foundry ${version}, ${system.id} ${system.version}`,
    t("check.report.ruleset", { ruleset: settings.get(MODULE, "ruleset") }),
    otherModules(),
    summaryOf(results),
    ...results.map(line),
  ].join("\n");
}
