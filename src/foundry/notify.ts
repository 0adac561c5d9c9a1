import type { Phrase, Refused } from "../core/model/phrase";
import { escaped } from "./i18n";

export function warn(words: Phrase | string): void {
  ui.notifications.warn(escaped(words));
}

export function inform(words: Phrase | string): void {
  ui.notifications.info(escaped(words));
}

/** Tells the user of a refusal, and passes the result on. */
export function warnIfRefused<T extends { refusal?: undefined } | Refused | undefined>(result: T): T {
  if (result?.refusal && !result.silent) warn(result.refusal);
  return result;
}

let lastError: { message: string; notice: foundry.applications.ui.Notifications.Notification } | undefined;

/** For work that nobody awaits, such as a button's, so that its failure is not silent. One cause gets one notice. */
export function reportError(error: unknown): void {
  console.error(error);
  const message = escaped(error instanceof Error ? error.message : String(error));
  if (lastError?.message === message && ui.notifications.has(lastError.notice)) return;
  lastError = { message, notice: ui.notifications.error(message, { console: false }) };
}
