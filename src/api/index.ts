import { canObserve } from "../foundry/actors";
import { runtime } from "../foundry/runtime";
import { houseRules, profileOf, saveHouseRules, saveProfile } from "../foundry/settings";
import { saveSpellNotes, type SpellNotes } from "../foundry/spell-notes";
import { passTime, rest } from "../foundry/time";
import { report, say } from "../foundry/words";
import type { CasterReading } from "../play/reading";
import { quote } from "../play/steps";
import { ACTIVITIES, type Activity, type RestKind } from "../rules/body";
import { slotAsSpell, takesOver } from "../rules/cast";
import type { Choices } from "../rules/choices";
import { fileOptions, type HouseRules, type Profile } from "../rules/house-rules";
import { refuse } from "../rules/note";
import { ownBook } from "../rules/points/memory";
import type { ActionInput } from "../rules/ruleset";
import { RULESETS } from "../rules/rulesets";
import { openCasterWindow } from "../ui/caster-window";
import { openParty } from "../ui/windows";
import { configuring, misuse, oneOf, requireGm, toActor, toOptions, toSpell } from "./arguments";
import type { ActorLike, SpellLike } from "./arguments";
import { casterState, doneView, pricedView, refusalView, type CasterState, type Done, type Priced } from "./views";

/** Options by name alone. `null` goes back to the inherited value. */
type NamedOptions = { options?: Record<string, unknown> };

/** A thousand years. Anything longer is a slip. */
const MOST_HOURS = 9_000_000;

function visibleCaster(actor: Actor): CasterReading | undefined {
  const reading = canObserve(actor) ? runtime.play.read(actor) : undefined;
  return reading?.status === "caster" ? reading : undefined;
}

const notOwner = (actor: Actor): Done | undefined => (actor.isOwner ? undefined : doneView(report(refuse("notOwner"))));

async function act(actor: ActorLike, action: string, input?: ActionInput): Promise<Done> {
  return doneView(report(await runtime.play.act(toActor(actor), action, toOptions(input, "The input"))));
}

