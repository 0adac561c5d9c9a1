import { MODULE } from "./runtime";

/** Templates that others include. */
const PARTIALS = ["pool-bar", "facts", "offers", "book", "history"];

export const templatePath = (name: string): string => `modules/${MODULE}/templates/${name}.hbs`;

let loading: Promise<unknown> | undefined;

/** The card comes too: drawn late, it would grow after the chat log had scrolled to its end. */
export const preloadTemplates = () =>
  (loading ??= foundry.applications.handlebars.loadTemplates([...PARTIALS, "card"].map(templatePath)));

/** Draws `templates/<name>.hbs`. */
export async function render(name: string, context: object): Promise<string> {
  await preloadTemplates();
  return foundry.applications.handlebars.renderTemplate(templatePath(name), { ...context });
}
