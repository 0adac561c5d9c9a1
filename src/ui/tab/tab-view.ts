import { runtime } from "../../foundry/runtime";
import { capitalised, say, t } from "../../foundry/i18n";
import type { CasterReading, Reading } from "../../core/service/reader";
import { offersOf } from "../../core/service/steps";
import { fatigueOf } from "../../core/model/shared-state";
import { durationNote } from "../../core/model/casting-time";
import { fatigueNote, penaltyNotes, penaltyOf } from "../../core/model/fatigue";
import { RULESET_CHOICES } from "../../core/rulesets";
import { SCHOOLS } from "../../core/model/school";
import { bookView } from "./book-view";
import { offerButton } from "../buttons";
import { activityChoices, factRows } from "../parts";
import { poolBars } from "../pool-bar";

/** The timers that a player needs to see. The others only keep count within a round. */
const SHOWN_TIMERS = ["unconscious", "casting", "wait", "building", "defence"];

function timerRows({ scene: { body, caster } }: CasterReading) {
  return SHOWN_TIMERS.flatMap((name) => {
    const timer = body.timers[name];
    if (!timer) return [];
    const values = {
      spell: timer.label ?? "",
      points: timer.amount ?? 0,
      time: durationNote(timer.left, caster.round),
    };
    return {
      input: JSON.stringify({ target: name }),
      text: t(timer.left > 0 ? `timer.${name}` : "timer.finished", values),
    };
  });
}

function fatigueView({ scene: { body, options } }: CasterReading) {
  const category = fatigueOf(body);
  if (category === 0) return undefined;
  return {
    category,
    name: capitalised({ code: "status.fatigued", values: { fatigue: fatigueNote(category) } }),
    penalties: penaltyNotes(penaltyOf(options, category)).map(say).join(", "),
  };
}

const historyRows = (reading: CasterReading) =>
  runtime.play.history(reading).map((row) => ({
    ...row,
    title: row.name ? say(row.name) : t(`kind.${row.kind}`),
    details: row.details.map(say).join(", "),
    by: game.users.get(row.by)?.name,
  }));

function casterView(actor: Actor, reading: CasterReading) {
  const { ruleset, scene, state, now } = reading;
  const { body, caster } = scene;
  const summary = ruleset.summary(scene);
  const offers = actor.isOwner ? offersOf(reading) : [];
  const fatigue = fatigueView(reading);
  const ahead = (state.time ?? now) - now;
  return {
    title: t(`ruleset.${ruleset.id}.name`),
    level: t("tab.level", { level: caster.level }),
    problem: summary.problem && say(summary.problem),
    clockAhead: ahead > 0 && t("tab.clockBehind", { time: durationNote(ahead, caster.round) }),
    pools: poolBars(actor, summary.pools ?? []),
    gates: summary.gates?.map(({ label, open, detail }) => ({
      label: capitalised(label),
      open,
      detail: detail && say(detail),
    })),
    facts: factRows(summary.facts),
    dead: body.dead,
    fatigue,
    timers: timerRows(reading),
    fighting: body.fighting,
    activities: (!!ruleset.elapse || !!fatigue) && {
      choices: activityChoices(),
      selected: body.activity,
    },
    offers: offers.filter(({ inBook }) => !inBook).map(offerButton),
    rests: !runtime.host.rest && actor.isOwner,
    book: runtime.host.listsSpells && bookView(actor, reading, offers),
    history: historyRows(reading),
    profile: {
      school: caster.school,
      opposedSchools: caster.opposedSchools,
      schools: SCHOOLS,
    },
  };
}

/** `id` keeps the labels of two open tabs apart. */
export function tabView(actor: Actor, reading: Reading, id: string) {
  const common = {
    id,
    gm: game.user.isGM,
    owner: actor.isOwner,
  };
  if (reading.status === "damaged") {
    return {
      ...common,
      title: t("title"),
      problem: say(reading.problem),
      resets: reading.part !== "rules" && reading.part,
    };
  }
  const rulesets = {
    choices: {
      "": t("tab.inherited"),
      ...Object.fromEntries(RULESET_CHOICES.map((id) => [id, t(`ruleset.${id}.name`)])),
    },
    selected: reading.profile?.ruleset ?? "",
  };
  if (reading.status === "slots") return { ...common, rulesets, title: t("title"), keepsSlots: true };
  return { ...common, rulesets, caster: true, ...casterView(actor, reading) };
}
