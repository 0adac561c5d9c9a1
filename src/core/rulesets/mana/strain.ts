import { fatiguePhrase } from "../../model/fatigue";
import { fact, percent, phrase } from "../../model/phrase";
import type { Dice } from "../../model/ruleset";
import { fatigueOf, MORTAL, SEVERE } from "../../model/shared-state";
import { rowFor } from "../../model/tables";
import type { Aftermath, PointCast } from "../pools/point-cast";
import type { ManaChange, ManaContext } from "./state";

/** The category in which a cast leaves the caster. */
function fatigueAfter({ caster, options, body }: ManaContext, spellLevel: number): number {
  const column = rowFor(options.fatigueTable, caster.level).findIndex((highest) => spellLevel <= highest);
  const present = fatigueOf(body);
  const { hp } = caster;
  const wounds = hp && options.woundRaise.find(([upTo = 0]) => hp.value * 100 <= hp.max * upTo && hp.max > 0);
  const raised = (column < 0 ? MORTAL : column + 1) + (options.tiredRaise[present - 1] ?? 0) + (wounds?.[1] ?? 0);
  return Math.min(MORTAL, Math.max(present, raised));
}

async function collapse({ caster, options }: ManaContext, dice: Dice): Promise<Aftermath<ManaChange>> {
  if ((await dice.save(phrase("roll.mortal"))).success) {
    const { total } = await dice.roll(`1d${options.unconsciousDie}`, phrase("roll.unconscious"));
    return {
      change: { tire: SEVERE, timers: { unconscious: { left: total * caster.round } } },
      lines: [phrase("card.mortal.survived", { count: total })],
    };
  }
  return {
    change: { tire: SEVERE, dead: options.mortal === "death" || undefined },
    toll: { hp: Math.max(0, Math.ceil(caster.hp?.value ?? 0)) },
    lines: [phrase(`card.mortal.${options.mortal}`)],
  };
}

/** The fatigue of a cast at this level: what the dialog says of it, and what it does. */
export function strainOf(ctx: ManaContext, spellLevel: number): PointCast<ManaChange> {
  const { caster, options, body } = ctx;
  const fatigue = fatigueAfter(ctx, spellLevel);
  const facts = [fact("fatigueAfter", fatiguePhrase(fatigue))];
  if (fatigue === MORTAL) {
    const risk = phrase(`risk.mortal.${options.mortal}`, { percent: percent(1 - caster.saveChance(options.saveDc)) });
    return { fatigue, facts, risks: [risk], aftermath: (dice) => collapse(ctx, dice) };
  }
  const lines = [
    phrase(fatigue > fatigueOf(body) ? "card.tired" : "card.stillTired", { fatigue: fatiguePhrase(fatigue) }),
  ];
  return { fatigue, facts, aftermath: () => ({ change: { tire: Math.max(0, fatigue - body.burnout) }, lines }) };
}
