import { isV14 } from ".";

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
