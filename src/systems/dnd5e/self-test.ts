import { dmgPoints } from "../../core/rulesets/dmg-points";
import { spellPoints } from "../../core/rulesets/spell-points";
import { eventually, expectFound, expectSame, listening } from "../../features/self-test/expect";
import {
  FULL_POOL,
  SKIPPED,
  SPELL_COST,
  TEST_NAME,
  type Probes,
  type SystemSelfTest,
  type TestCaster,
} from "../../features/self-test/types";
import { MODULE, runtime } from "../../foundry/runtime";
import { saveProfile } from "../../foundry/saving";
import { livePath } from "../../foundry/store";
import { rollSave } from "./actor-updates";
import { asActor5e, system } from "./system";
import type { Activity, Data, Message5e, Usage } from "./types";

const ACTIVITY_ID = "unslottedTrial00";
const [POTION_ID, SMITE_ID] = ["unslottedPotion0", "unslottedSmite00"];

/** The roll that would follow a use opens a dialog. */
const NO_ROLL = { subsequentActions: false } as Usage;

const withActivity = (activity: Data) => ({ activities: { [ACTIVITY_ID]: { _id: ACTIVITY_ID, ...activity } } });

const feature = (_id: string, target: Data) => ({
  _id,
  name: TEST_NAME,
  type: "feat",
  system: withActivity({ type: "utility", consumption: { targets: [target] } }),
});

const spellData = () => ({
  name: TEST_NAME,
  type: "spell",
  system: {
    level: 1,
    school: "evo",
    method: "spell",
    prepared: 1,
    activation: { type: "action" },
    ...withActivity({
      type: "save",
      save: { ability: ["dex"], dc: { calculation: "", formula: "13" } },
      damage: { parts: [{ number: 3, denomination: 6, types: ["fire"], scaling: { mode: "whole", number: 1 } }] },
    }),
  },
});

const activityOf = ({ actor, spell }: TestCaster, itemId = spell.id): Activity =>
  expectFound("the activity", asActor5e(actor).items.get(itemId ?? "")?.system.activities?.contents[0]);

interface Closable {
  close(): Promise<unknown>;
}

type SheetClass = new (options: Data) => Closable & { element: HTMLElement; render(options: Data): Promise<unknown> };

interface Advancing {
  advancement: {
    AdvancementManager: {
      forLevelChange(actor: Actor, classId: string, by: number): { render(options: Data): Promise<unknown> };
    };
  };
}

interface Damaging {
  rollDamage(config: Data, dialog: Data, message: Data): Promise<Roll[] | undefined>;
}

