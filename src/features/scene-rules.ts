import { tryRead } from "../core/model/stored";
import { t } from "../foundry/i18n";
import { PLACES_FIELD, placesOn } from "../foundry/places";
import { houseRules } from "../foundry/settings";
import { formGroup } from "../ui/form-group";

const GROUP_CLASS = "unslotted-scene-rules";

/** Gives a scene's settings a switch for each custom rule that holds only in some places. The sheet saves them. */
export function addPlaceSwitches(scene: Scene, sheet: HTMLElement): void {
  const names = tryRead(houseRules)?.customRules?.flatMap(({ name, place }) => (place ? name : [])) ?? [];
  if (names.length === 0 || sheet.querySelector(`.${GROUP_CLASS}`)) return;
  const group = formGroup({
    name: PLACES_FIELD,
    label: t("builder.scene.label"),
    hint: t("builder.scene.hint"),
    field: { kind: "choices", values: names },
    value: placesOn(scene),
    rootId: sheet.id,
    classes: [GROUP_CLASS],
    stacked: true,
  });
  sheet.querySelector('.tab[data-tab="basics"]')?.insertAdjacentHTML("beforeend", group);
}

/** Scenes list rules by name, so a renamed rule would be switched off on all of them. `names` gives new for old. */
export async function renamePlaces(names: ReadonlyMap<string, string>): Promise<void> {
  const updates = game.scenes.contents.flatMap((scene) => {
    const before = placesOn(scene);
    const after = before.map((name) => names.get(name) ?? name);
    return after.some((name, index) => name !== before[index]) ? { _id: scene.id, [PLACES_FIELD]: after } : [];
  });
  if (updates.length > 0) await CONFIG.Scene.documentClass.updateDocuments(updates);
}
