import { dmgPoints } from "../../../core/rulesets/dmg-points";
import { spellPoints } from "../../../core/rulesets/spell-points";
import { eventually, expectFound, expectSame, listening } from "../../../features/self-test/expect";
import { FULL_POOL, SKIPPED, SPELL_COST, type Probes } from "../../../features/self-test/types";
import { runtime } from "../../../foundry/runtime";
import { saveProfile } from "../../../foundry/saving";
import type { Activity, Data, Message5e, MessageConfig } from "../types";
import { activityOf, ITEMS, NO_DIALOG, NO_ROLL } from "./caster";

interface DamageActivity extends Activity {
  rollDamage(config: Data, dialog: Data, message: Data): Promise<Roll[] | undefined>;
}

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      "dnd5e.rollDamage": (rolls: Roll[]) => void;
    }
  }
}

/** Spell Points is the ruleset that has boosts. */
async function underSpellPoints(actor: Actor, work: () => Promise<void>): Promise<void> {
  await saveProfile(actor, { ruleset: spellPoints.id });
  try {
    await work();
  } finally {
    await saveProfile(actor, { ruleset: dmgPoints.id });
  }
}

/** Without its damage types. */
const formulaOf = (rolls?: Roll[]) => rolls?.[0]?.formula.replace(/\[.*?]/g, "");

/** What the adapter assumes of the use of an activity. */
export const useProbes: Probes = {
  async upcast(fixture) {
    const { message } = await fixture.cast({ level: 2 });
    const scaling = foundry.utils.getProperty(message, "system.scaling");
    expectSame("points and scaling", [fixture.points(), scaling], [FULL_POOL - 3, 1]);
  },

  async refund(fixture) {
    const { message } = await fixture.cast();
    await activityOf(fixture).refund(expectFound("the card's deltas", (message as Message5e).system.deltas));
    expectSame("points", fixture.points(), FULL_POOL);
  },

  async features(fixture) {
    await activityOf(fixture, ITEMS.smite).use(NO_ROLL, NO_DIALOG);
    expectSame("points after spending a slot", fixture.points(), FULL_POOL - SPELL_COST);
    await activityOf(fixture, ITEMS.potion).use(NO_ROLL, NO_DIALOG);
    expectSame("points after restoring 1", fixture.points(), FULL_POOL - SPELL_COST + 1);
  },

  boosts: (fixture) =>
    underSpellPoints(fixture.actor, async () => {
      const { message } = await fixture.cast({ extra: ["save", "damage"] });
      const card = await message.renderHTML();
      expectSame("the card's DC", card.querySelector<HTMLElement>("[data-action=rollSave]")?.dataset.dc, "15");
      const event = { target: card.querySelector("[data-action=rollDamage]") };
      const rolls = await (activityOf(fixture) as DamageActivity).rollDamage({ event }, NO_DIALOG, { create: false });
      expectSame("the damage", formulaOf(rolls), "3d6 + 3");
    }),

  /** The roll that dnd5e starts by itself has no click to tell its card by. */
  async firstRoll(fixture) {
    // Midi-QOL runs a workflow of its own in place of that roll.
    if (game.modules.get("midi-qol")?.active) return SKIPPED;
    let rolls: Roll[] | undefined;
    const skipDialog = ({ subject }: { subject?: Activity }, dialog: Data, message: MessageConfig) => {
      if (subject?.actor !== fixture.actor) return;
      dialog.configure = false;
      message.create = false;
    };
    const useAndRoll = async () => {
      await activityOf(fixture, ITEMS.missile).use({ unslotted: { choices: { extra: ["damage"] } } }, NO_DIALOG);
      await eventually(() => rolls);
    };
    await underSpellPoints(fixture.actor, () =>
      listening("dnd5e.preRollDamage", skipDialog, () =>
        listening("dnd5e.rollDamage", (rolled: Roll[]) => void (rolls = rolled), useAndRoll),
      ),
    );
    expectSame("the damage", formulaOf(rolls), "3d6 + 3");
    return undefined;
  },

  async concentration({ actor }) {
    const done = expectFound("the charge", await runtime.system.cast(actor, ITEMS.concentration, { dialog: false }));
    if (done.refusal) throw new Error(`the cast: ${done.refusal.code}`);
    const isConcentrating = () => actor.statuses.has("concentrating");
    // A world can switch the tracking of concentration off.
    if (!(await eventually(isConcentrating))) return SKIPPED;
    await runtime.casters.undo(actor, done.key);
    expectSame("concentration ended by Undo", await eventually(() => !isConcentrating()), true);
    return undefined;
  },
};