const probes: Probes = {
  async upcast(bench) {
    const { message } = await bench.cast({ level: 2 });
    expectSame(
      "points and scaling",
      [bench.points(), foundry.utils.getProperty(message, "system.scaling")],
      [FULL_POOL - 3, 1],
    );
  },

  async refund(bench) {
    const { key, message } = await bench.cast();
    const deltas = expectFound("the card's deltas", (message as Message5e).system.deltas);
    expectSame("the deltas", deltas.actor, [{ keyPath: livePath(bench.actor, key), delta: 1 }]);

    await activityOf(bench).refund(deltas);
    expectSame("points", bench.points(), FULL_POOL);
  },

  async dialog(bench) {
    const seen: { dialog?: Closable; element?: HTMLElement; ended?: true } = {};
    const see = (dialog: Closable, element: HTMLElement) => void Object.assign(seen, { dialog, element });
    const panel = await listening("renderActivityUsageDialog", see, async () => {
      const use = activityOf(bench)
        .use(NO_ROLL, {})
        .finally(() => (seen.ended = true));
      await eventually(() => seen.dialog ?? seen.ended);
      const found = seen.element?.querySelector(".unslotted-cast");
      await seen.dialog?.close();
      await use;
      return found;
    });
    // Midi-QOL skips the dialog.
    if (!seen.dialog && bench.points() === FULL_POOL - SPELL_COST) return SKIPPED;
    expectFound("our part of the dialog", panel);
    expectSame("points after closing it", bench.points(), FULL_POOL);
    return undefined;
  },

  async features(bench) {
    await activityOf(bench, SMITE_ID).use(NO_ROLL, { configure: false });
    expectSame("points after spending a slot", bench.points(), FULL_POOL - SPELL_COST);
    await activityOf(bench, POTION_ID).use(NO_ROLL, { configure: false });
    expectSame("points after restoring 1", bench.points(), FULL_POOL - SPELL_COST + 1);
  },

  async boosts(bench) {
    await saveProfile(bench.actor, { ruleset: spellPoints.id });
    try {
      const { message } = await bench.cast({ extra: ["save", "damage"] });
      const card = await message.renderHTML();
      expectSame("the card's DC", card.querySelector<HTMLElement>("[data-action=rollSave]")?.dataset.dc, "15");
      const event = { target: card.querySelector("[data-action=rollDamage]") };
      const [roll] =
        (await (activityOf(bench) as Activity & Damaging).rollDamage(
          { event },
          { configure: false },
          { create: false },
        )) ?? [];
      expectSame("the damage", roll?.formula.replace(/\[.*?]/g, ""), "3d6 + 3");
    } finally {
      await saveProfile(bench.actor, { ruleset: dmgPoints.id });
    }
  },

  async saveHooks({ actor }) {
    let names: string[] = [];
    const hear = (_rolls: unknown, config: { hookNames: string[] }) => void (names = config.hookNames);
    await listening("dnd5e.postSavingThrowRollConfiguration", hear, () => rollSave(actor, 12));
    expectFound("SavingThrow among the hook names", names.includes("SavingThrow"));
  },

  async levelUp(bench) {
    const { key } = await bench.cast();
    const { AdvancementManager } = (system().applications as unknown as Advancing).advancement;
    const wizard = () => expectFound("the class", asActor5e(bench.actor).classes.wizard);
    const manager = AdvancementManager.forLevelChange(bench.actor, wizard().id, 1);
    await runtime.casters.undo(bench.actor, key);
    let finished = false;
    await listening(
      "dnd5e.advancementManagerComplete",
      () => (finished = true),
      async () => {
        await manager.render({ force: true });
        await eventually(() => finished);
      },
    );
    expectSame("level and points", [wizard().system.levels, bench.points()], [6, FULL_POOL]);
  },

  async sheet({ actor }) {
    const Sheet = expectFound("the sheet", system().applications.actor.CharacterActorSheet) as unknown as SheetClass;
    const sheet = new Sheet({ document: actor });
    await sheet.render({ force: true });
    const wanted = [
      ".tab-body .unslotted-tab",
      ".unslotted-sheet-bar",
      "[data-item-id] .unslotted-tag",
      ".pips .unslotted-tag",
    ];
    const findMissing = () => wanted.filter((selector) => !sheet.element.querySelector(selector));
    await eventually(() => findMissing().length === 0);
    const missing = findMissing();
    await sheet.close();
    expectSame("parts missing", missing, []);
  },
};

export const dnd5eSelfTest: SystemSelfTest = {
  caster: () => ({
    type: "character",
    system: {
      abilities: { int: { value: 16 } },
      attributes: { hp: { value: 10, max: 10 }, movement: { walk: "30" }, spellcasting: "int" },
      spells: { spell1: { value: 4 }, spell2: { value: 3 } },
    },
    items: [
      {
        name: "Wizard",
        type: "class",
        system: { identifier: "wizard", levels: 5, spellcasting: { progression: "full", ability: "int" } },
      },
      spellData(),
      feature(POTION_ID, { type: MODULE, value: "-1" }),
      feature(SMITE_ID, { type: "spellSlots", target: "1", value: "1" }),
    ],
  }),
  click: ({ actor, spell }) =>
    expectFound("the spell", asActor5e(actor).items.get(spell.id ?? "")).use(NO_ROLL, { configure: false }),
  slots: ({ actor }) => foundry.utils.getProperty(actor._source, "system.spells"),
  penalised(actor) {
    const { movement } = asActor5e(actor).system.attributes;
    return [foundry.utils.getProperty(actor, "system.attributes.ac.value"), (movement.speeds ?? movement).walk];
  },
  probes,
};
