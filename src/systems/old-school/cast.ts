import { casterLevelFor } from "../../core/model/caster";
import type { Spell } from "../../core/model/creature";
import { CANCELLED, phrase, refuse, type Refused } from "../../core/model/phrase";
import { handlesCast } from "../../core/model/quote";
import type { CastParameters } from "../../core/model/ruleset";
import type { Receipt } from "../../core/service/chat-card";
import { quote } from "../../core/service/steps";
import { postCard } from "../../foundry/chat";
import { warn, warnIfRefused } from "../../foundry/notify";
import { runtime } from "../../foundry/runtime";
import { chooseCast } from "../../ui/cast/dialog";
import type { CastRequest } from "../adapter";
import { readSpells, spellItem } from "./read";
import { castRoll, spellRoll } from "./spell-roll";
import type { OldSchoolSystem } from "./system";

/** The spell, if casting it is ours to charge or to refuse. Otherwise the system does as it always has. */
export function managedSpell(system: OldSchoolSystem, actor: Actor, item: Item): Spell | undefined {
  const lookup = runtime.casters.read(actor);
  const [spell] = lookup.status === "slots" ? [] : readSpells(system, actor, [item]);
  return spell && (lookup.status !== "caster" || handlesCast(lookup.ruleset, lookup.ctx, spell)) ? spell : undefined;
}

/** Our own card, with the spell's roll above it. */
export async function postWithRoll(actor: Actor, _item: Item, receipt: Receipt, formula?: string): Promise<unknown> {
  if (!formula) return postCard(actor, receipt);
  const roll = await new Roll(formula).evaluate();
  return postCard(actor, receipt, { content: await roll.render(), rolls: [roll] });
}

/** What the card is to roll. That is nothing where the system's own button will roll the same. */
function formulaToRoll(system: OldSchoolSystem, actor: Actor, item: Item, effect: CastParameters, ownLevel: number) {
  const roll = castRoll(system, actor, item, effect, ownLevel);
  return roll && (roll.differs || !system.hasRollButton?.(item)) ? roll.formula : undefined;
}

/** Asks, charges and posts. A refusal is reported to the user. */
export async function castSpell(
  system: OldSchoolSystem,
  actor: Actor,
  item: Item,
  spell: Spell,
  request: CastRequest,
): Promise<Receipt | Refused> {
  const { casters } = runtime;
  const caster = casters.requireOwnedCaster(actor);
  if ("refusal" in caster) return warnIfRefused(caster);
  const choices = await chooseCast(actor, spell, request);
  if (!choices) return CANCELLED;

  const ownLevel = casterLevelFor(caster.ctx.caster, spell);
  const { effect } = quote(caster, spell, choices);
  const rolled = !!effect && !!formulaToRoll(system, actor, item, effect, ownLevel);
  const receipt = warnIfRefused(await casters.cast(actor, spell, choices, { post: false, rolled }));
  if (receipt.refusal) return receipt;

  if (!receipt.result?.goesOff) await postCard(actor, receipt);
  else {
    const written = spellRoll(system, actor, item);
    if (written && !castRoll(system, actor, item, receipt.result)) {
      warn(phrase("oldSchool.badFormula", { spell: item.name, formula: written.formula }));
    }
    await system.postSpell(actor, item, receipt, formulaToRoll(system, actor, item, receipt.result, ownLevel));
  }
  return receipt;
}

/** For the tab and the API, which also reach spells that keep their slots. */
export async function castById(system: OldSchoolSystem, actor: Actor, spellId: string, request: CastRequest) {
  const item = spellItem(system, actor, spellId);
  const spell = item && managedSpell(system, actor, item);
  if (spell) return castSpell(system, actor, item, spell, request);
  const fromSlot = item && actor.isOwner && system.castFromSlot?.(actor, item);
  return fromSlot ? fromSlot.then(() => undefined) : warnIfRefused(refuse(item ? "castFromSheet" : "spellGone"));
}
