/** For hooks that Foundry's types do not know. The listener's own types say what it gets. */

type Listener = (...args: never[]) => unknown;

const hooks = Hooks as unknown as { on(name: string, listener: Listener): number; off(name: string, id: number): void };

export const on = (name: string, listener: Listener): number => hooks.on(name, listener);

export const off = (name: string, id: number): void => hooks.off(name, id);
