import { actorByUuid } from "../../foundry/actors";
import { applyMode, deleting, effectData, gmMode, isPublicMode, replacing } from "../../foundry/compat";
import { flagPath, storedFlag, update } from "../../foundry/flags";
import { formulaRange, isValidFormula } from "../../foundry/formulas";
import { MODULE, runtime } from "../../foundry/runtime";
import { render } from "../../foundry/templates";
import { BAR } from "../../foundry/token-bar";
import { tabView } from "../../ui/tab/tab-view";
import { eventually, expectFound, expectSame, listening, sheetOf } from "./expect";
import { FULL_POOL, TEST_NAME, type Probes } from "./types";

const SCRATCH = flagPath("scratch");

/** What the module assumes of Foundry itself, where the documentation is silent. */
export const coreProbes: Probes = {
  async storage(bench) {
    for (const actor of [bench.actor, await bench.tokenActor()]) {
      const write = async (changes: Record<string, unknown>, expected: unknown) => {
        await update(actor, changes);
        expectSame(actor.isToken ? "a token's flag" : "an actor's flag", storedFlag(actor, "scratch"), expected);
      };
      await write({ [SCRATCH]: { a: 1, list: [1, 2] } }, { a: 1, list: [1, 2] });
      await write({ [`${SCRATCH}.list`]: [3], [`${SCRATCH}.z`]: 2 }, { a: 1, list: [3], z: 2 });
      await write(deleting(`${SCRATCH}.list`), { a: 1, z: 2 });
      await write(replacing(SCRATCH, { b: 3 }), { b: 3 });
      await write(deleting(SCRATCH), undefined);
    }
  },

  async hooks(bench) {
    for (const actor of [bench.actor, await bench.tokenActor()]) {
      let heard: object | undefined;
      const hear = (updated: Actor, _changes: object, options: object) => updated === actor && (heard = options);
      await listening("updateActor", hear, () => runtime.casters.act(actor, "spend", { amount: 1 }));
      expectFound("updateActor", heard);
      if (!actor.isToken) expectFound("the option set in preUpdateActor", heard && MODULE in heard);
      expectFound("the actor by its UUID", actorByUuid(actor.uuid) === actor);
    }
  },

  async effects(bench) {
    const data = { name: TEST_NAME, ...effectData([{ key: flagPath("max"), operation: "add", value: 5 }]) };
    const [effect] = await bench.actor.createEmbeddedDocuments("ActiveEffect", [data]);
    const raised = bench.points();
    await update(expectFound("the effect", effect), { disabled: true });
    expectSame("points with the effect on and off", [raised, bench.points()], [FULL_POOL + 5, FULL_POOL]);
  },

  formulas({ actor }) {
    expectSame("1d4 + 3", formulaRange(actor, "1d4 + 3"), { min: 4, max: 7 });
    expectSame("floor(@max / 2)", formulaRange(actor, "floor(@max / 2)", { max: 27 }), { min: 13, max: 13 });
    expectSame("an unknown path", formulaRange(actor, "1 + @no.such.path"), undefined);
    expectSame("a malformed formula is valid", isValidFormula("3 +* (", true), false);
    expectSame("@unslotted.value", new Roll("@unslotted.value", actor.getRollData()).evaluateSync().total, FULL_POOL);
    return undefined;
  },

  async tokenBar(bench) {
    const actor = await bench.tokenActor();
    const token = expectFound("the token", actor.token);
    const { bar } = TokenDocument.implementation.getTrackedAttributes(actor.type);
    expectFound(
      "the pool among the bars",
      bar.some((path) => path.join(".") === BAR),
    );
    await actor.modifyTokenAttribute(BAR, 7, false, true);
    expectSame("the bar", token.getBarAttribute("bar1", { alternative: BAR })?.value, 7);
  },

  visibility() {
    const data: { whisper?: string[] } = {};
    applyMode(data, gmMode());
    expectFound("the GM among those whispered to", data.whisper?.includes(game.user.id));
    applyMode(data);
    expectSame("the chat box's mode is public", isPublicMode(), data.whisper?.length === 0);
    return undefined;
  },

  async tab({ actor }) {
    const html = await render("tab", tabView(actor, runtime.casters.read(actor), "unslotted-check"));
    expectFound("the pool on the tab", html.includes(`value="${FULL_POOL}"`));
  },

  async header({ actor }) {
    const sheet = sheetOf(actor);
    await sheet.render(true);
    // Version 14 draws a window's controls only when their menu opens.
    const listed = () => [...(sheet._headerControlButtons?.() ?? [])].some(({ action }) => action === MODULE);
    const drawn = () => document.getElementById(sheet.id)?.querySelector(`[data-action=${MODULE}], .unslotted-open`);
    const found = await eventually(() => drawn() ?? listed());
    await sheet.close({ submit: false });
    expectFound("our control", found);
  },
};
