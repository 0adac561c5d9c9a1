import type { Actor5e, Config, Message5e, System } from "./types";

/** The ways into dnd5e, which has no published types. Its globals do not exist until `init`. */

export const config = () => (CONFIG as unknown as { DND5E: Config }).DND5E;

export const system = () => (globalThis as unknown as { dnd5e: System }).dnd5e;

export const asFifth = (actor: Actor) => actor as Actor5e;

/** Listens to a hook that Foundry's types do not know. The listener's own types say what it gets. */
export function on(hook: string, listener: (...args: never[]) => unknown): void {
  (Hooks as unknown as { on(hook: string, listener: unknown): void }).on(hook, listener);
}

/** The chat card whose button started this. */
export function clickedCard(event?: Event): Message5e | undefined {
  const id = (event?.target as Element | null | undefined)?.closest<HTMLElement>("[data-message-id]")?.dataset
    .messageId;
  return id ? (game.messages.get(id) as Message5e | undefined) : undefined;
}

export const isPact = (method = "") => config().spellcasting[method]?.type === "single";
