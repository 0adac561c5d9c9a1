import type { AnyObject } from "@league-of-foundry-developers/foundry-vtt-types/utils";
import type { Choices } from "../core/model/choices";
import type { Spell } from "../core/model/creature";
import type { CastResult, Preview } from "../core/model/ruleset";

declare global {
  interface SettingConfig {
    "unslotted.ruleset": string;
    "unslotted.rules": AnyObject;
    "unslotted.remembered": AnyObject;
    "unslotted.welcomed": boolean;
  }
}

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  interface AssumeHookRan {
    ready: never;
  }

  namespace Hooks {
    interface HookConfig {
      "unslotted.ready": (api: object) => void;
      /** With no actor, any caster may have changed: it was the clock, the rules or the list of actors. */
      "unslotted.change": (actor?: Actor) => void;
      "unslotted.preCast": (
        actor: Actor,
        spell: Spell,
        choices: Choices,
        quote: Omit<Preview, "alternatives">,
      ) => unknown;
      "unslotted.cast": (actor: Actor, cast: CastResult & { key: string; spell: string; held: boolean }) => void;
      "unslotted.record": (actor: Actor, entry: { key: string; kind: string }) => void;
      "unslotted.undo": (actor: Actor, entry: { key: string }) => void;
    }
  }
}
