import { counterViews } from "../custom-rules/counters";
import { formulasOf } from "../custom-rules/formulas";
import type { CustomRule } from "../custom-rules/schema";
import { specialisation } from "./cast-parameters";
import { highestOfAll } from "./caster";
import { closedPhrase, closuresOf, levelIn } from "./closing";
import { compact, fact, phrase } from "./phrase";
import { pointsOf } from "./points";
import type { CheckGroupView, RuleContext, Ruleset, Summary } from "./ruleset";
import { fatigueOf } from "./shared-state";
import { slotAsSpell } from "./spell";
import { range } from "./tables";

const readsTide = (rule: CustomRule) => formulasOf(rule).some(({ formula }) => formula.includes("@tide"));

const closedViews = (ctx: RuleContext): CheckGroupView[] =>
  closuresOf(ctx).map(({ id, rounds }) => {
    const level = levelIn(id);
    return {
      id,
      label: closedPhrase(id),
      open: false,
      levels: level === undefined ? undefined : [level],
      detail: rounds ? phrase("gate.forRounds", { count: rounds }) : phrase("gate.untilRest"),
    };
  });

/** How a caster stands: the ruleset's own account, with what custom rules add to it. */
export function summaryOf(ruleset: Ruleset, ctx: RuleContext): Summary {
  const own = ruleset.summary(ctx);
  const closed = closedViews(ctx);
  const closesLevels = ctx.customRules?.some(({ then }) => then.some(({ close }) => close === "level"));
  const isAffordable = (level: number) => !ruleset.quote(ctx, slotAsSpell(level), { level }, {}).refusal;
  const open = own.open ?? (closesLevels ? range(1, highestOfAll(ctx)).filter(isAffordable) : undefined);
  const isClosed = (level: number) => closed.some(({ levels }) => levels?.includes(level));
  const casts = ruleset.keepsSlots ? 0 : specialisation(ctx).castsPerTwoRounds;
  return {
    ...own,
    open: open?.filter((level) => !isClosed(level)),
    checkGroups: [
      ...(own.checkGroups ?? []).filter(({ open, levels }) => !open || !levels?.every(isClosed)),
      ...closed,
    ],
    counters: counterViews(ctx, pointsOf(ruleset, ctx)),
    facts: compact([...(own.facts ?? []), casts > 0 && fact("castsPerRound", casts % 2 ? `${casts}/2` : casts / 2)]),
    uses: {
      ...own.uses,
      // Rest is what lifts fatigue.
      pace: own.uses?.pace === true || fatigueOf(ctx.body) > 0,
      tide: own.uses?.tide === true || ctx.customRules?.some(readsTide),
    },
  };
}
