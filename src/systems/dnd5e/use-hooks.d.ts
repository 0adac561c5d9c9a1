/** The hooks of dnd5e's uses, rolls and rests that the module listens to. */
import type {
  Activity,
  Actor5e,
  Data,
  Item5e,
  MessageConfig,
  RestConfig,
  RollConfig,
  RollProcess,
  Usage,
  UsageUpdates,
} from "./types";

type BuildHook = (process: RollProcess<Partial<Activity>>, roll: RollConfig, index: number) => void;

declare global {
  interface SettingConfig {
    "dnd5e.restVariant": string;
  }
}

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      "dnd5e.activityConsumption": (
        activity: Activity,
        usage: Usage,
        message: MessageConfig,
        updates: UsageUpdates,
      ) => void;
      "dnd5e.postActivityConsumption": HookConfig["dnd5e.activityConsumption"];
      "dnd5e.preBeginConcentrating": (actor: Actor5e, item: Item5e, effectData: Data) => void;

      "dnd5e.postBuildAttackRollConfig": BuildHook;
      "dnd5e.rollAttack": (rolls: Roll[], data: { subject?: Partial<Activity> }) => void;
      "dnd5e.preRollDamage": (process: RollProcess<Activity>, dialog: Data, message: MessageConfig) => void;
      "dnd5e.postBuildDamageRollConfig": BuildHook;
      "dnd5e.postDamageRollConfiguration": (
        rolls: Roll[],
        process: RollProcess<Activity>,
        dialog: Data,
        message: MessageConfig,
      ) => void;

      renderD20RollConfigurationDialog: (dialog: { config: RollProcess<Actor5e> }, element: HTMLElement) => void;
      "dnd5e.buildSavingThrowRollConfig": (
        dialog: { config: RollProcess<Actor5e> },
        roll: Required<RollConfig>,
        form: FormData | undefined,
        index: number,
      ) => void;
      "dnd5e.postSavingThrowRollConfiguration": (
        rolls: Roll[],
        process: RollProcess<Actor5e>,
        dialog: Data,
        message: MessageConfig,
      ) => boolean;
      "dnd5e.rollSavingThrow": (rolls: Roll[], data: { subject: Actor5e }) => void;

      /** Every type of rest has a hook like this one, named after it. */
      "dnd5e.longRest": (actor: Actor5e, config: RestConfig) => void;
      "dnd5e.preRestCompleted": (actor: Actor5e, result: { updateData: Data }, config: RestConfig) => void;
      "dnd5e.restCompleted": (actor: Actor5e) => void;
      "dnd5e.groupRestCompleted": () => void;

      "dnd5e.preAdvancementManagerComplete": (manager: unknown, updates: { flags?: Data }) => void;
      "dnd5e.revertOriginalForm": (actor: Actor5e) => void;
    }
  }
}
