import { fatiguePhrase } from "../../core/model/fatigue";
import { compact } from "../../core/model/phrase";
import { fatigueOf, isDead, isRunning } from "../../core/model/shared-state";
import { summaryOf } from "../../core/service/queries";
import type { CasterSnapshot } from "../../core/service/reader";
import { capitalised, list, localize, t } from "../../foundry/i18n";
import { runtime } from "../../foundry/runtime";
import { isMarkedDead } from "../../foundry/statuses";
import { poolBars } from "../../ui/pool-bar";
import { nameOf } from "./members";

const DEAD = { icon: "fa-skull", text: "party.dead", grave: true };
const UNCONSCIOUS = { icon: "fa-bed-pulse", text: "party.unconscious", grave: true };
const FIGHTING = { icon: "fa-shield-halved", text: "party.fighting" };

const condition = ({ text, ...look }: { text: string }) => ({ ...look, text: t(text) });

function conditionsOf(actor: Actor, { ctx: { body } }: CasterSnapshot): object[] {
  if (isDead(body) || isMarkedDead(actor)) return [condition(DEAD)];
  const fatigue = fatigueOf(body);
  return compact<object>([
    isRunning(body, "unconscious") && condition(UNCONSCIOUS),
    fatigue > 0 && { icon: "fa-heart-pulse", text: capitalised(fatiguePhrase(fatigue)), tired: true },
    body.fighting && condition(FIGHTING),
  ]);
}

function casterRow(actor: Actor, caster: CasterSnapshot) {
  const { ruleset, ctx } = caster;
  const { pools = [], checkGroups = [], open, problem, uses } = summaryOf(caster);
  return {
    about: t("party.about", { ruleset: t(`ruleset.${ruleset.id}.name`), level: ctx.caster.level }),
    problem: problem && localize(problem),
    pools: poolBars(actor, pools),
    open: open && (open.length > 0 ? t("party.open", { levels: list(open, "commas") }) : t("party.noneOpen")),
    closed: checkGroups.filter((group) => !group.open).map(({ id, label }) => ({ id, label: localize(label) })),
    conditions: conditionsOf(actor, caster),
    feelsTide: uses?.tide,
    pace: uses?.pace !== false && !isDead(ctx.body) && ctx.body.activity,
  };
}

function slotsRow(actor: Actor) {
  const casts = runtime.system.readCreature(actor)?.classes.length;
  return {
    about: t(casts ? "party.slots" : "party.noMagic"),
    conditions: isMarkedDead(actor) ? [condition(DEAD)] : [],
  };
}

export function rowView(actor: Actor) {
  const lookup = runtime.casters.read(actor);
  const common = { uuid: actor.uuid, name: nameOf(actor), img: actor.img, isToken: actor.isToken };
  if (lookup.status === "caster") return { ...common, ...casterRow(actor, lookup) };
  return { ...common, ...(lookup.status === "slots" ? slotsRow(actor) : { problem: localize(lookup.problem) }) };
}
