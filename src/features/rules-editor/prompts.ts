import { phrase } from "../../core/model/phrase";
import { escaped, t } from "../../foundry/i18n";
import { confirm } from "../../foundry/prompts";
import { render } from "../../foundry/templates";
import type { Change } from "./changes";

const { DialogV2 } = foundry.applications.api;

/** A yes-or-no question whose words are under `editor.ask.<question>`. */
export function ask(
  question: "resetAll" | "removeRule" | "publish",
  values?: Record<string, string>,
): Promise<boolean> {
  const words = (part: string) => phrase(`editor.ask.${question}.${part}`, values);
  return confirm(words("title"), [words("text")], words("yes"));
}

/** Closing the question goes on editing. */
export async function askAboutEdits(): Promise<unknown> {
  const button = (action: string, icon: string) => ({
    action,
    label: t(`editor.ask.close.${action}`),
    icon: `fa-solid fa-${icon}`,
  });
  return DialogV2.wait({
    window: { title: t("editor.ask.close.title"), icon: "fa-solid fa-triangle-exclamation" },
    classes: ["unslotted"],
    content: `<p>${escaped(t("editor.ask.close.text"))}</p>`,
    buttons: [button("save", "floppy-disk"), button("discard", "trash"), { ...button("stay", "pen"), default: true }],
  });
}

export async function confirmChanges(changes: Change[]): Promise<boolean> {
  const answer = await DialogV2.confirm({
    window: { title: t("editor.changes.title"), icon: "fa-solid fa-file-import" },
    classes: ["unslotted", "unslotted-changes-dialog"],
    position: { width: 520 },
    content: await render("editor-changes", { changes }),
    yes: { label: t("editor.changes.accept") },
    no: { label: t("editor.changes.cancel"), default: true },
  });
  return answer === true;
}
