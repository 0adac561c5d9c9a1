import { openTable } from "../../table/node.js";
import { openMenu, seat, textOf } from "../../support/dnd5e-situations.js";

/** A world that ran dnd5e-spellpoints, which is now switched off. */
export async function oldWorld(actors, { settings, version = "3.3.13", ...options } = {}) {
  const stored = { "dnd5e-spellpoints.settings": settings, "dnd5e-spellpoints.spPrevVersion": version };
  const table = await openTable({
    system: "dnd5e",
    modules: [{ id: "dnd5e-spellpoints", active: false }],
    settings: Object.fromEntries(Object.entries(stored).filter(([, value]) => value)),
    ...options,
  });
  const gm = await table.join("gm", { dom: true });
  const seats = [];
  for (const actor of actors) seats.push(seat(gm, await table.addActor(actor, { owner: "player" })));

  const form = () => gm.document.querySelector(".unslotted-import");
  const button = () => form().querySelector("[type=submit]");
  async function preview(answers = []) {
    await gm.run(() => foundry.applications.instances.get("unslotted-import")?.close());
    await openMenu(gm, "import");
    for (const name of answers) {
      form().querySelector(`[name=${name}]`).click();
      await table.settle();
    }
    return textOf(form());
  }
  async function convert(answers) {
    const shown = await preview(answers);
    button().click();
    await table.settle();
    return shown;
  }
  return { table, gm, seats, me: seats[0], form, button, preview, convert };
}
