import type { Edition } from "./creature";
import { phrase, type Phrase } from "./phrase";

type TimeUnit = "reaction" | "segment" | "round" | "minute" | "turn" | "hour" | "day";

export interface CastingTime {
  amount: number;
  unit: TimeUnit;
}

export const MINUTE = 60;
export const HOUR = 3600;
export const DAY = 86_400;

const UNIT_WORDS: [TimeUnit, RegExp][] = [
  ["segment", /^(segments?|segs?|s)$/],
  ["round", /^(rounds?|rnds?|rds?|r|(bonus )?actions?)$/],
  ["minute", /^(minutes?|mins?)$/],
  ["turn", /^(turns?|trns?|t)$/],
  ["hour", /^(hours?|hrs?|h)$/],
  ["day", /^days?$/],
];

/** Half of one unit, in the next unit down. In AD&D a minute is a round. */
const halfOf = (unit: TimeUnit, edition: Edition): CastingTime | undefined => {
  const fifth = edition === "5e";
  const halves: Partial<Record<TimeUnit, CastingTime>> = {
    day: { amount: 12, unit: "hour" },
    hour: { amount: 3, unit: "turn" },
    turn: { amount: 5, unit: fifth ? "minute" : "round" },
    minute: { amount: 5, unit: fifth ? "round" : "segment" },
    round: fifth ? undefined : { amount: 5, unit: "segment" },
  };
  return halves[unit];
};

/** Reads a casting time as tables type it. Anything open-ended, such as "Special" or "2d12 hours", is unreadable. */
export function readTime(text: string, bare: "segments" | "rounds"): CastingTime | undefined {
  const tidy = text.toLowerCase().replace(/\s+/g, " ").trim().replace(/\.$/, "");
  if (/^(1 )?reaction$/.test(tidy)) return { amount: 1, unit: "reaction" };
  const [, digits, word] = /^(\d{1,4}|1\/2|½|one)? ?([a-z ]*)$/.exec(tidy) ?? [];
  const unnamed = bare === "rounds" ? "round" : "segment";
  const unit = word ? UNIT_WORDS.find(([, spelling]) => spelling.test(word))?.[0] : digits && unnamed;
  if (!unit) return undefined;
  if (digits === "1/2" || digits === "½") return halfOf(unit, "adnd");
  const amount = digits === undefined || digits === "one" ? 1 : Number(digits);
  return amount > 0 ? { amount, unit } : undefined;
}

/** Why an option that needs the casting time is off. */
export const whyNoTime = (text: string): Phrase =>
  text.trim() ? phrase("why.unreadableTime", { time: text }) : phrase("why.noTime");

/** Takes off one unit a step. Gives nothing where that would go below the shortest time of the edition. */
export function shorten(time: CastingTime | undefined, steps: number, edition: Edition): CastingTime | undefined {
  if (!time || steps === 0) return time;
  const shorter = time.amount > 1 ? { ...time, amount: time.amount - 1 } : halfOf(time.unit, edition);
  return shorten(shorter, steps - 1, edition);
}

export function secondsOf({ amount, unit }: CastingTime, round: number): number {
  const lengths = { reaction: 0, segment: round / 10, round, minute: MINUTE, turn: 10 * MINUTE, hour: HOUR, day: DAY };
  return amount * lengths[unit];
}

/** The spelling that the API and replay files use: "3" for segments, "1 round", "2 turns". */
export function spellTime({ amount, unit }: CastingTime): string {
  if (unit === "reaction") return unit;
  return unit === "segment" ? String(amount) : `${amount} ${unit}${amount === 1 ? "" : "s"}`;
}

export const timePhrase = ({ amount, unit }: CastingTime): Phrase => phrase(`unit.${unit}`, { count: amount });

/** A span of game time in the unit that a player would use for it. */
export function durationPhrase(seconds: number, round: number): Phrase {
  const minutes = Math.ceil(seconds / MINUTE - 1e-6);
  if (seconds < 10 * round) return timePhrase({ amount: Math.ceil(seconds / round - 1e-6), unit: "round" });
  if (minutes < 60) return timePhrase({ amount: minutes, unit: "minute" });
  if (minutes % 60 === 0) return timePhrase({ amount: minutes / 60, unit: "hour" });
  return phrase("unit.hoursAndMinutes", { hours: Math.floor(minutes / 60), minutes: minutes % 60 });
}
