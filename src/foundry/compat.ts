import type { EffectChange } from "../systems/adapter";

/** This folder holds all that differs between Foundry 13 and 14. The published types stop at 13, hence the declarations here. */

declare const _del: unknown;
declare const _replace: (value: unknown) => unknown;

interface StoredChange {
  key: string;
  value: unknown;
  mode?: number;
  type?: string;
  priority?: number | null;
}

export const isV14 = (): boolean => game.release.generation >= 14;

const withPrefix = (path: string, prefix: string): string => path.replace(/[^.]+$/, (key) => prefix + key);

/** The part of an update that deletes a key. */
export const deleting = (path: string): Record<string, unknown> =>
  isV14() ? { [path]: _del } : { [withPrefix(path, "-=")]: null };

/** The part of an update that replaces an object where it would otherwise be merged. */
export const replacing = (path: string, value: unknown): Record<string, unknown> =>
  isV14() ? { [path]: _replace(value) } : { [withPrefix(path, "==")]: value };

/** Version 13 numbers its operations in this order, and has no subtraction. */
export const MODES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"];

/** An effect's changes, each with its operation by name and the priority that Foundry would give it. */
export function changesOf(
  effect: ActiveEffect,
): { key: string; value: unknown; operation: string; priority: number }[] {
  const { changes = [] } = (isV14() ? effect.system : effect) as { changes?: StoredChange[] };
  return changes.map(({ key, value, mode = 0, type, priority }) => {
    const operation = (isV14() ? type : MODES[mode]) ?? "custom";
    return { key, value, operation, priority: priority ?? 10 * MODES.indexOf(operation.replace("subtract", "add")) };
  });
}

type MessageData = Record<string, unknown>;

interface ChatModes {
  applyMode(data: MessageData, mode: string): unknown;
  applyRollMode(data: MessageData, mode: string): unknown;
}

/** The visibility chosen in the chat box. */
function currentMode(): string {
  const settings = game.settings as unknown as { get(namespace: string, key: string): string };
  return settings.get("core", isV14() ? "messageMode" : "rollMode");
}

export const gmMode = (): string => (isV14() ? "gm" : "gmroll");

export const isPublicMode = (mode = currentMode()): boolean => ["publicroll", "public", "ic"].includes(mode);

export function applyMode(data: MessageData, mode = currentMode()): void {
  const modes = ChatMessage as unknown as ChatModes;
  if (isV14()) modes.applyMode(data, mode);
  else modes.applyRollMode(data, mode);
}

/** The fields of an Active Effect that hold these changes. */
export function effectData(changes: EffectChange[]): Record<string, unknown> {
  if (isV14()) {
    return {
      system: { changes: changes.map(({ operation, ...rest }) => ({ ...rest, type: operation, phase: "initial" })) },
    };
  }
  return {
    changes: changes.map(({ operation, value, ...rest }) =>
      operation === "subtract"
        ? { ...rest, mode: MODES.indexOf("add"), value: `-${value}` }
        : { ...rest, mode: MODES.indexOf(operation), value: String(value) },
    ),
  };
}

/** Version 13 shows the icon of any effect with a status. Version 14 must be told: 2 is always, and 0 never. */
export const iconData = (shown: boolean): Record<string, unknown> => (isV14() ? { showIcon: shown ? 2 : 0 } : {});

/** Version 13 lists its statuses in an array. On 14 a system may key them by id, as dnd5e 6 does. */
export function addStatusEffect(status: CONFIG.StatusEffect): void {
  if (Array.isArray(CONFIG.statusEffects)) CONFIG.statusEffects.push(status);
  else Object.assign(CONFIG.statusEffects, { [status.id]: status });
}
