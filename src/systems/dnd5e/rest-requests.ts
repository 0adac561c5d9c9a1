/**
 * A GM can ask for a rest in chat, and each player takes it later. The clock may have moved over that rest already:
 * dnd5e moves it just after asking, and Rest Recovery just before. Neither says so on the request.
 */
import { MINUTE } from "../../core/model/casting-time";
import { flagPath, storedFlag } from "../../foundry/flags";
import type { Message5e } from "./types";

interface Advance {
  start: number;
  seconds: number;
}

/** The clock as it stood when a rest was asked for. */
interface RequestClock {
  time: number;
  /** The GM's own move of the clock, a moment earlier. */
  advance?: Advance;
}

declare module "../../foundry/flags" {
  interface Flags {
    clock: ChatMessage;
  }
}

/** How soon after moving the clock a request must come to count as part of the same act. */
const SAME_ACT_MS = 5000;

/** When a requested rest began, if the clock has been moved over it. */
export function startCoveredByClock(request: Message5e, seconds: number): number | undefined {
  const { time = Infinity, advance } = (storedFlag(request, "clock") ?? {}) as Partial<RequestClock>;
  if (game.time.worldTime - time >= seconds) return time;
  return advance?.seconds === seconds ? advance.start : undefined;
}

export function watchRestRequests(): void {
  let latest: { advance: Advance; until: number } | undefined;

  Hooks.on("updateWorldTime", (time, seconds, _options, userId) => {
    // A calendar's ticks are no rest, and must not hide the move before them.
    if (userId !== game.user.id || (seconds >= 0 && seconds < MINUTE)) return;
    latest = { advance: { start: time - seconds, seconds }, until: Date.now() + SAME_ACT_MS };
  });
  // That move belonged to the rest that has just ended.
  for (const hook of ["dnd5e.restCompleted", "dnd5e.groupRestCompleted"] as const)
    Hooks.on(hook, () => (latest = undefined));

  Hooks.on("preCreateChatMessage", (document) => {
    const message = document as Message5e;
    if (message.system.handler !== "rest") return;
    const advance = latest && Date.now() < latest.until && { advance: latest.advance };
    message.updateSource({ [flagPath("clock")]: { time: game.time.worldTime, ...advance } });
    latest = undefined;
  });
}
