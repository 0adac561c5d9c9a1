const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;

export const FOOTER = { template: "templates/generic/form-footer.hbs" };

/** A `dialog` element that holds one form. */
export class Dialog5e extends HandlebarsApplicationMixin(ApplicationV2) {
  static DEFAULT_OPTIONS = {
    tag: "dialog",
    classes: ["dnd5e2"],
    position: { width: 420 },
    window: { contentTag: "form", contentClasses: ["standard-form"], minimizable: false },
  };

  /** Each part gets its own copy of the context. */
  async _preparePartContext(partId, context, options) {
    return { ...(await super._preparePartContext(partId, context, options)) };
  }

  /** Opens the dialog, and resolves when it has closed. */
  prompt() {
    return new Promise((resolve) => {
      this.addEventListener("close", resolve, { once: true });
      this.render({ force: true });
    });
  }
}
