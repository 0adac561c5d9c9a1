import { partition } from "es-toolkit";
import { fileOptions, type HouseRules } from "../../core/model/house-rules";
import { InvalidData, readOrError, sameData } from "../../core/model/stored";
import { RULESET_CHOICES, RULESETS } from "../../core/rulesets";
import { invalidDataPhrase } from "../../core/service/reader";
import { localize, t } from "../../foundry/i18n";
import { MODULE, runtime } from "../../foundry/runtime";
import { saveHouseRules } from "../../foundry/saving";
import { houseRules } from "../../foundry/settings";
import { templatePath } from "../../foundry/templates";
import { GmWindow, REDRAW_DELAY_MS, type RenderOptions } from "../gm-window";
import { warnIfHandoutStale } from "../handout/publish";
import { loadOrReport } from "../lazy";
import { WorldCasters } from "../rules-editor/casters";
import { changesBetween } from "../rules-editor/changes";
import { isBare, optionAt, valueUnder } from "../rules-editor/options";
import { optionLabel, rulesetName } from "../rules-editor/words";
import { presets, withPreset } from "./presets";
import { preview } from "./preview";

/** The one option too grave to leave to its default unasked, wherever casting causes fatigue. */
const ASKED = "mortal";

function questionOf({ ruleset, options }: HouseRules) {
  const { edition } = runtime.system;
  const field = optionAt(ruleset, ASKED)?.field;
  if (field?.kind !== "choice" || !valueUnder([options], ruleset, "fatigue", edition)) return undefined;
  const chosen = valueUnder([options], ruleset, ASKED, edition);
  const answers = field.values.map((value) => ({
    value,
    label: t(`option.${ASKED}.values.${value}`),
    chosen: value === chosen,
  }));
  return {
    label: optionLabel(ASKED),
    hint: t(`option.${ASKED}.hint`),
    answers,
    usual: valueUnder([], ruleset, ASKED, edition),
  };
}

async function openEditor(): Promise<void> {
  const { RulesEditor } = await loadOrReport(() => import("../rules-editor/editor"));
  await RulesEditor.for().render({ force: true });
}

/** The choice of a ruleset or a preset, with what it would change and for whom. */
export class FirstRun extends GmWindow {
  static override DEFAULT_OPTIONS = {
    id: "unslotted-first-run",
    tag: "form",
    classes: ["unslotted", "unslotted-first-run"],
    position: { width: 840, height: 570 },
    window: { title: "UNSLOTTED.firstRun.title", icon: "fa-solid fa-wand-sparkles", contentClasses: ["standard-form"] },
    form: { handler: FirstRun.#onSave, closeOnSubmit: true },
    actions: { openEditor },
  };

  static override PARTS = {
    choices: { template: templatePath("setup-choices"), scrollable: ["[data-tab=presets].tab"] },
    preview: { template: templatePath("setup-preview"), templates: [templatePath("editor-changes")] },
    footer: { template: templatePath("setup-footer") },
  };

  static override TABS = {
    choices: {
      tabs: [{ id: "rulesets" }, { id: "presets" }],
      initial: "rulesets",
      labelPrefix: "UNSLOTTED.firstRun.tabs",
    },
  };

  /** What the GM has picked here and not yet saved, by the input's name. `choice` is a ruleset's id or a preset's. */
  readonly #picked: { choice?: string; answer?: string; add?: string } = {};
  #stored?: HouseRules | InvalidData;
  #actorCount = 0;

  get #preset() {
    return presets().find(({ id }) => id === this.#picked.choice);
  }

  #rulesFrom(stored: HouseRules): HouseRules {
    const { choice = stored.ruleset, answer, add } = this.#picked;
    const rules = this.#preset ? withPreset(stored, this.#preset, !!add) : { ...stored, ruleset: choice };
    const question = questionOf(rules);
    if (!question || !answer) return rules;
    const named = { [ASKED]: answer === question.usual ? null : answer };
    return { ...rules, options: fileOptions(rules.options, named, RULESETS, rules.ruleset) };
  }

  #choicesView(stored: HouseRules) {
    const { choice = stored.ruleset } = this.#picked;
    const card = (id: string, name: string, summary: string) => ({ id, name, summary, chosen: id === choice });
    const [bare, rulesets] = partition(
      RULESET_CHOICES.map((id) => card(id, rulesetName(id), t(`ruleset.${id}.blurb`))),
      ({ id }) => isBare(id),
    );
    const ready = presets().map(({ id, name }) => card(id, name, t(`preset.${id}.summary`)));
    return { tabs: this._prepareTabs("choices"), lists: { rulesets, presets: [...ready, ...bare] } };
  }

  async #previewView(stored: HouseRules) {
    const rules = this.#rulesFrom(stored);
    const preset = this.#preset;
    const changes = changesBetween(stored, rules, new WorldCasters());
    const kept = preset ? [] : (rules.customRules ?? []).map(({ name }) => name);
    return {
      name: preset?.name ?? rulesetName(rules.ruleset),
      preset: preset && {
        note: t(`preset.${preset.id}.note`),
        source: preset.source,
        canAdd: !sameData(withPreset(stored, preset, true), withPreset(stored, preset, false)),
        add: !!this.#picked.add,
      },
      question: questionOf(rules),
      // A ruleset chosen by itself is its own change.
      changes: preset ? changes : [],
      unchanged: preset && changes.length === 0,
      kept: kept.length > 0 && t("firstRun.keptRules", { names: kept }),
      ...(await preview(rules)),
    };
  }

  protected override async _preparePartContext(part: string): Promise<object> {
    const stored = (this.#stored = readOrError(houseRules));
    this.#actorCount = game.actors.size;
    const { id } = this;
    if (stored instanceof InvalidData) return { id, invalid: localize(invalidDataPhrase(stored)) };
    if (part === "choices") return { id, ...this.#choicesView(stored) };
    return part === "preview" ? { id, ...(await this.#previewView(stored)) } : { id };
  }

  protected override _onChangeForm(_form: unknown, { target }: Event): void {
    const { name, value, checked } = target as HTMLInputElement;
    Object.assign(this.#picked, { [name]: checked ? value : undefined });
    void this.render({ parts: ["preview"] });
  }

  /** A tick of the clock changes nothing here. */
  protected override worldChanged(actor?: Actor): void {
    if (readOrError(houseRules) !== this.#stored) void this.render();
    else if (actor || game.actors.size !== this.#actorCount) this.#previewSoon();
  }

  readonly #previewSoon = foundry.utils.debounce(() => void this.render({ parts: ["preview"] }), REDRAW_DELAY_MS);

  static async #onSave(this: FirstRun, event: Event): Promise<void> {
    await saveHouseRules(this.#rulesFrom(houseRules()));
    await warnIfHandoutStale();
    if ((event as SubmitEvent).submitter?.hasAttribute("data-then-edit")) await openEditor();
  }

  /** However it is closed, it has been seen. */
  protected override _onClose(options: RenderOptions): void {
    super._onClose(options);
    if (!game.settings.get(MODULE, "welcomed")) void game.settings.set(MODULE, "welcomed", true);
  }
}
