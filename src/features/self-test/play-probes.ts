import { sameData } from "../../core/model/stored";
import { update } from "../../foundry/flags";
import { runtime } from "../../foundry/runtime";
import { rest } from "../../foundry/time";
import { eventually, expectFound, expectSame, listening } from "./expect";
import { FULL_POOL, SKIPPED, SPELL_COST, type Probes } from "./types";

const AFTER_ONE_CAST = FULL_POOL - SPELL_COST;
const HEAVY = 3;

/** Play itself, through the real system. */
export const playProbes: Probes = {
  async cast(fixture) {
    const slots = JSON.stringify(fixture.system.slots?.(fixture));
    await fixture.cast();
    expectSame("points", fixture.points(), AFTER_ONE_CAST);
    expectSame("slots", JSON.stringify(fixture.system.slots?.(fixture)), slots);
  },

  async click(fixture) {
    if (!fixture.system.click) return SKIPPED;
    await fixture.system.click(fixture);
    await eventually(() => fixture.points() !== FULL_POOL);
    expectSame("points", fixture.points(), AFTER_ONE_CAST);
    return undefined;
  },

  async card(fixture) {
    const { message } = await fixture.cast();
    const element = await message.renderHTML();
    expectFound("our part of the card", await eventually(() => element.querySelector(".unslotted-card > *")));
  },

  async undo(fixture) {
    const { key } = await fixture.cast();
    expectSame("the refusal", (await runtime.casters.undo(fixture.actor, key))?.refusal.code, undefined);
    expectSame("points", fixture.points(), FULL_POOL);
  },

  async rest(fixture) {
    const { actor, system } = fixture;
    await runtime.casters.act(actor, "set", { amount: 1 });
    expectSame("points before", fixture.points(), 1);
    await (system.rest ? system.rest(actor) : rest(actor, "long"));
    expectSame("points", fixture.points(), FULL_POOL);
  },

  async veto(fixture) {
    const { actor } = fixture;
    const spend = () => runtime.casters.act(actor, "spend", { amount: 1 });
    const done = await listening("preUpdateActor", (updated: Actor) => updated !== actor, spend);
    expectSame("the refusal", done.refusal?.code, "refusal.notWritten");
  },

  async fatigue({ actor, system }) {
    const { casters } = runtime;
    const [rested, effects] = [system.penalised(actor), actor.effects.size];
    await casters.act(actor, "setFatigue", { amount: HEAVY });
    await eventually(() => actor.effects.size > effects);
    const [tired, added] = [system.penalised(actor), actor.effects.size - effects];
    await casters.act(actor, "setFatigue", { amount: 0 });
    await eventually(() => actor.effects.size === effects);
    expectSame("effects added", added, 1);
    expectSame(
      "numbers left unchanged",
      tired.filter((value, index) => sameData(value, rested[index])),
      [],
    );
    expectSame("the numbers afterwards", system.penalised(actor), rested);
  },

  async save({ actor }) {
    const { total, target, faces } = await runtime.system.rollSave(actor, 12);
    expectSame("total, target and die", [total, target, faces[0]].map(Number.isFinite), [true, true, true]);
  },

  async actorCost({ actor }) {
    const { system } = runtime;
    const read = () => [system.readCreature(actor)?.hp?.value, system.readCreature(actor)?.scores.int];
    const [hp, int] = read();
    if (!hp || !int) return SKIPPED;
    const cost = { hp: 1, ability: "int" };
    await update(actor, system.actorCostUpdates(actor, cost, 1).actor);
    expectSame("hit points and Intelligence", read(), [hp - 1, int - 1]);
    await update(actor, system.actorCostUpdates(actor, cost, -1).actor);
    expectSame("the same, given back", read(), [hp, int]);
    return undefined;
  },

  async token(fixture) {
    const token = await fixture.tokenActor();
    let heard = false;
    const hear = (changed?: Actor) => (heard ||= changed === token);
    await listening("unslotted.change", hear, () => fixture.cast({}, token));
    expectFound("a hook for the token's change", heard);
    expectSame(
      "points of the token and its actor",
      [fixture.points(token), fixture.points()],
      [AFTER_ONE_CAST, FULL_POOL],
    );
  },
};
