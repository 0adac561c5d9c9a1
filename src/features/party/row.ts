import { fatiguePhrase } from "../../core/model/fatigue";
import { compact } from "../../core/model/phrase";
import { fatigueOf, isRunning } from "../../core/model/shared-state";
import type { CasterLookup, CasterSnapshot } from "../../core/service/reader";
import { capitalised, localize, t } from "../../foundry/i18n";
import { activityChoices } from "../../ui/parts";
import { poolBars } from "../../ui/pool-bar";

const openLevels = (open: number[]) =>
  open.length > 0 ? t("party.open", { levels: open.join(", ") }) : t("party.noneOpen");

function casterView(actor: Actor, { ruleset, ctx }: CasterSnapshot) {
  const { body, caster } = ctx;
  const { pools = [], checkGroups: gates = [], open, problem } = ruleset.summary(ctx);
  const closed = gates.filter((gate) => !gate.open).map(({ label }) => localize(label));
  return {
    about: t("party.about", { ruleset: t(`ruleset.${ruleset.id}.name`), level: caster.level }),
    problem: problem && localize(problem),
    pools: poolBars(actor, pools),
    open: open && openLevels(open),
    closed: closed.length > 0 && t("party.closed", { what: closed.join(", ") }),
    fatigue: capitalised(fatiguePhrase(fatigueOf(body))),
    tired: fatigueOf(body) > 0,
    down: compact([body.dead && t("party.dead"), isRunning(body, "unconscious") && t("party.unconscious")]).join(", "),
    activity: body.activity,
    activities: activityChoices(),
    fighting: body.fighting,
  };
}

export function rowView(actor: Actor, snapshot: Exclude<CasterLookup, { status: "slots" }>): object {
  const name = actor.token?.name ?? actor.name;
  const own = snapshot.status === "caster" ? casterView(actor, snapshot) : { problem: localize(snapshot.problem) };
  return { name, img: actor.img, isToken: actor.isToken, ...own };
}
