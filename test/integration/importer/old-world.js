import { setUpCaster, textOf } from "../../support/node.js";

/** A world that ran dnd5e-spellpoints, which is now switched off. `gm` and `player` hold the first actor. */
export async function oldWorld([data, ...more], { settings, version = "3.3.13", ...options } = {}) {
  const stored = { "dnd5e-spellpoints.settings": settings, "dnd5e-spellpoints.spPrevVersion": version };
  const { table, gm, player, addCaster } = await setUpCaster({
    system: "dnd5e",
    generation: 14,
    ruleset: null,
    dom: true,
    data,
    modules: [{ id: "dnd5e-spellpoints", active: false }],
    settings: Object.fromEntries(Object.entries(stored).filter(([, value]) => value)),
    ...options,
  });
  const casters = [player];
  for (const data of more) casters.push((await addCaster({ data })).player);

  const form = () => gm.find(".unslotted-import");
  const button = () => form().querySelector("[type=submit]");
  async function preview(answers = []) {
    await gm.run(() => foundry.applications.instances.get("unslotted-import")?.close());
    await gm.openMenu("import");
    for (const name of answers) await gm.click(form().querySelector(`[name=${name}]`));
    return textOf(form());
  }
  async function convert(answers) {
    const shown = await preview(answers);
    await gm.click(button());
    return shown;
  }
  return { table, gm, player, casters, form, button, preview, convert };
}
