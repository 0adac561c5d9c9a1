import { describe, expect, it } from "vitest";
import { check } from "../self-test/check.js";
import { ignoring } from "../self-test/faults.js";
import { VERSIONS } from "./set-up.js";

/** For each of dnd5e's probes, a way for a later release to break what it assumes. */
const FAULTS = {
  upcast: () => {
    CONFIG.DND5E.activityTypes.save.documentClass.prototype._prepareUsageScaling = () => {};
  },
  refund: () => void (CONFIG.DND5E.activityTypes.save.documentClass.prototype.refund = () => {}),
  features: () => void Hooks.on("dnd5e.preActivityConsumption", ({ isSpell }) => isSpell),
  boosts: ignoring("dnd5e.postDamageRollConfiguration"),
  firstRoll: () => {
    CONFIG.DND5E.activityTypes.damage.documentClass.prototype._triggerSubsequentActions = function () {
      this.rollDamage();
    };
  },
  concentration: () => void Hooks.on("preDeleteActiveEffect", ({ statuses }) => !statuses.has("concentrating")),
  sheet: ignoring("renderCharacterActorSheet"),
  dialog: ignoring("dnd5e.preUseActivity"),
  oneUndo: () => {
    Hooks.on("dnd5e.renderChatMessage", (_message, element) => {
      element.insertAdjacentHTML("beforeend", '<button data-action="refundAll"></button>');
    });
  },
  saveHooks: ignoring("dnd5e.postSavingThrowRollConfiguration"),
  saveOdds: () => void Hooks.on("dnd5e.preRollSavingThrow", ({ rolls }) => void rolls[0].parts.push("1")),
  fatigueListed: () =>
    void Hooks.on("preCreateActiveEffect", (effect) => void effect.updateSource({ type: "condition" })),
  tokenCast: ignoring("updateActor"),
  slotEdit: () => void (CONFIG.Actor.documentClass.prototype.update = foundry.abstract.Document.prototype.update),
  levelUp: ignoring("dnd5e.preAdvancementManagerComplete"),
};

describe("Check this world on dnd5e", () => {
  const world = { system: "dnd5e", ...VERSIONS[0] };

  it("passes every probe of dnd5e's own, and each has a fault below", async () => {
    const [{ passed }, plain] = [await check(world), await check({})];
    const own = passed.filter((probe) => !plain.report.includes(`] ${probe}`));
    expect(own.sort()).toEqual(Object.keys(FAULTS).sort());
  });

  it.each(Object.entries(FAULTS))(
    "fails %s when what it assumes is broken, and leaves nothing",
    async (probe, prepare) => {
      const { table, before, failed } = await check({ ...world, prepare });
      expect(failed).toContain(probe);
      expect(table.save()).toEqual(before);
    },
  );
});
