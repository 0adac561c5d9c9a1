import { mapValues, pickBy } from "es-toolkit";
import { compact } from "../../../core/model/phrase";
import { GmWindow, type RenderOptions } from "../../../features/gm-window";
import { actorByUuid } from "../../../foundry/actors";
import { t } from "../../../foundry/i18n";
import { MODULE } from "../../../foundry/runtime";
import { templatePath } from "../../../foundry/templates";
import { formGroup } from "../../../ui/form-group";
import { itemsOfType } from "../data";
import { castsAs, fieldLabel } from "../typed-fields";
import { mapping, readMapping, type Mapping } from "./mapping";
import { pathsIn, previewPath, type PathName } from "./preview";
import { genericSystem } from "./system";

const SECTIONS: Record<string, (keyof Mapping)[]> = {
  spells: ["spellType", "spellLevel", "spellList", "spellSchool", "spellTime", "spellPrepared", "spellFormula"],
  caster: ["class", "level", "school", "int", "wis", "hp", "maxHp", "save", "npcTypes"],
  combat: ["attack", "lowAttack", "armour", "lowArmour", "movement", "weaponType"],
  abilities: ["str", "dex", "con", "cha"],
};

const SUGGESTIONS = ["actorTypes", "itemTypes", "spellPaths", "actorPaths"] as const;

function suggestionsFor(name: string): (typeof SUGGESTIONS)[number] {
  if (name === "npcTypes") return "actorTypes";
  return name.endsWith("Type") ? "itemTypes" : name.startsWith("spell") ? "spellPaths" : "actorPaths";
}

/** A path has a box beside it for what it finds. */
function field(name: keyof Mapping, value: string | boolean): string {
  const common = { rootId: "unslotted-mapping", name, label: fieldLabel(name), value };
  return typeof value === "boolean"
    ? formGroup({ ...common, field: { kind: "flag" } })
    : formGroup({ ...common, field: { kind: "text" }, buttons: `<output data-finds="${name}"></output>` });
}

/** Where the GM says which paths hold what, and sees what each finds on a real actor. */
export class MappingForm extends GmWindow {
  static override DEFAULT_OPTIONS = {
    id: `${MODULE}-mapping`,
    tag: "form",
    classes: [MODULE, "unslotted-mapping"],
    window: {
      title: "UNSLOTTED.settings.mapping.name",
      icon: "fa-solid fa-route",
      contentClasses: ["standard-form"],
      resizable: true,
    },
    position: { width: 700, height: 660 },
    form: { closeOnSubmit: true, handler: MappingForm.#save },
  };

  static override PARTS = {
    header: { template: templatePath("mapping-header") },
    fields: { template: templatePath("mapping-fields"), scrollable: [""] },
    footer: { template: "templates/generic/form-footer.hbs" },
  };

  readonly #asOpened = mapping.value;

  /** Saves only the fields that were changed, so that another GM's changes meanwhile are kept. */
  static async #save(this: MappingForm): Promise<void> {
    const changed = pickBy(this.#read().typed, (value, name) => value !== this.#asOpened[name]);
    await mapping.save({ ...mapping.value, ...changed });
  }

  protected override _prepareContext() {
    const actors = game.actors.contents;
    const hasSpells = (actor: Actor) => itemsOfType(actor, this.#asOpened.spellType).length > 0;
    return Promise.resolve({
      actors: Object.fromEntries(actors.map(({ uuid, name }) => [uuid, name])),
      actor: (actors.find(hasSpells) ?? actors[0])?.uuid,
      sections: mapValues(SECTIONS, (names, id) => ({
        legend: t(`oldSchool.mapping.${id}.legend`),
        hint: t(`oldSchool.mapping.${id}.hint`),
        fields: names.map((name) => field(name, this.#asOpened[name])),
      })),
      suggestions: SUGGESTIONS,
      buttons: [{ type: "submit", icon: "fa-solid fa-floppy-disk", label: "UNSLOTTED.oldSchool.mapping.save" }],
    });
  }

  protected override _attachFrameListeners(): void {
    super._attachFrameListeners();
    this.element.addEventListener("input", () => this.#preview());
  }

  protected override async _onRender(context: object, options: RenderOptions): Promise<void> {
    await super._onRender(context, options);
    for (const input of this.element.querySelectorAll<HTMLInputElement>("input[type=text]")) {
      input.setAttribute("list", `unslotted-${suggestionsFor(input.name)}`);
      input.spellcheck = false;
    }
    this.#preview();
  }

  protected worldChanged(): void {
    this.#preview();
  }

  #read() {
    const { actor, ...fields } = new foundry.applications.ux.FormDataExtended(this.element as HTMLFormElement).object;
    return { typed: readMapping(fields), actor: actorByUuid(String(actor)) };
  }

  /** Redraws only the previews and the suggestions, so that typing is not interrupted. */
  #preview(): void {
    const { typed, actor } = this.#read();
    const spell = actor && itemsOfType(actor, typed.spellType)[0];
    for (const output of this.element.querySelectorAll<HTMLElement>("[data-finds]")) {
      const { text, wrong = false } = previewPath(output.dataset.finds as PathName, typed, actor);
      if (output.textContent !== text) output.textContent = text;
      output.classList.toggle("is-wrong", wrong);
    }
    const system = genericSystem(() => typed);
    const summary = compact([
      actor ? castsAs(system, actor) : t("oldSchool.mapping.noActor"),
      spell && t("oldSchool.mapping.sampleSpell", { spell: spell.name }),
    ]);
    this.element.querySelector(".mapping-summary")?.replaceChildren(summary.join(" · "));

    const { Actor: actorTypes, Item: itemTypes } = game.documentTypes;
    const suggestions = { actorTypes, itemTypes, actorPaths: pathsIn(actor), spellPaths: pathsIn(spell) };
    for (const [name, values] of Object.entries<string[]>(suggestions)) {
      const list = this.element.querySelector<HTMLElement>(`#unslotted-${name}`);
      if (!list || list.dataset.values === values.join()) continue;
      list.dataset.values = values.join();
      list.replaceChildren(...values.map((value) => Object.assign(document.createElement("option"), { value })));
    }
  }
}
