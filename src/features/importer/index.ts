import { InvalidData } from "../../core/model/stored";
import { invalidDataPhrase } from "../../core/service/reader";
import { localize, t } from "../../foundry/i18n";
import { MODULE } from "../../foundry/runtime";
import { templatePath } from "../../foundry/templates";
import { GmWindow, REDRAW_DELAY_MS } from "../gm-window";
import { hasWork, planImport, runImport } from "./convert";
import type { Answers } from "./plan";
import { previewOf } from "./preview";

/** Shows what an import from dnd5e-spellpoints would do, and does it. */
export class Importer extends GmWindow {
  static override DEFAULT_OPTIONS = {
    id: `${MODULE}-import`,
    tag: "form",
    classes: [MODULE, "unslotted-import"],
    window: {
      title: "UNSLOTTED.import.title",
      icon: "fa-solid fa-file-import",
      contentClasses: ["standard-form"],
      resizable: true,
    },
    position: { width: 680 },
    form: { handler: Importer.#convert },
  };

  static override PARTS = {
    body: { template: templatePath("import"), scrollable: [""] },
    footer: { template: "templates/generic/form-footer.hbs" },
  };

  #answers: Answers = { shortRestRefills: false, keepMaximums: true, everyone: false };
  #busy = false;
  #problem = "";

  static async #convert(this: Importer): Promise<void> {
    if (this.#busy) return;
    this.#busy = true;
    this.#problem = "";
    try {
      await this.render();
      await runImport(planImport(this.#answers));
      // A write that another module vetoes raises no error.
      if (hasWork(planImport(this.#answers))) this.#problem = t("import.unfinished", { reason: "" });
    } catch (error) {
      this.#problem = t("import.unfinished", { reason: error instanceof Error ? error.message : "" });
    }
    this.#busy = false;
    await this.render();
  }

  protected worldChanged = foundry.utils.debounce(() => void (this.#busy || this.render()), REDRAW_DELAY_MS);

  protected override _prepareContext() {
    const view = this.#view();
    const label = `UNSLOTTED.import.${this.#busy ? "working" : "button"}`;
    const button = { type: "submit", icon: "fa-solid fa-file-import", label, disabled: this.#busy || !view.canImport };
    return Promise.resolve({ ...view, buttons: [button] });
  }

  #view() {
    try {
      return { ...previewOf(planImport(this.#answers)), problem: this.#problem };
    } catch (error) {
      if (!(error instanceof InvalidData)) throw error;
      return { canImport: false, problem: localize(invalidDataPhrase(error)) };
    }
  }

  protected override _onChangeForm(_config: unknown, event: Event): void {
    const { name, checked } = event.target as HTMLInputElement;
    this.#answers = { ...this.#answers, [name]: checked };
    void this.render();
  }
}
