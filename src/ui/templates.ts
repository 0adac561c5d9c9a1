import { once } from "es-toolkit";
import { templatePath } from "../foundry/templates";
import { replaceHtml } from "./replace-html";

const PARTIALS = ["action-buttons", "cast-option"] as const;
const VIEWS = ["cast-panel", "card", "pool-bar", "tab-status", "tab-nav", "tab-setup", "book", "history"] as const;

let compiled: Map<string, Handlebars.TemplateDelegate> | undefined;

export const loadTemplates = once(async () => {
  const load = async (name: string) =>
    [name, await foundry.applications.handlebars.getTemplate(templatePath(name))] as const;
  compiled = new Map(await Promise.all([...PARTIALS, ...VIEWS].map(load)));
});

/**
 * Draws a template into an element. Once the templates are loaded it has drawn by the time it returns, because Foundry
 * measures a dialog, and scrolls the chat log, straight after rendering.
 */
export async function drawTemplate(element: HTMLElement, name: (typeof VIEWS)[number], context: object): Promise<void> {
  if (!compiled) await loadTemplates();
  replaceHtml(element, compiled?.get(name)?.(context) ?? "");
}
