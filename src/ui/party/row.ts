import { capitalised, say, t } from "../../foundry/words";
import type { CasterReading, Reading } from "../../play/reading";
import { ACTIVITIES, fatigueOf, isRunning } from "../../rules/body";
import { fatigueNote } from "../../rules/fatigue";
import { present } from "../../rules/note";

export const activityChoices = () =>
  Object.fromEntries(ACTIVITIES.map((activity) => [activity, capitalised(t(`activity.${activity}`))]));

const openLevels = (open: number[]) =>
  open.length > 0 ? t("party.open", { levels: open.join(", ") }) : t("party.noneOpen");

function casterView(name: string, { ruleset, scene }: CasterReading) {
  const { body, caster } = scene;
  const { pools = [], gates = [], open, problem } = ruleset.summary(scene);
  const closed = gates.filter((gate) => !gate.open).map(({ label }) => say(label));
  return {
    // A GM who rests the party does not mean its enemies too.
    ticked: !caster.npc,
    about: t("party.about", { ruleset: t(`ruleset.${ruleset.id}.name`), level: caster.level }),
    problem: problem && say(problem),
    pools: pools.map((pool) => ({
      ...pool,
      name: say(pool.name),
      label: t("party.poolOf", { name, pool: pool.name }),
    })),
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

/** Nothing for an actor that keeps its slots. */
export function rowView(actor: Actor, reading: Reading): object | undefined {
  if (reading.status === "slots") return undefined;
  const name = actor.token?.name ?? actor.name;
  const own = reading.status === "caster" ? casterView(name, reading) : { problem: say(reading.problem) };
  return { uuid: actor.uuid, name, img: actor.img, isToken: actor.isToken, ...own };
}
