import { chancePercent } from "../../core/model/phrase";
/** The top of the tab: how the caster stands now, or why the actor is not one. */
import { cannotRest } from "../../core/model/can-act";
import { durationPhrase } from "../../core/model/casting-time";
import { phrase } from "../../core/model/phrase";
import type { CheckGroupView, Summary } from "../../core/model/ruleset";
import { fatigueOf } from "../../core/model/shared-state";
import type { AvailableButton } from "../../core/service/actions";
import { castingOf, timersOf } from "../../core/service/queries";
import type { CasterLookup, CasterSnapshot } from "../../core/service/reader";
import { handoutPage } from "../../features/handout/page";
import { capitalised, localize, t } from "../../foundry/i18n";
import { runtime } from "../../foundry/runtime";
import { activityChoices } from "../activity-choices";
import { buttonView } from "../buttons";
import { fatigueLook, penaltiesText } from "../fatigue";
import { poolBars } from "../pool-bar";

/** The timers that a player needs to see. The others only keep count within a round. */
const SHOWN_TIMERS = ["unconscious", "wait", "building", "defence"] as const;

function timerRows(snapshot: CasterSnapshot) {
  const timers = timersOf(snapshot);
  const casting = castingOf(snapshot);
  const rows = SHOWN_TIMERS.flatMap((name) => {
    const timer = timers[name];
    if (!timer) return [];
    const values = {
      spell: timer.label ?? t("timer.someSpell"),
      points: timer.amount ?? 0,
      time: durationPhrase(timer.left, snapshot.ctx.caster.round),
    };
    return { input: JSON.stringify({ target: name }), text: capitalised(t(`timer.${name}`, values)) };
  });
  if (!casting) return rows;
  const values = { spell: casting.spell ?? t("timer.someSpell"), count: casting.rounds };
  return [{ text: capitalised(t(casting.ready ? "timer.finished" : "timer.castingRounds", values)) }, ...rows];
}

function fatigueView({ ctx: { body, options } }: CasterSnapshot) {
  const category = fatigueOf(body);
  if (category === 0) return undefined;
  const look = fatigueLook(category);
  return { ...look, name: t(`tab.fatigue.${look.level}`), penalties: penaltiesText(options, category) };
}

function groupTile({ label, open, detail, chance }: CheckGroupView) {
  const odds = chance === undefined ? t("tab.open") : t("tab.openAt", { percent: chancePercent(chance) });
  return { label: capitalised(label), open, state: capitalised(detail ?? (open ? odds : t("tab.closed"))) };
}

export interface CasterView {
  snapshot: CasterSnapshot;
  summary: Summary;
  actionButtons: AvailableButton[];
}

export function casterStatus(actor: Actor, { snapshot, summary, actionButtons }: CasterView) {
  const { ruleset, ctx, state, now } = snapshot;
  const { body, caster } = ctx;
  const fatigue = fatigueView(snapshot);
  const behind = (state.time ?? now) - now;
  return {
    title: t(`ruleset.${ruleset.id}.name`),
    level: t("tab.level", { level: caster.level }),
    handout: !!handoutPage(),
    problem: summary.problem && localize(summary.problem),
    clockBehind: behind > 0 && t("tab.clockBehind", { time: durationPhrase(behind, caster.round) }),
    pools: poolBars(actor, summary.pools ?? []),
    groups: summary.checkGroups?.map(groupTile),
    facts: summary.facts?.map(({ label, value }) => ({ label: localize(label), value: capitalised(value) })),
    counters: summary.counters?.map(({ rule, spell, value, max, input }) => ({
      label: spell ? t("tab.spellCounter", { rule, spell }) : rule,
      value,
      max,
      input: JSON.stringify(input),
    })),
    dead: body.dead,
    fatigue,
    timers: timerRows(snapshot),
    activities: (summary.uses?.pace === true || !!fatigue) && {
      choices: activityChoices(),
      selected: body.activity,
      fighting: body.fighting,
    },
    actionButtons: actionButtons.filter(({ inBook }) => !inBook).map(buttonView),
    rests: !runtime.system.rest && actor.isOwner && !cannotRest(ctx),
  };
}

/** What a GM can do about each reason. The other reasons say so themselves. */
const REMEDIES: Partial<Record<string, string>> = {
  "notCovered.npc": "tab.bringIn.npc",
  "notCovered.pact": "tab.bringIn.pact",
  "notCovered.class": "tab.bringIn.class",
  "notCovered.actor": "tab.bringIn.actor",
  "notCovered.noSlots": "tab.bringIn.noSlots",
};

export function otherStatus(lookup: Exclude<CasterLookup, CasterSnapshot>) {
  const title = t("title");
  if (lookup.status === "invalid")
    return { title, problem: localize(lookup.problem), resets: lookup.part !== "rules" && lookup.part };
  const { reason = phrase("tab.keepsSlots") } = lookup;
  const remedy = game.user.isGM && REMEDIES[reason.code];
  return { title, uncovered: { why: localize(reason), remedy: remedy && t(remedy) } };
}
