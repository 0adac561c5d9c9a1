import { durationPhrase } from "../../core/model/casting-time";
import { fatiguePhrase, penaltyOf, penaltyPhrases } from "../../core/model/fatigue";
import { SCHOOLS } from "../../core/model/school";
import { fatigueOf } from "../../core/model/shared-state";
import { RULESET_CHOICES } from "../../core/rulesets";
import type { CasterLookup, CasterSnapshot } from "../../core/service/reader";
import { buttonsFor } from "../../core/service/steps";
import { capitalised, localize, t } from "../../foundry/i18n";
import { runtime } from "../../foundry/runtime";
import { offerButton } from "../buttons";
import { activityChoices, factRows } from "../parts";
import { poolBars } from "../pool-bar";
import { bookView } from "./book-view";

/** The timers that a player needs to see. The others only keep count within a round. */
const SHOWN_TIMERS = ["unconscious", "casting", "wait", "building", "defence"];

function timerRows({ ctx: { body, caster } }: CasterSnapshot) {
  return SHOWN_TIMERS.flatMap((name) => {
    const timer = body.timers[name];
    if (!timer) return [];
    const values = {
      spell: timer.label ?? "",
      points: timer.amount ?? 0,
      time: durationPhrase(timer.left, caster.round),
    };
    return {
      input: JSON.stringify({ target: name }),
      text: t(timer.left > 0 ? `timer.${name}` : "timer.finished", values),
    };
  });
}

function fatigueView({ ctx: { body, options } }: CasterSnapshot) {
  const category = fatigueOf(body);
  if (category === 0) return undefined;
  return {
    category,
    name: capitalised({ code: "status.fatigued", values: { fatigue: fatiguePhrase(category) } }),
    penalties: penaltyPhrases(penaltyOf(options, category)).map(localize).join(", "),
  };
}

const historyRows = (snapshot: CasterSnapshot) =>
  runtime.casters.history(snapshot).map((row) => ({
    ...row,
    title: row.name ? localize(row.name) : t(`kind.${row.kind}`),
    details: row.details.map(localize).join(", "),
    by: game.users.get(row.by)?.name,
  }));

function casterView(actor: Actor, snapshot: CasterSnapshot) {
  const { ruleset, ctx, state, now } = snapshot;
  const { body, caster } = ctx;
  const summary = ruleset.summary(ctx);
  const offers = actor.isOwner ? buttonsFor(snapshot) : [];
  const fatigue = fatigueView(snapshot);
  const ahead = (state.time ?? now) - now;
  return {
    title: t(`ruleset.${ruleset.id}.name`),
    level: t("tab.level", { level: caster.level }),
    problem: summary.problem && localize(summary.problem),
    clockAhead: ahead > 0 && t("tab.clockBehind", { time: durationPhrase(ahead, caster.round) }),
    pools: poolBars(actor, summary.pools ?? []),
    gates: summary.checkGroups?.map(({ label, open, detail }) => ({
      label: capitalised(label),
      open,
      detail: detail && localize(detail),
    })),
    facts: factRows(summary.facts),
    dead: body.dead,
    fatigue,
    timers: timerRows(snapshot),
    fighting: body.fighting,
    activities: (!!ruleset.elapse || !!fatigue) && {
      choices: activityChoices(),
      selected: body.activity,
    },
    offers: offers.filter(({ inBook }) => !inBook).map(offerButton),
    rests: !runtime.system.rest && actor.isOwner,
    book: runtime.system.listsSpells && bookView(actor, snapshot, offers),
    history: historyRows(snapshot),
    profile: {
      school: caster.school,
      opposedSchools: caster.opposedSchools,
      schools: SCHOOLS,
    },
  };
}

/** `id` keeps the labels of two open tabs apart. */
export function tabView(actor: Actor, snapshot: CasterLookup, id: string) {
  const common = {
    id,
    gm: game.user.isGM,
    owner: actor.isOwner,
  };
  if (snapshot.status === "invalid") {
    return {
      ...common,
      title: t("title"),
      problem: localize(snapshot.problem),
      resets: snapshot.part !== "rules" && snapshot.part,
    };
  }
  const rulesets = {
    choices: {
      "": t("tab.inherited"),
      ...Object.fromEntries(RULESET_CHOICES.map((id) => [id, t(`ruleset.${id}.name`)])),
    },
    selected: snapshot.profile?.ruleset ?? "",
  };
  if (snapshot.status === "slots") return { ...common, rulesets, title: t("title"), keepsSlots: true };
  return { ...common, rulesets, caster: true, ...casterView(actor, snapshot) };
}
