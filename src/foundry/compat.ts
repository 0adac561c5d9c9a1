/** All that differs between Foundry 13 and 14. The published types stop at 13, so 14's names are declared here. */
import type { EffectChange } from "../systems/adapter";

declare const _del: unknown;
declare const _replace: (value: unknown) => unknown;

interface StoredChange {
  key: string;
  value: unknown;
  mode?: number;
  type?: string;
  priority?: number | null;
}

const isV14 = (): boolean => game.release.generation >= 14;

const withPrefix = (path: string, prefix: string): string => path.replace(/[^.]+$/, (key) => prefix + key);

/** The part of an update that deletes a key. */
export const deleting = (path: string): Record<string, unknown> =>
  isV14() ? { [path]: _del } : { [withPrefix(path, "-=")]: null };

/** The part of an update that replaces an object where it would otherwise be merged. */
export const replacing = (path: string, value: unknown): Record<string, unknown> =>
  isV14() ? { [path]: _replace(value) } : { [withPrefix(path, "==")]: value };

/** Version 13 numbers its operations in this order, and has no subtraction. */
const MODES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"];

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

/** Version 14's name for each of version 13's. */
const MESSAGE_MODES = { publicroll: "public", gmroll: "gm", blindroll: "blind", selfroll: "self" };

/** A macro may use either version's name. Version 14 takes an old one for the chat box's mode, which may be public. */
export function messageMode(mode = currentMode()): string {
  if (mode === "roll") return currentMode();
  const names = Object.entries(MESSAGE_MODES).find((pair) => pair.includes(mode));
  return names?.[isV14() ? 1 : 0] ?? mode;
}

export const gmMode = (): string => messageMode("gm");

export const isPublicMode = (mode?: string): boolean => ["publicroll", "public", "ic"].includes(messageMode(mode));

export function applyMode(data: MessageData, mode?: string): void {
  const modes = ChatMessage as unknown as ChatModes;
  if (isV14()) modes.applyMode(data, messageMode(mode));
  else modes.applyRollMode(data, messageMode(mode));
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

export const statusEffects = (): CONFIG.StatusEffect[] => Object.values(CONFIG.statusEffects);

interface TokenV14 {
  _prepareBars?(): void;
}

/** Version 13 reads a bar's numbers as it draws. Version 14 copies them onto the token, and animates to the copy. */
export function redrawBars(token: TokenDocument & TokenV14): void {
  if (isV14()) {
    token._prepareBars?.();
    // Under a name of its own, it does not cut a movement short.
    void token.object?.animate({ bar1: token.bar1, bar2: token.bar2 } as never, { name: `${token.uuid}.bars` });
  }
  token.object?.renderFlags.set({ refreshBars: true });
}

/** The number that a bar is drawn from. */
export const barValue = (token: TokenDocument, bar: "bar1" | "bar2"): unknown =>
  ((isV14() ? token[bar] : token.getBarAttribute(bar)) as { value?: number } | null)?.value;

/** Version 14 draws a window's header controls only when their menu opens, so they are looked for in its list. */
export function hasHeaderControl(app: object, action: string): boolean {
  const controls = (app as { _headerControlButtons?(): Iterable<{ action: string }> })._headerControlButtons?.();
  return [...(controls ?? [])].some((control) => control.action === action);
}
