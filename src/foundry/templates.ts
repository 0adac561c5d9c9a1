import { MODULE } from "./runtime";

export const templatePath = (name: string): string => `modules/${MODULE}/templates/${name}.hbs`;

/** Draws `templates/<name>.hbs`. */
export const render = (name: string, context: object): Promise<string> =>
  foundry.applications.handlebars.renderTemplate(templatePath(name), { ...context });
