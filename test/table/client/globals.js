/** The names that Foundry gives to packages. Reading a name that is not here is an error. */
import { isPlain } from "../common/objects.js";
import { ActorSheet, Application, DocumentSheet, FormApplication, Tabs } from "./apps/app-v1.js";
import { ApplicationV2, instances } from "./apps/application.js";
import { ContextMenu } from "./apps/context-menu.js";
import { JournalEntrySheet, registerCoreSheets, SceneConfig } from "./apps/core-sheets.js";
import * as dataFields from "./apps/data-fields.js";
import { DialogV2 } from "./apps/dialog.js";
import * as fields from "./apps/fields.js";
import { FormDataExtended } from "./apps/form-data.js";
import { HandlebarsApplicationMixin } from "./apps/handlebars-application.js";
import { getTemplate, loadTemplates, renderTemplate } from "./apps/handlebars.js";
import { parseHTML } from "./apps/html.js";
import { elements } from "./apps/multi-select.js";
import { $ } from "./apps/query.js";
import { DocumentSheetConfig } from "./apps/sheet-registry.js";
import { ActorSheetV2, DocumentSheetV2, ItemSheetV2 } from "./apps/sheets.js";
import { TextEditor } from "./apps/text-editor.js";
import { createConfig, createConstants } from "./config.js";
import { Roll } from "./dice/roll.js";
import * as terms from "./dice/terms.js";
import { ActiveEffect } from "./documents/active-effect.js";
import { Actor, Item } from "./documents/actor.js";
import { addApplyMode, ChatMessage } from "./documents/chat-message.js";
import { Actors, Items } from "./documents/collections.js";
import { Combat, Combatant } from "./documents/combat.js";
import { CompendiumCollection } from "./documents/compendium.js";
import { Document, getDocumentClass, TypeDataModel } from "./documents/document.js";
import { JournalEntry, JournalEntryPage } from "./documents/journal.js";
import { Macro } from "./documents/macro.js";
import { modifyBatch } from "./documents/requests.js";
import { RollTable, TableResult } from "./documents/roll-table.js";
import { addPrepareBars, canvas, Scene, Token, TokenDocument } from "./documents/token.js";
import { User } from "./documents/user.js";
import { fromUuid, fromUuidSync } from "./documents/uuid.js";
import { Hooks } from "./hooks.js";
import { Notifications } from "./notifications.js";
import { ForcedDeletion, ForcedReplacement } from "./operators.js";
import { isV14, standIn, strict } from "./stand-in.js";
import { utils } from "./utils.js";

const DOCUMENTS = {
  ActiveEffect,
  Actor,
  ChatMessage,
  Combat,
  Combatant,
  Item,
  JournalEntry,
  JournalEntryPage,
  Macro,
  RollTable,
  Scene,
  TableResult,
  TokenDocument,
  User,
};

/** What only v14 has. Code may probe for these on v13. */
const V14_NAMES = ["operators", "modifyBatch", "ACTIVE_EFFECT_CHANGE_TYPES"];

function strictTree(name, namespace) {
  for (const [key, { value }] of Object.entries(Object.getOwnPropertyDescriptors(namespace)))
    if (isPlain(value) && key !== "CONST") namespace[key] = strictTree(`${name}.${key}`, value);
  return strict(name, namespace, V14_NAMES);
}

export function installGlobals(randomUniform) {
  const CONST = strict("CONST", createConstants(), V14_NAMES);
  const foundry = {
    CONST,
    abstract: { Document, TypeDataModel },
    applications: {
      api: { ApplicationV2, DialogV2, DocumentSheetV2, HandlebarsApplicationMixin },
      apps: { DocumentSheetConfig },
      elements,
      fields: { ...fields },
      handlebars: { getTemplate, loadTemplates, renderTemplate },
      sheets: { ActorSheetV2, ItemSheetV2, SceneConfig, journal: { JournalEntrySheet } },
      ux: { ContextMenu, FormDataExtended, Tabs, TextEditor },
      instances,
    },
    appv1: { api: { Application, DocumentSheet, FormApplication }, sheets: { ActorSheet } },
    canvas: { placeables: { Token } },
    data: { fields: { ...dataFields } },
    dice: { Roll, terms: { ...terms } },
    documents: { ...DOCUMENTS, collections: { Actors, CompendiumCollection, Items } },
    helpers: { Hooks },
    utils: { ...utils, getDocumentClass, parseHTML },
  };
  if (isV14()) {
    foundry.data.operators = { ForcedDeletion, ForcedReplacement };
    foundry.documents.modifyBatch = modifyBatch;
    Object.assign(globalThis, { _del: new ForcedDeletion(), _replace: ForcedReplacement.create });
    addApplyMode();
    addPrepareBars();
  }
  for (const element of Object.values(elements)) customElements.define(element.tagName, element);
  registerCoreSheets();
  Object.assign(globalThis, DOCUMENTS, {
    $,
    CONFIG: createConfig(Object.values(DOCUMENTS), randomUniform),
    CONST,
    Hooks,
    Roll,
    canvas: strict("canvas", canvas),
    foundry: strictTree("foundry", foundry),
    fromUuid,
    fromUuidSync,
    // Until `init`, there is no game.
    game: {},
    getDocumentClass,
    standIn,
    ui: strict("ui", { notifications: new Notifications(), windows: {} }, ["chat", "context"]),
  });
}
