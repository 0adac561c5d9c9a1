import { createDesk } from "../core/service/desk";
import { createPlay, type Play } from "../core/service/caster-service";
import type { Ports } from "../core/service/ports";
import { RULESETS } from "../core/rulesets";
import { isFighting } from "./actors";
import { formulaRange } from "./formulas";
import { onDemand } from "./on-demand";
import { store } from "./store";
import type { SystemAdapter } from "../systems/adapter";

const foundryPorts = (host: SystemAdapter): Ports<Actor> => ({
  rulesets: RULESETS,
  host,
  store,
  clock: { now: () => game.time.worldTime, isFighting },
  measure: formulaRange,
  user: {
    current: () => ({ id: game.user.id, gm: game.user.isGM }),
    owns: (actor) => actor.isOwner && !actor.pack,
  },
  events: {
    // Listeners get copies, so that none can change the cast behind the quote's back.
    beforeCast: (actor, spell, choices, { cost, left, chance, fatigue, effect }) =>
      Hooks.call("unslotted.preCast", actor, { ...spell }, foundry.utils.deepClone(choices), {
        cost,
        left,
        chance,
        fatigue,
        effect: effect && { ...effect },
      }),
    recorded(actor, { key, card, result }) {
      Hooks.callAll("unslotted.record", actor, { key, kind: card.kind });
      if (result) Hooks.callAll("unslotted.cast", actor, { ...result, key, spell: card.name ?? "" });
    },
    undone: (actor, key) => Hooks.callAll("unslotted.undo", actor, { key }),
  },
});

export function foundryPlay(host: SystemAdapter): Play<Actor> {
  const desk = createDesk(foundryPorts(host));
  return createPlay(
    desk,
    onDemand(async () => (await import("./effects")).foundryActs(desk, await host.acts())),
  );
}
