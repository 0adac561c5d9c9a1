/** Our wrappers of Foundry's forms, languages and message modes, run from source among a client's globals. */
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { applyMode, isPublicMode } from "../../../src/foundry/compat";
import { formatNumber, list, t } from "../../../src/foundry/i18n";
import { cellField, formGroup, formInput } from "../../../src/ui/form-group";
import { openTable } from "../../table/node.js";

async function enter(options) {
  const { globals } = await (await openTable({ dom: true, ...options })).join("player");
  for (const name of ["foundry", "game", "ChatMessage"]) vi.stubGlobal(name, globals[name]);
  onTestFinished(() => void vi.unstubAllGlobals());
  return globals;
}

describe("a form group", () => {
  async function formOf(draw) {
    const { document } = await enter();
    const form = document.body.appendChild(Object.assign(document.createElement("form"), { innerHTML: draw() }));
    return { form, values: new foundry.applications.ux.FormDataExtended(form).object };
  }

  it("gives back each kind of field's value, typed", async () => {
    const fields = {
      ticked: [{ kind: "flag" }, true],
      text: [{ kind: "text" }, "Ki"],
      formula: [cellField({ kind: "formulas", dice: true }), "1d4"],
      half: [{ kind: "number", min: 0, max: 1, fractions: true }, 0.5],
      zero: [{ kind: "number" }, 0],
      blank: [{ kind: "number" }, null],
      one: [{ kind: "choice", values: ["a", "b"] }, "b"],
      many: [{ kind: "choices", values: ["a", "b", "c"] }, ["a", "c"]],
    };
    const all = Object.entries(fields);
    const { values } = await formOf(() =>
      all.map(([name, [field, value]]) => formInput({ name, field, value })).join(""),
    );
    expect(values).toEqual(Object.fromEntries(all.map(([name, [, value]]) => [name, value])));
  });

  it("ties the label and the hint to the input, and keeps every text as text", async () => {
    const text = '"><b>&amp;</b>';
    const field = { kind: "choice", values: [text] };
    const { form, values } = await formOf(() => formGroup({ name: "a", field, value: text, label: text, hint: text }));
    const [label, select, hint] = form.querySelectorAll("label, select, .hint");
    expect([label, select, hint].map(({ textContent }) => textContent)).toEqual([text, text, text]);
    expect([label.htmlFor, select.getAttribute("aria-describedby")]).toEqual([select.id, hint.id]);
    expect([values.a, form.querySelector("b")]).toEqual([text, null]);
  });
});

describe("the language", () => {
  it.each([
    ["en", "1.5", "a, b, and c", "a or b"],
    ["de", "1,5", "a, b und c", "a oder b"],
    ["ja", "1.5", "a、b、c", "aまたはb"],
  ])("%s writes numbers and lists its own way", async (lang, ...expected) => {
    await enter({ lang });
    expect([formatNumber(1.5), list(["a", "b", "c"]), list(["a", "b"], "or")]).toEqual(expected);
  });

  it("takes a translation's only plural form before English's singular", async () => {
    const { game } = await enter({ lang: "sv" });
    game.i18n.translations = { UNSLOTTED: { unit: { round: { other: "{count} rundor" } } } };
    expect([t("unit.round", { count: 1 }), t("unit.hour", { count: 1 })]).toEqual(["1 rundor", "1 hour"]);
  });
});

it.each([13, 14])("on Foundry %i, either version's name for a private roll is private", async (generation) => {
  await enter({ generation });
  for (const mode of ["gmroll", "gm", "blindroll", "blind", "selfroll", "self"]) {
    const data = {};
    applyMode(data, mode);
    expect([mode, isPublicMode(mode), data.whisper.length > 0]).toEqual([mode, false, true]);
  }
});
