import { partition } from "es-toolkit";
import { phrase } from "../core/model/phrase";
import type { PoolView, Summary } from "../core/model/ruleset";
import { summaryOf } from "../core/service/queries";
import { canObserve } from "../foundry/actors";
import { capitalised, t } from "../foundry/i18n";
import { reportError, warn } from "../foundry/notify";
import { adjustPool } from "../foundry/pool";
import { runtime } from "../foundry/runtime";
import { bindActions } from "./actions";
import { LiveElement } from "./live";
import { drawTemplate } from "./templates";

export const poolBars = (actor: Actor, pools: PoolView[]) =>
  pools.map(({ id, name, value, max, debt }) => ({
    id,
    value,
    max,
    name: debt ? t("pool.owed", { pool: capitalised(name), debt }) : capitalised(name),
    percent: max > 0 ? Math.round((100 * value) / max) : 0,
    editable: actor.isOwner,
  }));

/** Takes what was typed into a pool: 12, +5 or -5. */
async function editPool(actor: Actor, text: string, poolId = "general"): Promise<void> {
  const [, sign, digits] = /^([+=−–-]?)\s*(\d{1,9})$/.exec(text.normalize("NFKC").trim()) ?? [];
  if (digits === undefined) {
    warn(phrase("refusal.badPoolEdit", { text }));
    return;
  }
  const relative = sign !== "" && sign !== "=";
  await adjustPool(actor, Number(digits) * (relative && sign !== "+" ? -1 : 1), relative, poolId);
}

export const poolHandlers = (actor: Actor) => ({
  pool(field: HTMLElement) {
    const input = field as HTMLInputElement;
    const typed = input.value;
    if (typed === input.defaultValue) return undefined;
    // The field shows the stored value until the edit has landed.
    input.value = input.defaultValue;
    if (input.matches(":focus")) input.select();
    return editPool(actor, typed, input.dataset.pool);
  },
});

/** One cell for each group of spell levels, and one for the spells that are closed singly. */
function levelCells({ checkGroups = [] }: Summary) {
  const [byLevel, bySpell] = partition(checkGroups, ({ levels }) => !!levels?.length);
  const cells = byLevel.map(({ label, open, levels = [] }) => ({
    open,
    text: levels.length > 1 ? `${Math.min(...levels)}–${Math.max(...levels)}` : String(levels[0]),
    title: t(open ? "tab.isOpen" : "tab.isClosed", { what: label }),
  }));
  const closed = bySpell.filter(({ open }) => !open).map(({ label }) => label);
  if (closed.length === 0) return cells;
  const text = t("tab.closedSpells", { count: closed.length });
  return [...cells, { open: false, text, title: t("tab.isClosed", { what: closed }) }];
}

function barView(actor: Actor) {
  const snapshot = canObserve(actor) ? runtime.casters.casterOf(actor) : undefined;
  const summary = snapshot ? summaryOf(snapshot) : {};
  const pools = poolBars(actor, summary.pools ?? []);
  return { pools, levels: pools.length > 0 ? [] : levelCells(summary) };
}

/** Draws an actor's pools into an empty element, or with no pool the levels that are open, and keeps them current. */
export function mountPoolBar(element: HTMLElement, actor: Actor): void {
  const draw = () => {
    const view = barView(actor);
    element.toggleAttribute("hidden", view.pools.length + view.levels.length === 0);
    return drawTemplate(bar, "pool-bar", view);
  };
  const bar: HTMLElement = LiveElement.create("unslotted-pools", [actor], draw);
  element.classList.add("unslotted");
  element.replaceChildren(bar);
  bindActions(bar, poolHandlers(actor));
  draw().catch(reportError);
}
