import { SCHOOLS } from "../../core/model/school";
import { slotAsSpell } from "../../core/model/spell";
import { range, TOP_SPELL_LEVEL } from "../../core/model/tables";
import { poolsOf } from "../../core/service/queries";
import { flagPath } from "../../foundry/flags";
import { t } from "../../foundry/i18n";
import { runtime } from "../../foundry/runtime";
import { tagOf } from "../../ui/cast/price-tag";
import { LiveElement } from "../../ui/live";
import { idleLevelOf } from "./managed-cast";
import { config } from "./system";
import type { Actor5e } from "./types";

// Modules that show a caster's slots, or suggest effect keys. Each is reached through its own hooks or API.

/** One heading of spells in Argon's accordion. */
interface ArgonCategory {
  label: string;
}

interface TokenActionHandler {
  actor?: Actor5e | null;
  addGroupInfo(group: { id: string; info: Record<"info1" | "info2", { class?: string; text?: string }> }): void;
  addActionHandlerExtender(extender: { extendActionHandler(): void }): void;
}

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      renderAccordionPanelCategoryArgonComponent: (
        category: ArgonCategory,
        element: HTMLElement,
        actor: Actor5e,
      ) => void;
      tokenActionHudCoreAddActionHandlerExtenders: (handler: TokenActionHandler) => void;
      forceUpdateTokenActionHud: () => void;
    }
  }
}

const LEVELS = range(1, TOP_SPELL_LEVEL);

/** What a HUD shows in place of each replaced slot, by its key: the level's price or odds, and the pool. */
function slotTexts(actor: Actor5e | null | undefined): Map<string, { price?: string; pool?: string }> {
  const snapshot = actor && runtime.casters.casterOf(actor);
  if (!snapshot) return new Map();
  const [general] = poolsOf(snapshot);
  const pool = general && t("dnd5e.hud.pool", { value: general.value, max: general.max });
  const entries = Object.keys(actor.system.spells).flatMap((slot) => {
    const level = idleLevelOf(snapshot, actor, slot);
    return level ? [[slot, { price: tagOf(snapshot, slotAsSpell(level))?.text, pool }] as const] : [];
  });
  return new Map(entries);
}

function onRenderArgonCategory({ label }: ArgonCategory, element: HTMLElement, actor: Actor5e): void {
  const level = LEVELS.find((each) => config().spellLevels[each] === label);
  const slot = label === "DND5E.PactMagic" ? "pact" : level && `spell${level}`;
  const pips = element.querySelector(".feature-spell-slots");
  if (!slot || !pips) return;
  const draw = () => {
    const shown = slotTexts(actor).get(slot);
    const text = [shown?.price, shown?.pool].filter(Boolean).join(" · ");
    strip.toggleAttribute("hidden", !shown);
    if (strip.textContent !== text) strip.textContent = text;
  };
  // Argon refills its own strip at every update. Ours follows it and shares its class, and so its place and look.
  const strip = LiveElement.create("feature-spell-slots unslotted-argon", [actor], draw);
  draw();
  pips.after(strip);
}

/** Token Action HUD's id for the spells of a slot, such as "3rd-level-spells". */
function tokenActionGroup(slot: string): string {
  const level = Number(slot.replace("spell", ""));
  return level ? `${level}${["st", "nd", "rd"][level - 1] ?? "th"}-level-spells` : `${slot}-spells`;
}

function extendTokenActionHud(handler: TokenActionHandler): void {
  const fingerprint = () => JSON.stringify([...slotTexts(handler.actor)]);
  let shown = "[]";
  handler.addActionHandlerExtender({
    extendActionHandler() {
      shown = fingerprint();
      for (const [slot, { price, pool }] of slotTexts(handler.actor)) {
        const info = { info1: { class: "tah-spotlight", text: price }, info2: { text: pool } };
        handler.addGroupInfo({ id: tokenActionGroup(slot), info });
      }
    },
  });
  // The HUD follows its actor by itself, but not the clock or the rules.
  Hooks.on("unslotted.change", (changed) => {
    const isConcerned = !changed || changed === handler.actor;
    if (isConcerned && fingerprint() !== shown) Hooks.callAll("forceUpdateTokenActionHud");
  });
}

/** Dynamic Active Effects offers these in its effect editor. */
function suggestEffectKeys(): void {
  const dae = game.modules.get("dae") as { api?: { addAutoFields?(keys: string[]): void } } | undefined;
  const costs = ["all", ...[0, ...LEVELS].map((level) => `level${level}`), ...SCHOOLS].map((key) => `cost.${key}`);
  dae?.api?.addAutoFields?.(["max", "recovery", "check", ...costs].map((key) => flagPath(key)));
}

export function extendHuds(): void {
  Hooks.on("renderAccordionPanelCategoryArgonComponent", onRenderArgonCategory);
  Hooks.on("tokenActionHudCoreAddActionHandlerExtenders", extendTokenActionHud);
  Hooks.once("setup", suggestEffectKeys);
}
