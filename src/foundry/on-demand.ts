import { deferred, type Task } from "../core/service/deferred";
import { reportError, t } from "./i18n";

/** Fetches code the first time that it is asked for. If that fails, the user is told, and whatever needed it stops. */
export function onDemand<Code>(load: () => Promise<Code>): () => Promise<Code> {
  let loading: Promise<Code> | undefined;
  return () =>
    (loading ??= load().catch((cause: unknown) => {
      loading = undefined;
      const error = new Error(t("notLoaded"), { cause });
      reportError(error);
      throw error;
    }));
}

/** The named functions of a file that is fetched when the first of them is called. */
export const functionsOnDemand = <Name extends string, Code extends Record<Name, Task>>(
  load: () => Promise<Code>,
  ...names: Name[]
) => deferred(onDemand(load), ...names);
