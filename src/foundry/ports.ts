import type { Ports } from "../play/ports";
import { RULESETS } from "../rules/rulesets";
import { isFighting } from "./actors";
import { postCard, strikeOut } from "./chat";
import { measure, roll } from "./dice";
import { confirmRisks } from "./prompts";
import { store } from "./store";
import type { SystemHost } from "./system-host";

export const foundryPorts = (host: SystemHost): Ports<Actor> => ({
  rulesets: RULESETS,
  host,
  store,
  clock: { now: () => game.time.worldTime, isFighting },
  dice: { roll, measure },
  user: {
    current: () => ({ id: game.user.id, gm: game.user.isGM }),
    owns: (actor) => actor.isOwner && !actor.pack,
    confirm: confirmRisks,
  },
  chat: { post: postCard, strikeOut },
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
