import { DOCUMENT_OWNERSHIP_LEVELS as LEVELS } from "../../common/constants.js";
import { expandObject } from "../../common/objects.js";
import { ApplicationV2 } from "./application.js";

export class DocumentSheetV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "{id}",
    classes: ["sheet"],
    tag: "form",
    viewPermission: LEVELS.LIMITED,
    editPermission: LEVELS.OWNER,
    form: {
      async handler(event, form, formData) {
        if (this.isEditable) await this._processSubmitData(event, form, this._prepareSubmitData(event, form, formData));
      },
    },
  };

  _initializeApplicationOptions(options) {
    const uniqueId = `${this.constructor.name}-${options.document.uuid.replaceAll(".", "-")}`;
    return { ...super._initializeApplicationOptions(options), uniqueId };
  }

  get document() {
    return this.options.document;
  }

  get title() {
    return this.document.name;
  }

  get isVisible() {
    return this.document.testUserPermission(game.user, this.options.viewPermission);
  }

  get isEditable() {
    return this.document.testUserPermission(game.user, this.options.editPermission);
  }

  _canRender() {
    if (!this.isVisible) throw new Error(`You do not have permission to view this ${this.document.documentName}.`);
  }

  async _prepareContext(options) {
    const { document, isEditable: editable, id: rootId } = this;
    return {
      ...(await super._prepareContext(options)),
      document,
      source: document._source,
      editable,
      rootId,
      user: game.user,
    };
  }

  async _onFirstRender(context, options) {
    await super._onFirstRender(context, options);
    this.document.apps[this.id] = this;
  }

  async _onRender(context, options) {
    await super._onRender(context, options);
    if (!this.isEditable) this._toggleDisabled(true);
  }

  _toggleDisabled(disabled) {
    for (const field of this.window.content.querySelectorAll("input, select, textarea, button"))
      field.disabled = disabled;
  }

  _onClose(options) {
    super._onClose(options);
    delete this.document.apps[this.id];
  }

  _prepareSubmitData(event, form, formData) {
    return this._processFormData(event, form, formData);
  }

  _processFormData(event, form, formData) {
    return expandObject(formData.object);
  }

  async _processSubmitData(event, form, submitData) {
    await this.document.update(submitData);
  }
}

export class ActorSheetV2 extends DocumentSheetV2 {
  static DEFAULT_OPTIONS = { position: { width: 600 } };

  get actor() {
    return this.document;
  }

  get token() {
    return this.document.token;
  }
}

export class ItemSheetV2 extends DocumentSheetV2 {
  static DEFAULT_OPTIONS = { position: { width: 480 } };

  get item() {
    return this.document;
  }

  get actor() {
    return this.document.actor;
  }
}
