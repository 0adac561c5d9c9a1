import { LONGEST_TEXT } from "../../../core/model/option";
import { FORMAT } from "../../../core/model/stored";
import { GmWindow } from "../../../features/gm-window";
import { actorByUuid } from "../../../foundry/actors";
import { t } from "../../../foundry/i18n";
import { MODULE } from "../../../foundry/runtime";
import { templatePath } from "../../../foundry/templates";
import { itemsOfType } from "../data";
import { castsAs } from "../facts-panel";
import { readMapping, worldMapping, type Mapping } from "./mapping";
import { find, pathsIn, type PathName } from "./preview";
import { mappedSystem } from "./system";

const SECTIONS: Record<string, PathName[]> = {
  spells: ["spellType", "spellLevel", "spellSchool", "spellTime", "spellPrepared", "spellFormula"],
  caster: ["class", "level", "school", "int", "wis", "hp", "maxHp", "save", "npcTypes"],
  combat: ["attack", "armour", "movement", "weaponType"],
};
const SWITCHES: Partial<Record<PathName, keyof Mapping>> = { attack: "lowAttack", armour: "lowArmour" };

/** Which list of suggestions a field has. */
function listFor(name: PathName): string {
  if (name === "npcTypes") return "actorTypes";
  return name.endsWith("Type") ? "itemTypes" : name.startsWith("spell") ? "spellPaths" : "actorPaths";
}

/** Where the GM says which paths hold what, and sees what each finds on a real actor. */
export class MappingForm extends GmWindow {
  static override DEFAULT_OPTIONS = {
    id: `${MODULE}-mapping`,
    tag: "form",
    classes: [MODULE, "unslotted-mapping"],
    window: { title: "UNSLOTTED.host.mapping.title", contentClasses: ["standard-form"], resizable: true },
    position: { width: 680, height: 720 },
    form: { closeOnSubmit: true, handler: MappingForm.#save },
  };

  static override PARTS = {
    body: { template: templatePath("mapping") },
    footer: { template: "templates/generic/form-footer.hbs" },
  };

  static async #save(this: MappingForm): Promise<void> {
    await game.settings.set(MODULE, "mapping", { format: FORMAT, ...this.#typed().mapping });
  }

  protected override _prepareContext() {
    const mapping = worldMapping();
    const actors = game.actors.contents;
    const field = (name: PathName) => {
      const flag = SWITCHES[name];
      const toggle = flag && { name: flag, label: t(`host.field.${flag}`), on: mapping[flag] };
      return { name, label: t(`host.field.${name}`), value: mapping[name], list: listFor(name), toggle };
    };
    return Promise.resolve({
      actors: Object.fromEntries(actors.map(({ uuid, name }) => [uuid, name])),
      actor: (actors.find((actor) => itemsOfType(actor, mapping.spellType).length > 0) ?? actors[0])?.uuid,
      sections: Object.entries(SECTIONS).map(([id, names]) => ({
        legend: t(`host.mapping.${id}.legend`),
        hint: t(`host.mapping.${id}.hint`),
        fields: names.map(field),
      })),
      lists: ["actorTypes", "itemTypes", "spellPaths", "actorPaths"],
      longest: LONGEST_TEXT,
      buttons: [{ type: "submit", icon: "fa-solid fa-floppy-disk", label: "UNSLOTTED.host.mapping.save" }],
    });
  }

  protected override async _onRender(...args: Parameters<foundry.applications.api.ApplicationV2["_onRender"]>) {
    await super._onRender(...args);
    this.element.querySelector(".mapping-body")?.addEventListener("input", () => this.#preview());
    this.#preview();
  }

  protected worldChanged(): void {
    this.#preview();
  }

  #typed() {
    const { actor, ...fields } = new foundry.applications.ux.FormDataExtended(this.element as HTMLFormElement).object;
    return { mapping: readMapping(fields), actor: actorByUuid(String(actor)) };
  }

  /** Redraws only the findings and suggestions, so that typing is not interrupted. */
  #preview(): void {
    const { mapping, actor } = this.#typed();
    const spell = actor && itemsOfType(actor, mapping.spellType)[0];
    for (const output of this.element.querySelectorAll<HTMLElement>("[data-finds]")) {
      const { text, wrong = false } = find(output.dataset.finds as PathName, mapping, actor);
      output.textContent = text;
      output.classList.toggle("is-wrong", wrong);
    }
    const summary = actor
      ? [
          castsAs(
            mappedSystem(() => mapping),
            actor,
          ),
        ]
      : [t("host.mapping.noActor")];
    if (spell) summary.push(t("host.mapping.sampleSpell", { spell: spell.name }));
    this.element.querySelector(".mapping-summary")?.replaceChildren(summary.join(" · "));

    const { Actor: actorTypes, Item: itemTypes } = game.documentTypes;
    const lists = { actorTypes, itemTypes, actorPaths: pathsIn(actor), spellPaths: pathsIn(spell) };
    for (const [name, values] of Object.entries<string[]>(lists)) {
      const list = this.element.querySelector<HTMLElement>(`#unslotted-${name}`);
      if (!list || list.dataset.values === values.join()) continue;
      list.dataset.values = values.join();
      list.replaceChildren(...values.map((value) => Object.assign(document.createElement("option"), { value })));
    }
  }
}
