import { expectFound, expectSame } from "../../../features/self-test/expect";
import { SKIPPED, TEST_NAME, type SystemSelfTest, type TestCaster } from "../../../features/self-test/types";
import { numberAt } from "../../../foundry/untyped";
import { hasMethod } from "../../../foundry/wrap";
import { ACTOR, ITEM } from "../system";
import { filledSlots } from "./slots";

const SPELL_ID = "unslottedSpell00";
const LEVEL = 5;

const click = ({ actor, spell }: TestCaster) =>
  (spell as Item & { _chatRoll(context: object): Promise<unknown> })._chatRoll({
    item: spell,
    sourceActor: actor,
    event: { ctrlKey: true },
  });

const rest = (actor: Actor) => (actor as Actor & { longRest(): Promise<unknown> }).longRest();

/** Where this release lacks a method, the module's own button is tested in its place. */
export const arsSelfTest: SystemSelfTest = {
  caster: () => ({
    type: "character",
    system: {
      abilities: { int: { value: 16 } },
      // ARS lets no penalty make Armour Class worse than 10.
      attributes: { hp: { value: 10, max: 10 }, ac: { value: 5 }, movement: { value: 12 } },
      saves: { paralyzation: { value: 13 } },
      spellInfo: {
        level: { arcane: { value: LEVEL } },
        slots: { arcane: { value: { 1: 1 } } },
        memorization: { arcane: { 1: { 0: { id: SPELL_ID, name: TEST_NAME, level: 1, cast: false } } } },
      },
    },
    items: [
      {
        name: "Mage",
        type: "class",
        system: {
          active: true,
          advancement: Array.from({ length: LEVEL }, (_, index) => ({ level: index + 1, hp: 2 })),
        },
      },
      { _id: SPELL_ID, name: TEST_NAME, type: "spell", system: { type: "Arcane", level: 1, learned: true } },
    ],
  }),
  click: hasMethod(`${ITEM}._chatRoll`) ? click : undefined,
  rest: hasMethod(`${ACTOR}.longRest`) ? rest : undefined,
  slots: ({ actor }) => filledSlots(actor).map(({ cast }) => cast),
  penalised: (actor) =>
    ["armorClass.normal", "attributes.movement.value"].map((path) => numberAt(actor, `system.${path}`)),

  probes: {
    saveDice({ actor }) {
      const { ARSDice } = (game as unknown as { ars: { ARSDice?: new (actor: Actor) => object } }).ars;
      if (!ARSDice) return SKIPPED;
      expectFound("the actor among the fields of ARSDice", Object.values(new ARSDice(actor)).includes(actor));
      return undefined;
    },

    memorised({ actor }) {
      const found = filledSlots(actor).map(({ item, cast }) => [item.id, cast]);
      expectSame("system.memorizations", found, [[SPELL_ID, false]]);
      return undefined;
    },
  },
};
