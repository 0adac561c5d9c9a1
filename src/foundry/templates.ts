import { MODULE } from "./runtime";

/** Templates that others include. */
const PARTIALS = ["pool-bar", "facts", "offers", "book", "history"];

export const templatePath = (name: string): string => `modules/${MODULE}/templates/${name}.hbs`;

let partials: Promise<unknown> | undefined;

/** Draws `templates/<name>.hbs`. */
export async function render(name: string, context: object): Promise<string> {
  const { loadTemplates, renderTemplate } = foundry.applications.handlebars;
  await (partials ??= loadTemplates(PARTIALS.map(templatePath)));
  return renderTemplate(templatePath(name), { ...context });
}
