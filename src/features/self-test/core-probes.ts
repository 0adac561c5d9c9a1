import { actorByUuid } from "../../foundry/actors";
import {
  applyMode,
  barValue,
  deleting,
  effectData,
  hasHeaderControl,
  isPublicMode,
  redrawBars,
  replacing,
  statusEffects,
} from "../../foundry/compat";
import { flagPath, storedFlag, update } from "../../foundry/flags";
import { formulaRange, isValidFormula } from "../../foundry/formulas";
import { list, t } from "../../foundry/i18n";
import { drawFromTable, tableName } from "../../foundry/roll-tables";
import { MODULE, runtime } from "../../foundry/runtime";
import { FATIGUE_STATUS, statusOf } from "../../foundry/statuses";
import { BAR } from "../../foundry/token-bar";
import { formGroup, type InputField } from "../../ui/form-group";
import { eventually, expectFound, expectSame, listening, sheetOf } from "./expect";
import { FULL_POOL, TEST_NAME, type Probes } from "./types";

const SCRATCH = flagPath("scratch");

const ourPacks = () => game.packs.filter(({ metadata }) => metadata.packageName === MODULE);

/** What the module assumes of Foundry itself, where the documentation is silent. */
export const coreProbes: Probes = {
  async storage(fixture) {
    for (const actor of [fixture.actor, await fixture.tokenActor()]) {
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

  async hooks(fixture) {
    for (const actor of [fixture.actor, await fixture.tokenActor()]) {
      let heard: object | undefined;
      const hear = (updated: Actor, _changes: object, options: object) => updated === actor && (heard = options);
      await listening("updateActor", hear, () => runtime.casters.act(actor, "spend", { amount: 1 }));
      expectFound("updateActor", heard);
      if (!actor.isToken) expectFound("the option set in preUpdateActor", heard && MODULE in heard);
      expectFound("the actor by its UUID", actorByUuid(actor.uuid) === actor);
    }
  },

  async effects(fixture) {
    const data = { name: TEST_NAME, ...effectData([{ key: flagPath("max"), operation: "add", value: 5 }]) };
    const [effect] = await fixture.actor.createEmbeddedDocuments("ActiveEffect", [data]);
    const raised = fixture.points();
    await update(expectFound("the effect", effect), { disabled: true });
    expectSame("points with the effect on and off", [raised, fixture.points()], [FULL_POOL + 5, FULL_POOL]);
  },

  formulas({ actor }) {
    for (const [formula, expected] of Object.entries({ "1d4 + 3": [4, 7], "floor(@max / 2)": [13, 13] })) {
      const range = formulaRange(actor, formula, { max: 27 });
      expectSame(formula, [range?.min, range?.max], expected);
    }
    expectSame("an unknown path", formulaRange(actor, "1 + @no.such.path"), undefined);
    expectSame("a malformed formula is valid", isValidFormula("3 +* (", true), false);
    expectSame("@unslotted.value", new Roll("@unslotted.value", actor.getRollData()).evaluateSync().total, FULL_POOL);
  },

  async tokenBar(fixture) {
    const actor = await fixture.tokenActor();
    const token = expectFound("the token", actor.token);
    const { bar } = TokenDocument.implementation.getTrackedAttributes(actor.type);
    expectFound(
      "the pool among the bars",
      bar.some((path) => path.join(".") === BAR),
    );
    await actor.modifyTokenAttribute(BAR, 7, false, true);
    expectSame("the bar", token.getBarAttribute("bar1", { alternative: BAR })?.value, 7);
    await update(token, { "bar2.attribute": BAR });
    await actor.modifyTokenAttribute(BAR, -2, true, true);
    redrawBars(token);
    expectSame("the number that the bar is drawn from", barValue(token, "bar2"), 5);
  },

  async statuses() {
    const listed = statusEffects().map(({ id }) => id);
    for (const id of [FATIGUE_STATUS, statusOf("dead")]) {
      expectFound(`the status ${id}`, listed.includes(id));
      const effect = await ActiveEffect.implementation.fromStatusEffect(id);
      expectFound(`an effect with the status ${id}`, effect.statuses.has(id));
    }
  },

  visibility() {
    const whispered = (mode?: string) => {
      const data: { whisper?: string[] } = {};
      applyMode(data, mode);
      return data.whisper ?? [];
    };
    for (const mode of ["gm", "gmroll"]) expectFound(`a whisper for "${mode}"`, whispered(mode).includes(game.user.id));
    expectSame("the chat box's mode is public", isPublicMode(), whispered().length === 0);
  },

  forms() {
    const values = { ticked: true, number: 3, text: "<b>", one: "b", many: ["a"] };
    const fields: Record<keyof typeof values, InputField> = {
      ticked: { kind: "flag" },
      number: { kind: "number" },
      text: { kind: "text" },
      one: { kind: "choice", values: ["a", "b"] },
      many: { kind: "choices", values: ["a", "b"] },
    };
    const groups = Object.entries(values).map(([name, value]) =>
      formGroup({ name, value, label: name, hint: name, field: fields[name as keyof typeof values], rootId: "check" }),
    );
    // Foundry's custom elements build themselves only once they are on the page.
    const form = document.body.appendChild(Object.assign(document.createElement("form"), { hidden: true }));
    try {
      form.innerHTML = groups.join("");
      expectSame("the values", { ...new foundry.applications.ux.FormDataExtended(form).object }, values);
      expectSame("the label's input", form.querySelector("label")?.htmlFor, form.querySelector("input")?.id);
      expectSame("the hint", form.querySelector(".hint")?.textContent, "ticked");
    } finally {
      form.remove();
    }
  },

  language() {
    expectFound("the module's strings", game.i18n.has("UNSLOTTED.title"));
    const count = t("unit.round", { count: 3 });
    expectFound("the number in a counted string", count.includes("3"));
    expectFound("both items of a list", /first.+second/.test(list(["first", "second"])));
  },

  async compendiums() {
    const packs = ourPacks();
    expectFound("the module's compendiums", packs.length);
    for (const pack of packs) {
      const [entry] = await pack.getIndex();
      const loaded = await fromUuid(expectFound(`an entry of ${pack.collection}`, entry).uuid);
      expectFound(`a document of ${pack.collection}`, loaded);
    }
  },

  async rollTable() {
    const [entry] = ourPacks().find(({ documentName }) => documentName === "RollTable")?.index ?? [];
    const { uuid, name } = expectFound("the mishap table", entry);
    expectSame("its name", tableName(uuid), name);
    expectFound("the text of a result", (await drawFromTable(uuid))?.texts[0]);
  },

  async tab({ actor }) {
    const points = 17;
    await runtime.casters.act(actor, "set", { amount: points });
    const { api } = game.modules.get(MODULE) as { api?: { open(actor: Actor): Promise<unknown> } };
    await expectFound("the API", api).open(actor);
    const windows = [...foundry.applications.instances.values()];
    const opened = expectFound(
      "the window",
      windows.findLast(({ title }) => title.includes(TEST_NAME)),
    );
    const found = await eventually(() => opened.element.innerHTML.match(new RegExp(`[">]${points}["<]`)));
    await opened.close();
    expectFound("the pool on the tab", found);
  },

  async header({ actor }) {
    const sheet = sheetOf(actor);
    await sheet.render(true);
    const drawn = () => document.getElementById(sheet.id)?.querySelector(`[data-action=${MODULE}], .unslotted-open`);
    const found = await eventually(() => drawn() ?? hasHeaderControl(sheet, MODULE));
    await sheet.close({ submit: false });
    expectFound("our control", found);
  },
};