/** What macros and other modules call, at `game.modules.get("unslotted").api`. docs/api.md has an example of each. */
export const api = Object.freeze({
  /** Nothing for an actor that keeps its slots, or that this user may not see. */
  read(actor: ActorLike): CasterState | undefined {
    const reading = visibleCaster(toActor(actor));
    return reading && casterState(reading);
  },

  /** The dialog's figures for a spell, or for any spell of a level. Nothing where a slot would pay. */
  quote(given: ActorLike, spellOrLevel: SpellLike | number, choices?: Partial<Choices>): Priced | undefined {
    const actor = toActor(given);
    const reading = visibleCaster(actor);
    if (!reading) return undefined;
    const spell = typeof spellOrLevel === "number" ? slotAsSpell(spellOrLevel) : toSpell(actor, spellOrLevel);
    const chosen = toOptions(choices, "The choices");
    const ours = spell.level === 0 || takesOver(reading.ruleset, reading.scene, spell, chosen.level);
    return ours ? pricedView(quote(reading, spell, chosen)) : undefined;
  },

  /** Casts as a click on the sheet would. A risk to life or ability is confirmed even with no dialog. */
  async cast(
    given: ActorLike,
    spell: SpellLike,
    choices?: Partial<Choices>,
    options?: { dialog?: boolean },
  ): Promise<Done> {
    const actor = toActor(given);
    const request = {
      choices: toOptions(choices, "The choices"),
      dialog: toOptions(options, "The options").dialog ?? false,
    };
    return notOwner(actor) ?? doneView(await runtime.host.cast(actor, toSpell(actor, spell).id, request));
  },

  spend: (actor: ActorLike, amount: number) => act(actor, "spend", { amount }),
  restore: (actor: ActorLike, amount: number) => act(actor, "restore", { amount }),
  act,

  async rest(given: ActorLike, kind: RestKind): Promise<Done> {
    const actor = toActor(given);
    return notOwner(actor) ?? doneView(await rest(actor, oneOf(kind, ["short", "long"], "The kind of rest")));
  },

  /** Undoes an entry: by default, the latest that stands. */
  async undo(given: ActorLike, key?: string): Promise<Done> {
    const actor = toActor(given);
    key ??= api.history(actor).find(({ undone }) => !undone)?.key ?? "";
    const refused = report(await runtime.play.undo(actor, key));
    return refused ? refusalView(refused.refusal) : { refused: false, key };
  },

  /** The recent entries, newest first. */
  history(actor: ActorLike) {
    const reading = visibleCaster(toActor(actor));
    return (reading ? runtime.play.history(reading) : []).map((row) => ({ ...row, details: row.details.map(say) }));
  },

  /** Attunes or memorises one spell, or gives it up, where the module keeps that list. */
  async setPrepared(given: ActorLike, spell: SpellLike, prepared: boolean): Promise<Done> {
    const actor = toActor(given);
    const chosen = toSpell(actor, spell);
    const reading = visibleCaster(actor);
    const memory = reading?.ruleset.memory?.(reading.scene);
    if (!reading || !memory) return doneView(report(refuse("systemPrepares")));
    if (actor.isOwner && memory.holds(chosen) === prepared) return { refused: false };
    const held = ownBook(reading.scene).filter((each) => (each.id === chosen.id ? prepared : memory.holds(each)));
    return act(actor, "study", { targets: held.map((each) => each.id) });
  },

  /** Advances the world clock. GM only. */
  async passTime(span: { hours: number; activity?: Activity; actors?: ActorLike[] }): Promise<void> {
    requireGm();
    const { hours = NaN, activity, actors = [] } = toOptions(span, "The span of time");
    if (typeof hours !== "number" || !(hours >= 0 && hours <= MOST_HOURS))
      throw misuse(`hours must be from 0 to ${MOST_HOURS}.`);
    await passTime({
      hours,
      actors: actors.map(toActor),
      activity: activity && oneOf(activity, ACTIVITIES, "The activity"),
    });
  },

  /** Changes the world's rules. GM only. */
  configure: (changes: Partial<Omit<HouseRules, "options">> & NamedOptions) =>
    configuring(() => {
      const { options, ...given } = toOptions(changes, "The changes");
      const rules = { ...houseRules(), ...given };
      return saveHouseRules({
        ...rules,
        options: fileOptions(rules.options, toOptions(options, "options"), RULESETS, rules.ruleset),
      });
    }),

  /** Changes one actor's ruleset, school or options. GM only. */
  configureActor: (actor: ActorLike, changes: Partial<Omit<Profile, "options">> & NamedOptions) =>
    configuring(() => {
      const caster = toActor(actor);
      const { options, ...given } = toOptions(changes, "The changes");
      const profile = { ...profileOf(caster), ...given };
      const reading = runtime.play.read(caster, undefined, profile);
      const ruleset = reading.status === "caster" ? reading.ruleset.id : profile.ruleset || houseRules().ruleset;
      return saveProfile(caster, {
        ...profile,
        options: fileOptions(profile.options, toOptions(options, "options"), RULESETS, ruleset),
      });
    }),

  /** Sets a spell's own price, or corrects what the system has for it. GM only. */
  configureSpell: (item: Item, notes: SpellNotes) =>
    configuring(() => {
      if (!(item instanceof Item)) throw misuse("expected an item.");
      const { price, ...others } = toOptions<Omit<SpellNotes, "price"> & { price?: unknown }>(notes, "The notes");
      return saveSpellNotes(
        item,
        price === undefined ? others : { ...others, price: typeof price === "number" ? String(price) : price },
      );
    }),

  open: (actor: ActorLike) => openCasterWindow(toActor(actor)),
  openParty,
});

export type UnslottedApi = typeof api;
