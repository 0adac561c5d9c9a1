import type { Spell } from "../../core/model/creature";
import { CANCELLED, phrase, type Refused } from "../../core/model/phrase";
import { handlesCast } from "../../core/model/quote";
import type { CastParameters } from "../../core/model/ruleset";
import { sum } from "../../core/model/tables";
import type { Receipt } from "../../core/service/chat-card";
import { postCard } from "../../foundry/chat";
import { warn, warnIfRefused } from "../../foundry/notify";
import { runtime } from "../../foundry/runtime";
import { spellNotes } from "../../foundry/spell-notes";
import { chooseCast } from "../../ui/cast/dialog";
import type { CastRequest } from "../adapter";
import { readSpells } from "./read";
import type { BoostedRoll, CardPoster, OldSchoolSystem } from "./system";

/** The spell, if casting it is ours to charge or to refuse. Otherwise the system does as it always has. */
export function managedSpell(system: OldSchoolSystem, actor: Actor, item: Item): Spell | undefined {
  const snapshot = runtime.casters.read(actor);
  const [spell] = snapshot.status === "slots" ? [] : readSpells(system, actor, [item]);
  return spell && (snapshot.status !== "caster" || handlesCast(snapshot.ruleset, snapshot.ctx, spell))
    ? spell
    : undefined;
}

/** A formula that cannot be rolled must not cost the player the card of a spell that is already paid for. */
async function boostedRoll(
  cards: CardPoster,
  actor: Actor,
  item: Item,
  { casterLevel, perDie }: CastParameters,
  boosted: boolean,
): Promise<BoostedRoll | undefined> {
  const noted = spellNotes(item).formula;
  const roll = noted ? { formula: noted, damage: true } : cards.rollOf(actor, item);
  if (!roll) return undefined;
  const formula = roll.formula.replace(/@level(?=d\d|[^\w.]|$)/g, String(casterLevel));
  try {
    const { dice } = await new Roll(formula, { ...actor.getRollData(), actor, item }).evaluate({ minimize: true });
    const bonus = roll.damage ? perDie * sum(dice.map(({ values }) => values.length)) : 0;
    const altered = Boolean(noted) || bonus > 0 || (boosted && formula !== roll.formula);
    return { formula: bonus ? `${formula} + ${bonus}` : formula, altered };
  } catch {
    warn(phrase("host.badFormula", { spell: item.name, formula: roll.formula }));
    return undefined;
  }
}

/** Our own card, with the spell's roll above it. */
export async function postWithRoll(actor: Actor, item: Item, receipt: Receipt, boosted?: BoostedRoll) {
  if (!boosted) return postCard(actor, receipt);
  const roll = await new Roll(boosted.formula, { ...actor.getRollData(), actor, item }).evaluate();
  return postCard(actor, receipt, { content: await roll.render(), rolls: [roll] });
}

/** Asks, charges and announces. A refusal is reported to the user. */
export async function interceptCast(
  { cards }: OldSchoolSystem,
  actor: Actor,
  item: Item,
  spell: Spell,
  request: CastRequest,
): Promise<Receipt | Refused> {
  const snapshot = runtime.casters.read(actor);
  const asks = snapshot.status === "caster" && actor.isOwner;
  const choices = asks ? await chooseCast(actor, spell, request) : (request.choices ?? {});
  if (!choices) return CANCELLED;

  const receipt = await runtime.casters.cast(actor, spell, choices, { post: false });
  if (receipt.refusal) warnIfRefused(receipt);
  else if (!receipt.result?.goesOff) await postCard(actor, receipt);
  else {
    const boosted = snapshot.status === "caster" && snapshot.ctx.caster.level !== receipt.result.casterLevel;
    await cards.postSpell(actor, item, receipt, await boostedRoll(cards, actor, item, receipt.result, boosted));
  }
  return receipt;
}
