import { perform, type PerformOptions } from "./perform";
import type { WritingDesk } from "./record";
import type { Step } from "./steps";
import { undo } from "./undo";
import { coverWithClock, keepUp } from "./upkeep";

/** The use cases that write. The caller holds the actor's lock. */
export const createActs = <Actor extends object>(desk: WritingDesk<Actor>) => ({
  perform: (actor: Actor, steps: Step[], options?: PerformOptions) => perform(desk, actor, steps, options),
  undo: (actor: Actor, key: string) => undo(desk, actor, key),
  coverWithClock: (actor: Actor, key: string, startedAt: number) => coverWithClock(desk, actor, key, startedAt),
  keepUp: (actor: Actor) => keepUp(desk, actor),
});

export type Acts<Actor extends object> = ReturnType<typeof createActs<Actor>>;
