/** A probe's assertions. Their messages go into a bug report, so they are not translated. */
import { sameData } from "../../core/model/stored";

export function expectSame(what: string, found: unknown, expected: unknown): void {
  if (!sameData(found, expected)) {
    throw new Error(`${what}: expected ${JSON.stringify(expected)}, found ${JSON.stringify(found)}`);
  }
}

export function expectFound<T>(what: string, found: T): NonNullable<T> {
  if (!found) throw new Error(`${what}: missing`);
  return found;
}

const PATIENCE_MS = 3000;
const STEP_MS = 20;

/** Looks until something is there, or gives up. Systems often do not wait for their own writes. */
export async function eventually<T>(look: () => T): Promise<T> {
  for (let waited = 0; waited < PATIENCE_MS && !look(); waited += STEP_MS) {
    await new Promise((resolve) => setTimeout(resolve, STEP_MS));
  }
  return look();
}

/** Does some work with a listener on a hook. */
export async function listening<Name extends Hooks.HookName, T>(
  name: Name,
  listener: (...args: Parameters<Hooks.Function<Name>>) => unknown,
  work: () => Promise<T>,
): Promise<T> {
  const id = Hooks.on(name, listener as Hooks.Function<Name>);
  try {
    return await work();
  } finally {
    Hooks.off(name, id);
  }
}

/** A sheet of either application framework. */
interface Sheet {
  id: string;
  render(force: true): unknown;
  close(options: object): Promise<unknown>;
}

export const sheetOf = (actor: Actor) => expectFound("the sheet", actor.sheet) as unknown as Sheet;
