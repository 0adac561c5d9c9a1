import { durationPhrase } from "../../core/model/casting-time";
import { list, t } from "../../foundry/i18n";
import { runtime } from "../../foundry/runtime";
import { clockBehind } from "../../foundry/time";
import { nameOf } from "./members";

/** A notice names this many casters, and counts any more. */
const MOST_NAMES = 4;

const twoDigits = (value: number): string => String(value).padStart(2, "0");

/** The world's time to the minute, so that a calendar's ticks redraw nothing. */
export function clockView() {
  const { calendar, components } = game.time;
  const { year, day, month, dayOfMonth, hour, minute } = components;
  // A calendar need not have months.
  const monthName = calendar.months?.values[month]?.name;
  const shareOfDay = hour / calendar.days.hoursPerDay;
  return {
    time: `${twoDigits(hour)}:${twoDigits(minute)}`,
    date: monthName
      ? t("party.date", { day: dayOfMonth + 1, month: game.i18n.localize(monthName), year: String(year) })
      : t("party.day", { day: day + 1, year: String(year) }),
    icon: shareOfDay >= 0.25 && shareOfDay < 0.75 ? "fa-sun" : "fa-moon",
  };
}

/** Says who recovers nothing because the clock was set back, if anyone. */
export function clockBehindNotice(): string | undefined {
  const behind = clockBehind();
  if (!behind) return undefined;
  const { actors, seconds } = behind;
  const time = durationPhrase(seconds, runtime.system.round());
  return actors.length > MOST_NAMES
    ? t("party.behindMany", { time, count: actors.length })
    : t("party.behind", { time, names: list(actors.map(nameOf)) });
}
