import { fatigueOf, isRunning, SEVERE } from "../../model/shared-state";
import { plainEffect, shortName } from "../../model/quote";
import { highestLevel } from "../../model/caster";
import type { Choice, Choices } from "../../model/choices";
import type { Spell } from "../../model/creature";
import { fact, note, percent, present, refuse, type Note } from "../../model/phrase";
import type { Outcome, Preview, Quote } from "../../model/ruleset";
import { range } from "../../model/tables";
import { bandAt, chanceOf, checkedLevels, checkFor, gateFor, gateNote, isClosed, rollCheck } from "./check";
import type { CheckChange, CheckScene, Gate } from "./state";

const DEADLY_EXHAUSTION = 6;

const isDaily = ({ options }: CheckScene, level: number): boolean => level >= options.dailyFrom;

/** The band that an academic cast checks against, if the caster has one. */
const standardGate = (scene: CheckScene, level: number): Gate | undefined =>
  checkedLevels(scene).some((each) => bandAt(scene, each) === "standard") ? { id: "standard", level } : undefined;

/** Whether the first turn of this very cast was taken last round. */
const isBuilt = ({ body }: CheckScene, spell: Spell, level: number): boolean =>
  body.timers.building?.label === shortName(spell.name) && body.timers.building.amount === level;

function sorceryObstacle(scene: CheckScene, level: number): Note | undefined {
  const price = scene.options.sorceryPrices[level - 1];
  const points = scene.caster.sorceryPoints ?? 0;
  if (price === undefined) return note("why.sorceryLevel");
  if (isRunning(scene.body, "sorcery")) return note("why.sorceryOnce");
  return price > points ? note("why.sorceryShort", { price, points }) : undefined;
}

function academicObstacle(scene: CheckScene, level: number): Note | undefined {
  const standard = standardGate(scene, level);
  return !standard || isClosed(scene, standard) ? note("why.noStandardBand") : undefined;
}

export function choices(scene: CheckScene, spell: Spell, { level }: Choices): Choice[] {
  const { caster, options, body } = scene;
  if (level === 0 || isDaily(scene, level)) return [];
  const hard = options.style === "bands" && bandAt(scene, level) === "hard";
  const studious = options.academic && caster.classes.some(({ calling }) => calling === "wizard");
  const spent = caster.edition === "adnd" && fatigueOf(body) >= SEVERE;
  return present<Choice>([
    caster.sorceryPoints !== undefined &&
      spell.source === "book" && { kind: "toggle", name: "sorcery", unavailable: sorceryObstacle(scene, level) },
    studious &&
      hard &&
      spell.source === "book" && {
        kind: "toggle",
        name: "academic",
        unavailable: academicObstacle(scene, level),
        moot: isBuilt(scene, spell, level),
      },
    {
      kind: "toggle",
      name: "burnout",
      moot: !options.burnout || !isClosed(scene, gateFor(scene, spell, level)),
      unavailable: spent ? note("why.tooTired") : undefined,
    },
  ]);
}

/** The open ways to cast a closed spell, the cheapest first. */
function waysAround(scene: CheckScene, spell: Spell, chosen: Choices): NonNullable<Preview["ways"]> {
  const higher = scene.caster.edition === "5e" ? range(chosen.level + 1, highestLevel(scene)) : [];
  const level = higher.find((each) => !directly(scene, spell, { level: each }).refusal);
  const toggles = choices(scene, spell, chosen).filter(
    (each) => each.kind === "toggle" && !each.moot && !each.unavailable,
  );
  const price = scene.options.sorceryPrices[chosen.level - 1] ?? 0;
  return present<NonNullable<Preview["ways"]>[number]>([
    level && { label: note("way.upcast", { level }), choices: { level } },
    ...toggles.map(({ name }) => ({ label: note(`way.${name}`, { price }), choices: { [name]: true } })),
  ]);
}

/** A cast that rolls nothing. `how` names the reason. */
function unchecked(
  scene: CheckScene,
  spell: Spell,
  level: number,
  how: string,
  outcome: Outcome<CheckChange>,
): Quote<CheckChange> {
  const effect = plainEffect(scene, spell, level);
  const values = { level, price: outcome.toll?.sorceryPoints ?? 0 };
  const tag = note(`unchecked.${how}.tag`, values);
  return {
    tag,
    brief: tag,
    effect,
    chance: 1,
    facts: [fact("check", note(`unchecked.${how}.fact`, values))],
    resolve: () => ({
      ...outcome,
      lines: [note(`unchecked.${how}.card`, values)],
      result: { ...effect, goesOff: true },
    }),
  };
}

