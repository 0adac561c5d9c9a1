import { describe, expect, it } from "vitest";
import { openTable } from "../node.js";
import { systemIds } from "../server/files.js";

describe.each(systemIds())("the %s double", (system) => {
  it.each([13, 14])("opens each sample's sheet on v%i", async (generation) => {
    const table = await openTable({ system, generation, module: false, dom: true });
    const gm = await table.join("gm");
    const { samples } = await import(`../systems/${system}/samples.js`);
    for (const sample of samples) gm.actor(await table.addActor(sample)).sheet.render(true);
    await table.settle();
    const titles = [...gm.document.querySelectorAll(".window-title")].map((title) => title.textContent);
    expect(titles).toEqual(samples.map(({ name }) => expect.stringContaining(name)));
  });
});
