import { phrase } from "../core/model/phrase";
import { inform } from "../foundry/notify";
import { runtime } from "../foundry/runtime";

/** Tells the caster when a long casting completes. It is worked out on their client, so it writes nothing. */

const casting = new Set<Actor>();

function timerOf(actor: Actor) {
  const snapshot = runtime.casters.read(actor);
  return snapshot.status === "caster" ? snapshot.ctx.body.timers.casting : undefined;
}

function follow(actor: Actor): void {
  if (timerOf(actor)?.left) casting.add(actor);
}

export function watchCastings(): void {
  if (!game.user.isGM) game.actors.filter((actor) => actor.isOwner).forEach(follow);
  Hooks.on("unslotted.cast", follow);
  Hooks.on("unslotted.change", (changed) => {
    for (const actor of casting) {
      if (changed && changed !== actor) continue;
      const timer = timerOf(actor);
      if (timer?.left) continue;
      casting.delete(actor);
      if (timer) inform(phrase("timer.reminder", { name: actor.name, spell: timer.label ?? "" }));
    }
  });
}
