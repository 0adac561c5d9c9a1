import { describe, expect, it } from "vitest";
import { openTable } from "../node.js";

const join = async (options) => (await openTable({ module: false, dom: true, ...options })).join("gm");

describe("form groups", () => {
  it("survive being written as HTML, and are read back typed", async () => {
    const gm = await join();
    const [values, labelled] = await gm.run(() => {
      const { fields } = foundry.applications;
      const options = ["a", "b"].map((value) => ({ value, label: `<${value}>` }));
      const inputs = [
        fields.createNumberInput({ name: "number", value: 3, min: 0 }),
        fields.createCheckboxInput({ name: "ticked", value: true }),
        fields.createTextInput({ name: "text", value: '"<b>' }),
        fields.createSelectInput({ name: "one", value: "b", options }),
        fields.createMultiSelectInput({ name: "many", value: ["a"], options, type: "checkboxes" }),
      ];
      const form = document.body.appendChild(document.createElement("form"));
      form.innerHTML = inputs
        .map((input) => fields.createFormGroup({ label: "A", input, rootId: "r" }).outerHTML)
        .join("");
      form.querySelector("multi-checkbox").select("b");
      return [new foundry.applications.ux.FormDataExtended(form).object, form.querySelector("label").htmlFor];
    });
    expect(values).toEqual({ number: 3, ticked: true, text: '"<b>', one: "b", many: ["a", "b"] });
    expect(labelled).toBe("r-number");
  });

  it("are drawn from a data field by the formGroup helper", async () => {
    const gm = await join();
    const html = await gm.run(() => {
      const field = new foundry.data.fields.NumberField({ label: "Level", min: 1, integer: true });
      return Handlebars.compile('{{formGroup field name="level" value=2}}')({ field });
    });
    expect(html).toMatch(/<label>Level<\/label>.*<input type="number" value="2" min="1" step="1" name="level">/);
  });
});

it("builds a form group on a client with no DOM", async () => {
  const { fields } = (await join({ dom: false })).globals.foundry.applications;
  const group = fields.createFormGroup({ label: "Name", input: fields.createTextInput({ name: "a", value: "b" }) });
  expect(group.outerHTML).toContain(`<input type="text" value="b" name="a">`);
});

it("runs a dialog button's callback when nothing waits for the result", async () => {
  const gm = await join();
  await gm.answer("go");
  const pressed = await gm.run(async () => {
    let pressed = false;
    const buttons = [{ action: "go", label: "Go", callback: () => (pressed = true) }];
    await new foundry.applications.api.DialogV2({ buttons }).render(true);
    return pressed;
  });
  expect(pressed).toBe(true);
});

it.each([13, 14])("saves a field that a module adds to a scene's configuration on %i", async (generation) => {
  const gm = await join({ generation });
  const flag = await gm.run(async () => {
    Hooks.on("renderSceneConfig", (app, element) => {
      const input = foundry.applications.fields.createNumberInput({ name: "flags.world.depth", value: 4 });
      element.querySelector('.tab[data-tab="basics"]').append(input);
    });
    await (await canvas.scene.sheet.render(true)).submit();
    return canvas.scene.getFlag("world", "depth");
  });
  expect(flag).toBe(4);
});