function checked(scene: CheckScene, spell: Spell, chosen: Choices): Quote<CheckChange> {
  const { caster } = scene;
  const { level } = chosen;
  const built = isBuilt(scene, spell, level) && !academicObstacle(scene, level);
  const sameRound = scene.body.fighting && (scene.body.timers.building?.left ?? 0) > caster.round;
  if (built && sameRound) return refuse("notYetBuilt");
  const starts = !built && chosen.academic === true;
  const gate = (built || starts ? standardGate(scene, level) : undefined) ?? gateFor(scene, spell, level);
  const what = gateNote(scene, gate);
  const burns = isClosed(scene, gate);
  if (burns && !(chosen.burnout && scene.options.burnout)) {
    return { tag: note("tag.closed"), brief: note("tag.closed"), ...refuse("closed", { what }) };
  }

  const check = checkFor(scene, gate, spell);
  const chance = chanceOf(check);
  const effect = plainEffect(scene, spell, level);
  const fifth = caster.edition === "5e";
  const kills = burns && fifth && (caster.exhaustion ?? 0) + 1 >= DEADLY_EXHAUSTION;
  const roll = { faces: check.faces, needed: Math.max(check.floor, check.target - check.bonus) };
  return {
    chance,
    effect,
    tag: note("tag.chance", { percent: percent(chance) }),
    brief: note("brief.chance", { percent: percent(chance) }),
    risks: kills ? [note("risk.exhaustion")] : [],
    facts: present([
      fact("check", note(`fact.roll.${check.keep ?? "plain"}`, roll)),
      fact("chance", note("tag.chance", { percent: percent(chance) })),
      fact("atStake", what),
      burns && fact("cost", note(fifth ? "fact.exhaustion" : "fact.burnout")),
      (starts || built) && fact("academic", note(starts ? "fact.firstTurn" : "fact.secondTurn")),
    ]),
    async resolve(dice) {
      const passed = await rollCheck(check, dice);
      const building = { left: starts && passed ? 2 * caster.round : 0, amount: level };
      return {
        change: {
          reopen: burns ? gate.id : undefined,
          burnout: burns && !fifth ? 1 : undefined,
          ...(passed ? { passed } : { close: gate }),
          timers: starts || isRunning(scene.body, "building") ? { building } : undefined,
        },
        toll: { exhaustion: burns && fifth ? 1 : 0 },
        lines: present([
          burns && note(fifth ? "card.exhaustion" : "card.burnout"),
          starts && note(passed ? "card.building" : "card.lost", { spell: spell.name }),
          note(passed ? "card.passed" : "card.failed", { what }),
        ]),
        result: { ...effect, passed, goesOff: !starts },
      };
    },
  };
}

function directly(scene: CheckScene, spell: Spell, chosen: Choices): Quote<CheckChange> {
  const { state, options, caster } = scene;
  const { level } = chosen;
  const highest = highestLevel(scene, spell);
  if (level > highest) return refuse("aboveHighest", { level, highest });
  if (chosen.sorcery) {
    return unchecked(scene, spell, level, "sorcery", {
      change: { timers: { sorcery: { left: caster.round } } },
      toll: { sorceryPoints: options.sorceryPrices[level - 1] },
    });
  }
  if (state.unchecked.includes(level))
    return unchecked(scene, spell, level, "granted", { change: { useGrant: level } });
  if (!isDaily(scene, level)) return checked(scene, spell, chosen);
  if (!state.usedToday.includes(level)) return unchecked(scene, spell, level, "daily", { change: { useDaily: level } });
  return { tag: note("tag.closed"), brief: note("tag.closed"), ...refuse("onceADay", { level }) };
}

export function quote(scene: CheckScene, spell: Spell, chosen: Choices): Quote<CheckChange> {
  const direct = directly(scene, spell, chosen);
  return direct.refusal ? { ...direct, ways: waysAround(scene, spell, chosen) } : direct;
}
