const registered = [];

export class DocumentSheetConfig {
  static registerSheet({ documentName }, scope, sheetClass, { types, makeDefault = false } = {}) {
    registered.push({ documentName, scope, sheetClass, types, makeDefault });
  }

  static unregisterSheet(documentClass, scope, sheetClass) {
    const index = registered.findIndex((entry) => entry.scope === scope && entry.sheetClass === sheetClass);
    if (index >= 0) registered.splice(index, 1);
  }
}

/** The sheet named by the document's `core.sheetClass` flag, else the last default, else the last registered. */
export function createSheet(document) {
  const fitting = registered.filter(
    ({ documentName, types }) => documentName === document.documentName && (!types || types.includes(document.type)),
  );
  const chosen =
    fitting.find(({ scope, sheetClass }) => `${scope}.${sheetClass.name}` === document.flags.core?.sheetClass) ??
    fitting.findLast(({ makeDefault }) => makeDefault) ??
    fitting.at(-1);
  if (!chosen) return null;
  const Sheet = chosen.sheetClass;
  return "DEFAULT_OPTIONS" in Sheet ? new Sheet({ document }) : new Sheet(document, { editable: document.isOwner });
}
