import type { Choices } from "../../core/model/choices";
import type { Spell } from "../../core/model/creature";
import { CANCELLED, phrase, refuse, type Refused } from "../../core/model/phrase";
import type { Receipt } from "../../core/service/chat-card";
import { isOurCast } from "../../core/service/queries";
import { warn, warnIfRefused } from "../../foundry/notify";
import { postCard } from "../../foundry/post-card";
import { runtime } from "../../foundry/runtime";
import { chooseCast } from "../../ui/cast/dialog";
import type { CastRequest } from "../adapter";
import { readSpells, spellItem } from "./read";
import { formulaAt, formulaToRoll, spellRoll } from "./spell-roll";
import type { OldSchoolSystem } from "./system";

/** The spell, if casting it is ours to charge or to refuse. Otherwise the system does as it always has. */
export function ourSpell(system: OldSchoolSystem, actor: Actor, item: Item): Spell | undefined {
  const lookup = runtime.casters.read(actor);
  const [spell] = lookup.status === "slots" ? [] : readSpells(system, actor, [item]);
  return spell && isOurCast(lookup, spell) ? spell : undefined;
}

/** Our own card, with the spell's roll above it. */
export async function postWithRoll(actor: Actor, _item: Item, receipt: Receipt, formula?: string): Promise<unknown> {
  if (!formula) return postCard(actor, receipt);
  const roll = await new Roll(formula).evaluate();
  return postCard(actor, receipt, { content: await roll.render(), rolls: [roll] });
}

/** Said before anything is paid. The spell can still be cast, without its roll. */
function warnOfBadFormula(system: OldSchoolSystem, actor: Actor, item: Item, casterLevel: number): void {
  const written = spellRoll(system, actor, item);
  if (written && !formulaAt(system, actor, item, { casterLevel, perDie: 0 })) {
    warn(phrase("oldSchool.badFormula", { spell: item.name, formula: written.formula }));
  }
}

/** A fizzled spell never takes effect, and a long casting only when it is released. */
const takesEffect = ({ result, card }: Receipt): boolean => !!result?.goesOff && !card.held;

/** Quotes, rolls and writes the cast, with the slot that it spends, if any. It posts nothing. */
function charge(system: OldSchoolSystem, actor: Actor, item: Item, spell: Spell, choices: Choices) {
  const { casters } = runtime;
  return casters.withLock(actor, async () => {
    const entry = await casters.prepare(actor, [{ spell, choices }]);
    if (entry.refusal) return entry;
    if (entry.result?.spendsSlot) entry.record.actorCost = entry.actorCost = { ...entry.actorCost, slot: spell.id };
    // Once the card has rolled the spell's dice, a player's undo would be a reroll.
    if (takesEffect(entry) && formulaToRoll(system, actor, item, entry)) entry.record.undoBy = "gm";
    return casters.confirmSaved(actor, entry, { post: false, ...(await casters.save(actor, entry)) });
  });
}

/** Asks, charges and posts. A refusal is reported to the user. */
export async function castSpell(
  system: OldSchoolSystem,
  actor: Actor,
  item: Item,
  spell: Spell,
  request: CastRequest,
): Promise<Receipt | Refused> {
  const caster = runtime.casters.requireOwnedCaster(actor);
  if ("refusal" in caster) return warnIfRefused(caster);
  warnOfBadFormula(system, actor, item, caster.ctx.caster.level);
  const choices = await chooseCast(actor, spell, request);
  if (!choices) return CANCELLED;

  const receipt = warnIfRefused(await charge(system, actor, item, spell, choices));
  if (receipt.refusal) return receipt;
  if (!takesEffect(receipt)) await postCard(actor, receipt);
  else await system.postSpell(actor, item, receipt, formulaToRoll(system, actor, item, receipt));
  return receipt;
}

/** Posts and rolls a long casting that has come to its end. */
export async function releaseSpell(system: OldSchoolSystem, actor: Actor, receipt: Receipt, spellId: string) {
  const item = spellItem(system, actor, spellId);
  if (!item) return postCard(actor, receipt);
  const formula = formulaToRoll(system, actor, item, receipt);
  await system.postSpell(actor, item, receipt, formula);
  return formula && runtime.casters.markRolled(actor, receipt.key);
}

/** For the tab and the API, which also reach spells that keep their slots. */
export async function castById(system: OldSchoolSystem, actor: Actor, spellId: string, request: CastRequest) {
  const item = spellItem(system, actor, spellId);
  const spell = item && ourSpell(system, actor, item);
  if (spell) return castSpell(system, actor, item, spell, request);
  const fromSlot = item && actor.isOwner && system.castFromSlot?.(actor, item);
  return fromSlot ? fromSlot.then(() => undefined) : warnIfRefused(refuse(item ? "castFromSheet" : "spellGone"));
}
