import { LONGEST_TEXT } from "../../core/model/option";
import { phrase } from "../../core/model/phrase";
import { InvalidData, isRecord } from "../../core/model/stored";
import { t } from "../../foundry/i18n";
import { warn } from "../../foundry/notify";
import { runtime } from "../../foundry/runtime";
import { saveSpellNotes } from "../../foundry/saving";
import { spellNotes } from "../../foundry/spell-notes";
import { render } from "../../foundry/templates";

/** What makes a spell cheaper or safer is the GM's to say. */
const GM_FIELDS = ["price", "mastered", "level", "learned"];

/** Corrects what the system has for a spell, and sets its own price. A bad value reopens the form as it was typed. */
export async function spellNotesDialog(actor: Actor, item: Item, typed?: Record<string, unknown>): Promise<void> {
  const { system } = runtime;
  const names = [...system.spellNotes, "price", "mastered"].filter(
    (name) => game.user.isGM || !GM_FIELDS.includes(name),
  );
  if (!item.isOwner || names.length === 0) return;
  const spell = system.readBook(actor).find(({ id }) => system.spellItem(actor, id) === item);
  const current: Record<string, unknown> = { ...spell };
  const values: Record<string, unknown> = typed ?? spellNotes(item);
  const fields = names.map((name) => ({
    name,
    label: t(`notes.${name}.label`),
    hint: t(`notes.${name}.hint`),
    flag: name === "learned" || name === "mastered",
    numeric: name === "level",
    value: values[name],
    checked: values[name] ?? current[name],
    placeholder: Number.isNaN(current[name]) ? "" : current[name],
    maxLength: LONGEST_TEXT,
  }));

  const answer: unknown = await foundry.applications.api.DialogV2.input({
    window: { title: t("notes.title", { spell: item.name }), icon: "fa-solid fa-pen" },
    classes: ["unslotted"],
    position: { width: 460 },
    content: await render("spell-notes", { fields }),
    ok: { label: t("notes.save") },
  });
  if (!isRecord(answer)) return;
  // An untouched box must not pin what the system says.
  const isEdited = ([name, value]: [string, unknown]) =>
    typeof value !== "boolean" || value !== (current[name] ?? false);
  try {
    await saveSpellNotes(item, Object.fromEntries(Object.entries(answer).filter(isEdited)));
  } catch (error) {
    if (!(error instanceof InvalidData)) throw error;
    warn(phrase("notes.bad", { field: phrase(`notes.${error.path.split(".")[1] ?? "price"}.label`) }));
    await spellNotesDialog(actor, item, answer);
  }
}
