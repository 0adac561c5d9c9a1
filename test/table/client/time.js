import { Hooks } from "./hooks.js";

const DAYS = { daysPerYear: 365, hoursPerDay: 24, minutesPerHour: 60, secondsPerMinute: 60 };

/** Days of equal length, with no months or leap years. A test may change `days` to try a day that is not 24 hours. */
class Calendar {
  days = { ...DAYS };

  #secondsPer() {
    const minute = this.days.secondsPerMinute;
    const hour = minute * this.days.minutesPerHour;
    const day = hour * this.days.hoursPerDay;
    return Object.entries({ year: day * this.days.daysPerYear, day, hour, minute, second: 1 });
  }

  componentsToTime(components) {
    return this.#secondsPer().reduce((time, [unit, seconds]) => time + (components[unit] ?? 0) * seconds, 0);
  }

  timeToComponents(time = 0) {
    const components = {};
    for (const [unit, seconds] of this.#secondsPer()) {
      components[unit] = Math.floor(time / seconds);
      time -= components[unit] * seconds;
    }
    return components;
  }
}

export class GameTime {
  calendar = new Calendar();

  constructor(settings) {
    const onChange = (worldTime, options, userId) => {
      const delta = worldTime - this.worldTime;
      this.worldTime = worldTime;
      Hooks.callAll("updateWorldTime", worldTime, delta, options, userId);
    };
    settings.register("core", "time", { scope: "world", type: Number, default: 0, onChange });
    this.worldTime = settings.get("core", "time");
  }

  get serverTime() {
    return Date.now();
  }

  get components() {
    return this.calendar.timeToComponents(this.worldTime);
  }

  advance(delta, options) {
    return this.set(this.worldTime + this.#seconds(delta), options);
  }

  set(time, options) {
    return game.settings.set("core", "time", this.#seconds(time), options);
  }

  #seconds(time) {
    return typeof time === "number" ? time : this.calendar.componentsToTime(time);
  }
}
