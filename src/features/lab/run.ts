import type { Ruleset } from "../../core/model/ruleset";
import { CASTER_LEVELS, levelDetails, onSlots, wholeDay, type LevelDetails } from "./model/figures";
import type { DayFigures, Pause } from "./model/play-day";
import { relevantOptions } from "./model/relevant-options";
import { setUpAt, type Experiment } from "./model/set-up";

/** The longest that the lab works without giving the page a turn. */
const SLICE_MS = 15;

/** A line of the chart, or its bars. */
export interface Line {
  label: string;
  experiment: Experiment;
  /** By caster level. */
  days: Map<number, DayFigures>;
}

/** Works out the figures for one state of the form, a slice at a time, starting with what the GM is looking at. */
export class LabRun {
  readonly lines: [Line, ...Line[]];
  readonly slots: Line;
  /** Of the first line, by caster level. */
  readonly details = new Map<number, LevelDetails>();
  options?: { ruleset: Ruleset; names: string[] };
  #stop = new AbortController();

  constructor(experiments: (Experiment & { label: string })[], slotsLabel: string) {
    const [first, ...others] = experiments.map((experiment): Line => ({
      label: experiment.label,
      experiment,
      days: new Map(),
    }));
    if (!first) throw new Error("The lab needs rules to play");
    this.lines = [first, ...others];
    this.slots = { label: slotsLabel, experiment: onSlots(first.experiment), days: new Map() };
  }

  get isComplete(): boolean {
    return [this.slots, ...this.lines].every(({ days }) => days.size === CASTER_LEVELS.length) && !!this.options;
  }

  stop(): void {
    this.#stop.abort();
  }

  /** Does whatever is still missing, and calls `onProgress` as each piece is done. It stops any earlier call. */
  async work(casterLevel: number, onProgress: (part: "results" | "options") => void): Promise<void> {
    this.stop();
    const { signal } = (this.#stop = new AbortController());
    const pause = pauseEvery(SLICE_MS, signal);
    const { experiment } = this.lines[0];
    const playLevel = async (level: number) => {
      for (const line of [this.slots, ...this.lines]) {
        if (!line.days.has(level)) line.days.set(level, await wholeDay(line.experiment, level, pause));
      }
    };
    try {
      await playLevel(casterLevel);
      onProgress("results");
      if (!this.details.has(casterLevel))
        this.details.set(casterLevel, await levelDetails(experiment, casterLevel, pause));
      onProgress("results");
      for (const level of CASTER_LEVELS) {
        await playLevel(level);
        onProgress("results");
      }
      if (this.options) return;
      this.options = {
        ruleset: (await setUpAt(experiment, 1)).ruleset,
        names: await relevantOptions(experiment, pause),
      };
      onProgress("options");
      onProgress("results");
    } catch (error) {
      if (error !== signal.reason) throw error;
    }
  }
}

function pauseEvery(milliseconds: number, signal: AbortSignal): Pause {
  let resumedAt = performance.now();
  return () => {
    signal.throwIfAborted();
    if (performance.now() - resumedAt < milliseconds) return undefined;
    return new Promise((resolve) => setTimeout(resolve)).then(() => {
      resumedAt = performance.now();
    });
  };
}
