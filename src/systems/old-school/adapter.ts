import { MINUTE } from "../../core/model/casting-time";
import { compact, phrase, type Phrase } from "../../core/model/phrase";
import { invalidDataPhrase } from "../../core/service/reader";
import { addMastery } from "../../features/mastery";
import { offersWeapons } from "../../features/mastery/bonuses";
import { lazyMenu } from "../../features/windows";
import { rolledOf } from "../../foundry/dice";
import { warn } from "../../foundry/notify";
import { startParts } from "../../foundry/start-up";
import { valueAt } from "../../foundry/untyped";
import { addTabPanel } from "../../ui/tab/panels";
import type { SystemAdapter } from "../adapter";
import { actorCostUpdates, keepPenaltiesOut } from "./actor-updates";
import { castById, releaseSpell } from "./cast";
import { itemsOfType } from "./data";
import { proficiencyClasses, readCreature, readSpells, saveNeeded, spellItem } from "./read";
import { formulaAt } from "./spell-roll";
import type { OldSchoolSystem } from "./system";
import { drawTypedFields, levelConflict } from "./typed-fields";
import { taughtWords } from "./words/setting";

function addPanels(system: OldSchoolSystem): void {
  addTabPanel({
    shows: (actor) =>
      actor.isOwner &&
      system.typedFields(actor).length > 0 &&
      (system.spells(actor).length > 0 || offersWeapons(actor)),
    draw: (element, actor) => drawTypedFields(element, actor, system),
  });
  addMastery({
    classes: (actor) => proficiencyClasses(system, actor),
    weapons: (actor) => itemsOfType(actor, system.weaponType()).map(({ name }) => name),
    applied: system.appliesMastery ?? false,
  });
}

/** Tells whoever changes the sheet's level if a typed level still overrides it. */
function watchLevels(system: OldSchoolSystem): void {
  const check = (actor: Actor | null, userId: string) => {
    const conflict = actor && userId === game.user.id && levelConflict(system, actor);
    if (conflict) warn(conflict);
  };
  Hooks.on("updateActor", (actor, changed, _options, userId) => {
    if (valueAt(changed, system.paths(actor)?.level) !== undefined) check(actor, userId);
  });
  Hooks.on("updateItem", (item, changed, _options, userId) => {
    if ((item.type as string) === "class" && valueAt(changed, "system.level") !== undefined) check(item.actor, userId);
  });
}

/** Names the paths that no character in the world has. */
export function missingPaths(paths: string[]): Phrase[] {
  const characters = game.actors.filter(({ type }) => (type as string) === "character");
  const isMissing = (path: string) => characters.every((actor) => valueAt(actor, path) === undefined);
  return characters.length > 0 ? paths.filter(isMissing).map((path) => phrase("oldSchool.noPath", { path })) : [];
}

/** These systems' saves are a bare d20, but not all of them can be rolled without a dialog and a message. */
async function rollSave(system: OldSchoolSystem, actor: Actor) {
  const rolled = rolledOf(await new Roll("1d20").evaluate({ allowInteractive: false }));
  const target = saveNeeded(system, actor);
  return { ...rolled, target, success: rolled.total >= target };
}

/** Makes an adapter of an AD&D-style system. `own` is the part that the systems do not share. */
export const oldSchoolAdapter = (
  system: OldSchoolSystem,
  own: Pick<SystemAdapter, "serves" | "start" | "startUpProblems" | "spellNotes" | "loadSelfTest">,
): SystemAdapter => ({
  ...own,
  listsSpells: true,
  edition: "adnd",
  round: () => MINUTE,
  readCreature: (actor) => readCreature(system, actor),
  readBook: (actor) => readSpells(system, actor, system.spells(actor)).filter(({ source }) => source === "book"),
  spellItem: (actor, id) => spellItem(system, actor, id),
  cast: (actor, id, request) => castById(system, actor, id, request),
  release: (actor, receipt, { spellId }) => releaseSpell(system, actor, receipt, spellId),
  refillSlots: system.refillSlots,
  spellFormula(actor, { id }, effect) {
    const item = spellItem(system, actor, id);
    return item && formulaAt(system, actor, item, effect);
  },
  rollSave: (actor) => rollSave(system, actor),
  actorCostUpdates: (actor, cost, sign) => actorCostUpdates(system, actor, cost, sign),
  penaltyChanges: system.penaltyChanges,
  startUpProblems: () => compact([...own.startUpProblems(), taughtWords.error && invalidDataPhrase(taughtWords.error)]),

  start() {
    startParts({
      words() {
        taughtWords.register();
        lazyMenu("words", "fa-solid fa-language", async () => (await import("./words/form")).wordsForm(system));
      },
      system: own.start,
      panels: () => addPanels(system),
      levels: () => watchLevels(system),
      penalties: () => Hooks.on("preUpdateActor", (actor, changes) => keepPenaltiesOut(system, actor, changes)),
    });
  },
});
