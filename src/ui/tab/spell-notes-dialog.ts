import { compact, phrase } from "../../core/model/phrase";
import { InvalidData, isRecord } from "../../core/model/stored";
import { TOP_SPELL_LEVEL } from "../../core/model/tables";
import { summaryOf } from "../../core/service/queries";
import { t } from "../../foundry/i18n";
import { warn } from "../../foundry/notify";
import { runtime } from "../../foundry/runtime";
import { saveSpellNotes } from "../../foundry/saving";
import { spellNotes } from "../../foundry/spell-notes";
import { formGroup, type InputField } from "../form-group";

/** What makes a spell cheaper or safer is the GM's to say. */
const GM_FIELDS = ["price", "mastered", "level", "learned", "calling"];

/** The fields that are not text. */
const FIELDS: Partial<Record<string, InputField>> = {
  level: { kind: "number", min: 0, max: TOP_SPELL_LEVEL },
  calling: { kind: "choice", values: ["", "wizard", "priest"] },
  learned: { kind: "flag" },
  mastered: { kind: "flag" },
};

/** Corrects what the system has for a spell, and sets its own price. A bad value reopens the form as it was typed. */
export async function spellNotesDialog(actor: Actor, item: Item, typed?: Record<string, unknown>): Promise<void> {
  const { system } = runtime;
  const snapshot = runtime.casters.casterOf(actor);
  // Mastery shifts the same roll that an opposed school does.
  const shiftsChecks = snapshot && summaryOf(snapshot).uses?.opposedSchools;
  const names = compact([...system.spellNotes, "price", shiftsChecks && "mastered"]).filter(
    (name) => game.user.isGM || !GM_FIELDS.includes(name),
  );
  if (!item.isOwner || names.length === 0) return;
  const spell = system.readBook(actor).find(({ id }) => system.spellItem(actor, id) === item);
  const current: Record<string, unknown> = { ...spell };
  const values: Record<string, unknown> = typed ?? spellNotes(item);
  const groups = names.map((name) => {
    const field = FIELDS[name] ?? { kind: "text" };
    const given = current[name];
    return formGroup({
      name,
      field,
      rootId: `unslotted-notes-${item.id ?? ""}`,
      label: t(`notes.${name}.label`),
      hint: t(`notes.${name}.hint`),
      value: field.kind === "flag" ? (values[name] ?? given) : values[name],
      placeholder: typeof given === "string" || Number.isFinite(given) ? String(given) : "",
      labelOf: (value) => t(`notes.${name}.${value || "none"}`),
    });
  });

  const answer: unknown = await foundry.applications.api.DialogV2.input({
    window: { title: t("notes.title", { spell: item.name }), icon: "fa-solid fa-pen" },
    classes: ["unslotted"],
    position: { width: 460 },
    content: groups.join(""),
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
