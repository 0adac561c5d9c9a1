import { partition, uniqBy } from "es-toolkit";
import { MEANINGS, MOST_WORDS, WORD_KINDS, type WordKind } from "../../../core/adnd/words";
import { SCHOOLS } from "../../../core/model/school";
import { GmWindow } from "../../../features/gm-window";
import { t } from "../../../foundry/i18n";
import { MODULE } from "../../../foundry/runtime";
import { templatePath } from "../../../foundry/templates";
import { formGroup } from "../../../ui/form-group";
import type { OldSchoolSystem } from "../system";
import { isEnglish, keyOf, wordsInWorld, type FoundWord } from "./find";
import { dictionary, taughtWords } from "./setting";

interface Row extends FoundWord {
  /** Blank unless it is taught. */
  meaning: string;
}

function meaningLabel(kind: WordKind, meaning: string): string {
  const label = t(`oldSchool.meaning.${meaning}`);
  const isSpecialist = kind === "class" && SCHOOLS.some((school) => school === meaning);
  return isSpecialist ? t("oldSchool.words.specialist", { school: label }) : label;
}

/** Where the GM says what the world's classes, schools and casting times mean, once for every actor and spell. */
export const wordsForm = (system: OldSchoolSystem) =>
  class WordsForm extends GmWindow {
    static override DEFAULT_OPTIONS = {
      id: `${MODULE}-words`,
      tag: "form",
      classes: [MODULE, "unslotted-words"],
      window: {
        title: "UNSLOTTED.settings.words.name",
        icon: "fa-solid fa-language",
        contentClasses: ["standard-form"],
      },
      position: { width: 520 },
      form: { closeOnSubmit: true, handler: WordsForm.#save },
    };

    static override PARTS = {
      words: { template: templatePath("words"), scrollable: [""] },
      footer: { template: "templates/generic/form-footer.hbs" },
    };

    #rows: Row[] = [];

    /** Saves only the rows that were changed, so that another GM's changes meanwhile are kept. */
    static async #save(this: WordsForm, _event: Event, _form: HTMLFormElement, { object }: { object: object }) {
      const chosen = new Map<string, unknown>(Object.entries(object));
      const changed = this.#rows
        .map((row, index) => ({ ...row, meaning: String(chosen.get(`word${index}`)) }))
        .filter(({ meaning }, index) => meaning !== this.#rows[index]?.meaning);
      const words = uniqBy([...changed, ...taughtWords.value.words], keyOf).filter(({ meaning }) => meaning);
      if (words.length > MOST_WORDS) throw new Error(t("oldSchool.words.tooMany", { most: MOST_WORDS }));
      await taughtWords.save({ words });
    }

    protected override _prepareContext() {
      this.#rows = uniqBy([...taughtWords.value.words, ...wordsInWorld(system)], keyOf)
        .map(({ kind, word }) => ({ kind, word, meaning: dictionary().meaningOf(kind, word) ?? "" }))
        .sort((a, b) => a.word.localeCompare(b.word, game.i18n.lang));
      const sections = (rows: Row[]) =>
        WORD_KINDS.map((kind) => ({
          legend: t(`oldSchool.words.kind.${kind}`),
          fields: rows.filter((row) => row.kind === kind).map((row) => this.#field(row)),
        })).filter(({ fields }) => fields.length > 0);
      const [understood, foreign] = partition(this.#rows, (row) => !row.meaning && isEnglish(row));
      return Promise.resolve({
        foreign: sections(foreign),
        understood: sections(understood),
        buttons: [{ type: "submit", icon: "fa-solid fa-floppy-disk", label: "UNSLOTTED.oldSchool.words.save" }],
      });
    }

    #field(row: Row): string {
      const blank = t(isEnglish(row) ? "oldSchool.words.asEnglish" : "oldSchool.words.unknown");
      return formGroup({
        rootId: this.id,
        name: `word${this.#rows.indexOf(row)}`,
        label: row.word,
        field: { kind: "choice", values: ["", ...MEANINGS[row.kind]] },
        value: row.meaning,
        labelOf: (meaning) => (meaning ? meaningLabel(row.kind, meaning) : blank),
      });
    }

    /** A redraw would lose the choices made so far. */
    protected worldChanged(): undefined {
      return undefined;
    }
  };
