import { fileOptions, optionSections, type HouseRules } from "../../core/model/house-rules";
import { defaultOf } from "../../core/model/option";
import { InvalidData } from "../../core/model/stored";
import { RULESET_CHOICES, RULESETS } from "../../core/rulesets";
import { invalidDataPhrase } from "../../core/service/reader";
import { localize, t } from "../../foundry/i18n";
import { inform } from "../../foundry/notify";
import { MODULE, runtime } from "../../foundry/runtime";
import { saveHouseRules } from "../../foundry/saving";
import { houseRules } from "../../foundry/settings";
import { removeAllStatuses } from "../../foundry/statuses";
import { templatePath } from "../../foundry/templates";
import { GmWindow, REDRAW_DELAY_MS, type RenderOptions } from "../gm-window";
import { openHouseRules } from "../windows";
import { preview } from "./preview";

/** The one option too grave to leave to its default unasked, in whichever ruleset has it. */
const ASKED = "mortal";

function questionOf({ ruleset, options }: HouseRules) {
  const option = optionSections(RULESETS)[ruleset]?.[ASKED];
  if (option?.field.kind !== "choice") return undefined;
  const usual = defaultOf(option, runtime.system.edition);
  const chosen = options[ruleset]?.[ASKED] ?? usual;
  const answers = option.field.values.map((value) => ({
    value,
    label: t(`option.${ASKED}.values.${value}`),
    chosen: value === chosen,
  }));
  return { label: t(`option.${ASKED}.label`), hint: t(`option.${ASKED}.hint`), answers, usual };
}

const rulesetViews = (chosen: string) =>
  RULESET_CHOICES.map((id) => ({
    id,
    name: t(`ruleset.${id}.name`),
    blurb: t(`ruleset.${id}.blurb`),
    chosen: id === chosen,
  }));

async function cleanUp(): Promise<void> {
  inform(t("firstRun.cleanUp.done", { count: await removeAllStatuses() }));
}

/** The choice of ruleset, with what it would mean for this world's casters. */
export class FirstRun extends GmWindow {
  static override DEFAULT_OPTIONS = {
    id: "unslotted-first-run",
    tag: "form",
    classes: ["unslotted", "unslotted-first-run"],
    position: { width: 820 },
    window: { title: "UNSLOTTED.firstRun.title", icon: "fa-solid fa-wand-sparkles", contentClasses: ["standard-form"] },
    form: { handler: FirstRun.#onSave, closeOnSubmit: true },
    actions: { openEditor: () => void openHouseRules(), cleanUp },
  };

  static override PARTS = {
    form: {
      template: templatePath("first-run"),
      root: true,
      scrollable: [".unslotted-rulesets", ".unslotted-preview"],
    },
  };

  /** What the GM has picked here, and not yet saved. */
  readonly #picked: { ruleset?: string; answer?: string } = {};

  /** The stored rules as they are now, with the picks. Throws `InvalidData`. */
  get #rules(): HouseRules {
    const stored = houseRules();
    const { ruleset = stored.ruleset, answer } = this.#picked;
    const question = questionOf({ ...stored, ruleset });
    if (!question || !answer) return { ...stored, ruleset };
    const named = { [ASKED]: answer === question.usual ? null : answer };
    return { ...stored, ruleset, options: fileOptions(stored.options, named, RULESETS, ruleset) };
  }

  protected override async _prepareContext(): Promise<object> {
    try {
      const rules = this.#rules;
      return {
        id: this.id,
        rulesets: rulesetViews(rules.ruleset),
        question: questionOf(rules),
        ...(await preview(rules)),
      };
    } catch (error) {
      if (error instanceof InvalidData) return { damage: localize(invalidDataPhrase(error)) };
      throw error;
    }
  }

  protected override _onChangeForm(_form: unknown, { target }: Event): void {
    const { name, value } = target as HTMLInputElement;
    this.#picked[name === "ruleset" ? "ruleset" : "answer"] = value;
    void this.render();
  }

  protected override worldChanged(): void {
    this.#redrawSoon();
  }

  readonly #redrawSoon = foundry.utils.debounce(() => void this.render(), REDRAW_DELAY_MS);

  static async #onSave(this: FirstRun, event: Event): Promise<void> {
    await saveHouseRules(this.#rules);
    if ((event as SubmitEvent).submitter?.hasAttribute("data-then-edit")) await openHouseRules();
  }

  /** However it is closed, it has been seen. */
  protected override _onClose(options: RenderOptions): void {
    super._onClose(options);
    if (!game.settings.get(MODULE, "welcomed")) void game.settings.set(MODULE, "welcomed", true);
  }
}
