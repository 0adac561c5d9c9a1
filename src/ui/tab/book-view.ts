import { deburr, groupBy } from "es-toolkit";
import { classFor } from "../../core/model/caster";
import type { Spell } from "../../core/model/creature";
import type { AvailableButton } from "../../core/service/actions";
import type { CasterSnapshot } from "../../core/service/reader";
import { localize, t } from "../../foundry/i18n";
import { runtime } from "../../foundry/runtime";
import { buttonView } from "../buttons";
import { tagOf } from "../cast/price-tag";

/** Spells by level, lowest first, with any whose level cannot be read at the end. */
export function byLevel(spells: Spell[]): { title: string; spells: Spell[] }[] {
  const rank = ({ level }: Spell) => (Number.isNaN(level) ? Infinity : level);
  const levels = [...new Set(spells.map(rank))].sort((a, b) => a - b);
  return levels.map((level) => ({
    title: level === Infinity ? t("book.unreadable") : level === 0 ? t("book.cantrips") : t("book.level", { level }),
    spells: spells.filter((spell) => rank(spell) === level).sort((a, b) => a.name.localeCompare(b.name)),
  }));
}

const searchable = (text: string): string => deburr(text).trim().toLocaleLowerCase();

/** A longer list gets a search field. */
const SHORT_LIST = 12;

/** Our own spell list, for systems whose sheets cannot be relied on to cast through us. */
export function bookView(actor: Actor, snapshot: CasterSnapshot, actionButtons: AvailableButton[], filter: string) {
  const { ruleset, ctx } = snapshot;
  const preparation = ruleset.preparation?.(ctx);
  const buttonsBySpell = groupBy(
    actionButtons.filter(({ inBook }) => inBook),
    ({ input }) => input?.target ?? "",
  );
  const row = (spell: Spell) => ({
    id: spell.id,
    name: spell.name,
    tag: tagOf(snapshot, spell),
    held: spell.level > 0 && classFor(ctx.caster, spell) && preparation?.isPrepared(spell),
    editable: runtime.system.spellItem(actor, spell.id)?.isOwner,
    actionButtons: buttonsBySpell[spell.id]?.map(buttonView) ?? [],
  });
  // Where a spell's notes say which list it is on, one that keeps its slots stays listed, to be changed back.
  const listsAll = runtime.system.spellNotes.includes("calling");
  const book = ctx.book().filter((spell) => listsAll || classFor(ctx.caster, spell));
  const matching = book.filter(({ name }) => searchable(name).includes(searchable(filter)));
  return {
    owner: actor.isOwner,
    filter,
    filters: book.length > SHORT_LIST || filter !== "",
    study: actor.isOwner && preparation && localize(preparation.label),
    levels: byLevel(matching).map(({ title, spells }) => ({ title, spells: spells.map(row) })),
  };
}
