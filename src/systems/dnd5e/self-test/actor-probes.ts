import { eventually, expectFound, expectSame, listening } from "../../../features/self-test/expect";
import { FULL_POOL, SPELL_COST, type Probes } from "../../../features/self-test/types";
import { update } from "../../../foundry/flags";
import { runtime } from "../../../foundry/runtime";
import { asActor5e, system } from "../system";
import type { Data } from "../types";

interface AdvancementApplications {
  advancement: {
    AdvancementManager: {
      forLevelChange(actor: Actor, classId: string, by: number): { render(options: Data): Promise<unknown> };
    };
  };
}

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      "dnd5e.advancementManagerComplete": () => void;
    }
  }
}

const DC = 12;

async function setExhaustion(actor: Actor, level: number): Promise<void> {
  const { attributes } = asActor5e(actor).system;
  if (attributes.exhaustion === level) return;
  await update(actor, { "system.attributes.exhaustion": level });
  await eventually(() => asActor5e(actor).system.attributes.exhaustion === level);
}

/** What the adapter assumes of dnd5e's actors. */
export const actorProbes: Probes = {
  async saveHooks({ actor }) {
    let names: string[] = [];
    const hear = (_rolls: unknown, config: { hookNames?: string[] }) => void (names = config.hookNames ?? []);
    await listening("dnd5e.postSavingThrowRollConfiguration", hear, () => runtime.system.rollSave(actor, DC));
    expectFound("SavingThrow among the hook names", names.includes("SavingThrow"));
  },

  async saveOdds({ actor }) {
    await setExhaustion(actor, 1);
    try {
      const stated = runtime.system.readCreature(actor)?.saveChance(DC) ?? NaN;
      const { total, faces } = await runtime.system.rollSave(actor, DC);
      const bonus = total - (faces[0] ?? NaN);
      expectSame("faces of the d20 that pass", Math.round(20 * stated), 21 - DC + bonus);
    } finally {
      await setExhaustion(actor, 0);
    }
  },

  async fatigueListed({ actor }) {
    const before = new Set(actor.effects);
    await runtime.casters.act(actor, "setFatigue", { amount: 1 });
    const types = actor.effects.filter((effect) => !before.has(effect)).map(({ type }) => type);
    await runtime.casters.act(actor, "setFatigue", { amount: 0 });
    // dnd5e 6 leaves an effect off the sheet once it has retyped it as a condition.
    expectSame("the types of the effects added", types, ["base"]);
  },

  async tokenCast(fixture) {
    const token = await fixture.tokenActor();
    let isHeard = false;
    const hear = (changed?: Actor) => void (isHeard ||= changed?.uuid === token.uuid);
    const { key } = await listening("unslotted.change", hear, () => fixture.cast({}, token));
    await runtime.casters.undo(token, key);
    expectFound("the hook for the token's update", isHeard);
  },

  async slotEdit(fixture) {
    const slotsLeft = () => Number(foundry.utils.getProperty(fixture.actor, "system.spells.spell1.value"));
    const before = slotsLeft();
    await update(fixture.actor, { "system.spells.spell1.value": before - 1 });
    await eventually(() => fixture.points() !== FULL_POOL);
    expectSame("points and slots", [fixture.points(), slotsLeft()], [FULL_POOL - SPELL_COST, before]);
  },

  async levelUp(fixture) {
    const { key } = await fixture.cast();
    const { AdvancementManager } = (system().applications as Partial<AdvancementApplications>).advancement ?? {};
    const wizard = () => expectFound("the class", asActor5e(fixture.actor).classes.wizard);
    const manager = expectFound("the manager", AdvancementManager).forLevelChange(fixture.actor, wizard().id, 1);
    await runtime.casters.undo(fixture.actor, key);
    let isFinished = false;
    const finish = async () => {
      await manager.render({ force: true });
      await eventually(() => isFinished);
    };
    await listening("dnd5e.advancementManagerComplete", () => (isFinished = true), finish);
    expectSame("level and points", [wizard().system.levels, fixture.points()], [6, FULL_POOL]);
  },
};
