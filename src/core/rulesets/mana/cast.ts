import { plainEffect } from "../../model/quote";
import { casterLevelFor, highestLevel } from "../../model/caster";
import { secondsOf, whyNoTime, type CastingTime } from "../../model/casting-time";
import { countOf, listOf, type Choice, type Choices } from "../../model/choices";
import type { Spell } from "../../model/creature";
import { fact, note, present, refuse, type Note } from "../../model/phrase";
import { adoptSeed } from "../pools/preparation";
import { quotePoints, type PointCast } from "../pools/point-cast";
import type { Quote } from "../../model/ruleset";
import { attunement } from "./book";
import { pool } from "./pool";
import type { ManaChange, ManaScene } from "./state";
import { strainOf } from "./strain";

/** The casting time under the `prolonged` limitation, or why there is none. */
function prolonged(scene: ManaScene, spell: Spell, level: number): CastingTime | Note {
  const { round, edition } = scene.caster;
  const { time } = plainEffect(scene, spell, level);
  if (!time) return whyNoTime(spell.time);
  if (time.unit === "reaction") return note("why.reaction");
  const seconds = secondsOf(time, round);
  if (edition === "5e")
    return seconds > round ? note("why.alreadySlow") : { amount: Math.max(2, level), unit: "round" };
  return seconds >= round ? note("why.alreadySlow") : { amount: time.amount, unit: "round" };
}

export function choices(scene: ManaScene, spell: Spell, chosen: Choices): Choice[] {
  const { caster, options } = scene;
  if (spell.level === 0 || spell.source !== "book") return [];
  const fifth = caster.edition === "5e";
  const unattuned = attunement(scene).holds(spell) ? undefined : note("why.unattuned");
  const headroom = fifth ? highestLevel(scene) - chosen.level : Infinity;
  const slow = prolonged(scene, spell, chosen.level);
  return present<Choice>([
    options.mostBoosts > 0 && {
      kind: "count",
      name: "boost",
      max: Math.min(options.mostBoosts, headroom),
      unavailable: unattuned ?? (headroom > 0 ? undefined : note("why.atHighest")),
    },
    options.mostLimits > 0 && {
      kind: "several",
      name: "limits",
      most: options.mostLimits,
      unavailable: unattuned,
      remember: true,
      items: present([
        !fifth && { name: "reduced-power" },
        { name: "prolonged", unavailable: "code" in slow ? slow : undefined },
        { name: "condition" },
      ]),
    },
    listOf(chosen, "limits").includes("condition") && { kind: "text", name: "condition", remember: true },
  ]);
}

function refusalOf(scene: ManaScene, spell: Spell, level: number): Note | undefined {
  const highest = highestLevel(scene, spell);
  const reach = scene.caster.edition === "adnd" ? scene.options.learnAbove.length : 0;
  if (level > highest + reach) return refuse("aboveHighest", { level, highest }).refusal;
  return attunement(scene).knows(spell) ? undefined : refuse("unlearned", { spell: spell.name }).refusal;
}

export function quote(scene: ManaScene, spell: Spell, chosen: Choices): Quote<ManaChange> {
  const { caster, options } = scene;
  const { level } = chosen;
  const memory = attunement(scene);
  const attuned = memory.holds(spell);
  const boost = countOf(chosen, "boost");
  const limits = listOf(chosen, "limits");
  const extraScaling = caster.edition === "5e" ? boost : 0;
  const divisor = limits.includes("reduced-power") ? options.reducedPowerDivisor : 1;
  const slow = limits.includes("prolonged") ? prolonged(scene, spell, level) : undefined;
  const tires = options.fatigue && spell.source === "book" && (level > 0 || caster.edition === "adnd");
  const strain: PointCast<ManaChange> = tires ? strainOf(scene, level + extraScaling) : {};
  const circumstance = typeof chosen.condition === "string" ? chosen.condition.trim() : "";

  return quotePoints(scene, pool(scene), spell, level, {
    ...strain,
    refusal: refusalOf(scene, spell, level),
    factor: attuned
      ? 1 + (options.boostPercent * boost - options.limitPercent * limits.length) / 100
      : options.freeMagicFactor,
    effect: {
      casterLevel: Math.max(1, Math.floor((casterLevelFor(caster, spell) + boost) / divisor)),
      extraScaling,
      ...(slow && "unit" in slow && { time: slow }),
    },
    facts: present([
      !attuned && fact("magic", note("fact.freeMagic", { factor: options.freeMagicFactor })),
      ...(strain.facts ?? []),
    ]),
    async aftermath(dice) {
      const after = await strain.aftermath?.(dice);
      return {
        ...after,
        change: { ...adoptSeed(scene, (each) => memory.places(each)), ...after?.change },
        lines: present([
          !attuned && note("card.freeMagic"),
          limits.includes("condition") &&
            note(circumstance ? "card.condition" : "card.someCondition", { circumstance }),
          ...(after?.lines ?? []),
        ]),
      };
    },
  });
}
