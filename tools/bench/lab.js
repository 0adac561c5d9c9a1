/** The balance lab's redraw, from a control's input to the new figures laid out. */
import { BrowserTable } from "../../test/table/harness/browser-table.js";
import { medianOf, stopwatchFor } from "./profile.js";

const REDRAWS = 11;

const CASES = [
  { what: "a number, under Mana Checks", system: "dnd5e", ruleset: "mana-check", name: "option.bandDc", to: [11, 10] },
  { what: "a number, under Spell Points", system: "plain", ruleset: "spell-points", name: "build.score", to: [17, 16] },
  { what: "the ruleset", system: "plain", ruleset: "mana", name: "ruleset", to: ["spell-points", "mana"] },
  { what: "the caster level", system: "plain", ruleset: "mana", name: "casterLevel", to: [6, 5] },
];

/** Runs in the page, and resolves once the new figures are laid out. */
function change(name, value) {
  const content = document.querySelector("#unslotted-lab .window-content");
  const control = Object.assign(content.querySelector(`[name="${name}"]`), { value });
  return new Promise((resolve) => {
    new MutationObserver((_changes, observer) => {
      observer.disconnect();
      resolve(content.querySelector(".lab-results").scrollHeight);
    }).observe(content, { childList: true });
    control.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

async function medianRedraw(browser, { system, ruleset, name, to }) {
  const table = await BrowserTable.open(browser, { system, shell: false, settings: { "unslotted.ruleset": ruleset } });
  try {
    const gm = await table.join("gm");
    await gm.run(async () => void (await new (game.settings.menus.get("unslotted.lab").type)().render()));
    const { time } = await stopwatchFor(gm);
    let redraws = 0;
    return await medianOf(REDRAWS, () => time(() => gm.evaluate(change, name, to[redraws++ % 2])));
  } finally {
    await table.close();
  }
}

export async function lab(browser) {
  const rows = [];
  for (const each of CASES) {
    const time = await medianRedraw(browser, each);
    rows.push([
      `Redrawing the balance lab after changing ${each.what}`,
      "under 200 ms",
      `${time.toFixed(0)} ms`,
      time < 200,
    ]);
  }
  return rows;
}
