import { fromUuidSync } from "../documents/uuid.js";
import { escapeHTML } from "../utils.js";

/** A link to a document, as HTML. `label` is HTML too. */
export function contentLink(uuid, label) {
  const target = fromUuidSync(uuid, { strict: false });
  const attributes = `class="content-link${target ? "" : " broken"}" draggable="true" data-link`;
  return `<a ${attributes} data-uuid="${escapeHTML(uuid)}">${label ?? escapeHTML(target?.name ?? uuid)}</a>`;
}

/** Of Foundry's enrichers, only links by UUID. */
export class TextEditor {
  static get implementation() {
    return TextEditor;
  }

  static async enrichHTML(content) {
    return String(content ?? "").replace(/@UUID\[([^\]#]+)[^\]]*](?:{([^}]+)})?/g, (_, uuid, label) =>
      contentLink(uuid, label),
    );
  }
}

export function openLinksOnClick() {
  document.addEventListener("click", async ({ target }) => {
    const link = target.closest?.("a[data-link]");
    const linked = link && (await fromUuid(link.dataset.uuid));
    if (linked?.documentName === "JournalEntryPage") void linked.parent.sheet.render(true, { pageId: linked.id });
    else void linked?.sheet?.render(true);
  });
}
