import { capitalised, say, t } from "../../foundry/i18n";
import type { CasterReading, Reading } from "../../core/service/reader";
import { fatigueOf, isRunning } from "../../core/model/shared-state";
import { fatigueNote } from "../../core/model/fatigue";
import { present } from "../../core/model/phrase";
import { activityChoices } from "../../ui/parts";
import { poolBars } from "../../ui/pool-bar";

const openLevels = (open: number[]) =>
  open.length > 0 ? t("party.open", { levels: open.join(", ") }) : t("party.noneOpen");

function casterView(actor: Actor, { ruleset, scene }: CasterReading) {
  const { body, caster } = scene;
  const { pools = [], gates = [], open, problem } = ruleset.summary(scene);
  const closed = gates.filter((gate) => !gate.open).map(({ label }) => say(label));
  return {
    about: t("party.about", { ruleset: t(`ruleset.${ruleset.id}.name`), level: caster.level }),
    problem: problem && say(problem),
    pools: poolBars(actor, pools),
    open: open && openLevels(open),
    closed: closed.length > 0 && t("party.closed", { what: closed.join(", ") }),
    fatigue: capitalised(fatigueNote(fatigueOf(body))),
    tired: fatigueOf(body) > 0,
    down: present([body.dead && t("party.dead"), isRunning(body, "unconscious") && t("party.unconscious")]).join(", "),
    activity: body.activity,
    activities: activityChoices(),
    fighting: body.fighting,
  };
}

export function rowView(actor: Actor, reading: Exclude<Reading, { status: "slots" }>): object {
  const name = actor.token?.name ?? actor.name;
  const own = reading.status === "caster" ? casterView(actor, reading) : { problem: say(reading.problem) };
  return { name, img: actor.img, isToken: actor.isToken, ...own };
}
