import { expectFound } from "../../../features/self-test/expect";
import type { SystemSelfTest } from "../../../features/self-test/types";
import { asActor5e } from "../system";
import { actorProbes } from "./actor-probes";
import { casterData, NO_DIALOG, NO_ROLL } from "./caster";
import { markupProbes } from "./markup-probes";
import { useProbes } from "./use-probes";

export const dnd5eSelfTest: SystemSelfTest = {
  caster: casterData,
  click: ({ actor, spell }) =>
    expectFound("the spell", asActor5e(actor).items.get(spell.id ?? "")).use(NO_ROLL, NO_DIALOG),
  slots: ({ actor }) => foundry.utils.getProperty(actor._source, "system.spells"),
  penalised(actor) {
    const at = (path: string) => foundry.utils.getProperty(actor, `system.${path}`);
    // dnd5e 6's path comes first, and 5.3's second.
    return [
      at("attributes.ac.value"),
      at("attributes.movement.speeds.walk") ?? at("attributes.movement.walk"),
      at("rolls.attack.msak.bonus") ?? at("bonuses.msak.attack"),
    ];
  },
  probes: { ...useProbes, ...markupProbes, ...actorProbes },
};
