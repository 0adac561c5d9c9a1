import { t } from "../foundry/i18n";
import { reportError } from "../foundry/notify";

/** Fetches code on demand. If the request fails, the user is told, and whatever needed the code stops. */
export function loadOrReport<Code>(load: () => Promise<Code>): Promise<Code> {
  return load().catch((cause: unknown) => {
    const error = new Error(t("notLoaded"), { cause });
    reportError(error);
    throw error;
  });
}
