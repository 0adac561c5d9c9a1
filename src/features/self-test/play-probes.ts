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
  async cast(bench) {
    const slots = JSON.stringify(bench.trial.slots?.(bench));
    await bench.cast();
    expectSame("points", bench.points(), AFTER_ONE_CAST);
    expectSame("slots", JSON.stringify(bench.trial.slots?.(bench)), slots);
  },

  async click(bench) {
    if (!bench.trial.click) return SKIPPED;
    await bench.trial.click(bench);
    await eventually(() => bench.points() !== FULL_POOL);
    expectSame("points", bench.points(), AFTER_ONE_CAST);
    return undefined;
  },

  async card(bench) {
    const { message } = await bench.cast();
    const element = await message.renderHTML();
    expectFound("our part of the card", await eventually(() => element.querySelector(".unslotted-card > *")));
  },

  async undo(bench) {
    const { key } = await bench.cast();
    expectSame("the refusal", (await runtime.casters.undo(bench.actor, key))?.refusal.code, undefined);
    expectSame("points", bench.points(), FULL_POOL);
  },

  async rest(bench) {
    const { actor, trial } = bench;
    await runtime.casters.act(actor, "set", { amount: 1 });
    expectSame("points before", bench.points(), 1);
    await (trial.rest ? trial.rest(actor) : rest(actor, "long"));
    expectSame("points", bench.points(), FULL_POOL);
  },

  async veto(bench) {
    const { actor } = bench;
    const spend = () => runtime.casters.act(actor, "spend", { amount: 1 });
    const done = await listening("preUpdateActor", (updated: Actor) => updated !== actor, spend);
    expectSame("the refusal", done.refusal?.code, "refusal.notWritten");
  },

  async fatigue({ actor, trial }) {
    const { casters } = runtime;
    const [rested, effects] = [trial.penalised(actor), actor.effects.size];
    await casters.act(actor, "setFatigue", { amount: HEAVY });
    const [tired, added] = [trial.penalised(actor), actor.effects.size - effects];
    await casters.act(actor, "setFatigue", { amount: 0 });
    expectSame("effects added", added, 1);
    expectSame(
      "numbers left unchanged",
      tired.filter((value, index) => sameData(value, rested[index])),
      [],
    );
    expectSame("the numbers afterwards", trial.penalised(actor), rested);
  },

  async save({ actor }) {
    const { total, target, faces } = await runtime.system.rollSave(actor, 12);
    expectSame("total, target and die", [total, target, faces[0]].map(Number.isFinite), [true, true, true]);
  },

  async toll({ actor }) {
    const { system } = runtime;
    const read = () => [system.readCreature(actor)?.hp?.value, system.readCreature(actor)?.scores.int];
    const [hp, int] = read();
    if (!hp || !int) return SKIPPED;
    const { actorCostUpdates } = system;
    const toll = { hp: 1, ability: "int" };
    await update(actor, actorCostUpdates(actor, toll, 1).actor);
    expectSame("hit points and Intelligence", read(), [hp - 1, int - 1]);
    await update(actor, actorCostUpdates(actor, toll, -1).actor);
    expectSame("the same, given back", read(), [hp, int]);
    return undefined;
  },

  async token(bench) {
    const token = await bench.tokenActor();
    await bench.cast({}, token);
    expectSame("points of the token and its actor", [bench.points(token), bench.points()], [AFTER_ONE_CAST, FULL_POOL]);
  },
};
