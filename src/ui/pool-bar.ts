import { phrase } from "../core/model/phrase";
import type { PoolView } from "../core/model/ruleset";
import { poolsOf } from "../core/service/queries";
import { canObserve } from "../foundry/actors";
import { capitalised } from "../foundry/i18n";
import { warn } from "../foundry/notify";
import { adjustPool } from "../foundry/pool";
import { runtime } from "../foundry/runtime";
import { render } from "../foundry/templates";
import { bindActions, replaceHtml, subscribe } from "./live";

export const poolBars = (actor: Actor, pools: PoolView[]) =>
  pools.map(({ id, name, value, max }) => ({
    id,
    value,
    max,
    name: capitalised(name),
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
    return editPool(actor, typed, input.dataset.pool);
  },
});

/** Draws an actor's pools into an empty element, and keeps them current. */
export function mountPoolBar(element: HTMLElement, actor: Actor): void {
  const draw = async () => {
    const pools = canObserve(actor) ? poolBars(actor, poolsOf(runtime.casters.read(actor))) : [];
    element.hidden = pools.length === 0;
    replaceHtml(element, await render("pool-bar", { pools }));
  };
  element.classList.add("unslotted", "unslotted-pools");
  bindActions(element, poolHandlers(actor));
  subscribe(element, actor, draw);
  void draw();
}
