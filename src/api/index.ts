import { canObserve } from "../foundry/actors";
import { runtime } from "../foundry/runtime";
import { passTime, rest } from "../foundry/time";
import { report, say } from "../foundry/words";
import type { CasterReading } from "../play/reading";
import { quote } from "../play/steps";
import type { Activity, RestKind } from "../rules/body";
import { slotAsSpell, takesOver } from "../rules/cast";
import type { Choices } from "../rules/choices";
import { refuse } from "../rules/note";
import { ownBook } from "../rules/points/memory";
import type { ActionInput } from "../rules/ruleset";
import { openCasterWindow } from "../ui/caster-window";
import { openParty } from "../ui/windows";
import { checked, requireGm, SHAPES, toActor, toSpell } from "./arguments";
import type { ActorLike, SpellLike } from "./arguments";
import { configure, configureActor, configureSpell } from "./configure";
import {
  casterState,
  doneView,
  effectView,
  pricedView,
  refusalView,
  type CasterState,
  type Done,
  type Priced,
} from "./views";

function visibleCaster(actor: Actor): CasterReading | undefined {
  const reading = canObserve(actor) ? runtime.play.read(actor) : undefined;
  return reading?.status === "caster" ? reading : undefined;
}

const notOwner = (actor: Actor): Done | undefined => (actor.isOwner ? undefined : doneView(report(refuse("notOwner"))));

async function act(actor: ActorLike, action: string, input?: ActionInput): Promise<Done> {
  return doneView(
    report(
      await runtime.play.act(
        toActor(actor),
        checked(SHAPES.name, action, "action"),
        checked(SHAPES.input, input, "input"),
      ),
    ),
  );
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
    const chosen = checked(SHAPES.choices, choices, "choices");
    const ours =
      spell.level === 0 ||
      takesOver(reading.ruleset, reading.scene, spell, Math.max(spell.level, chosen.level ?? spell.level));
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
      choices: checked(SHAPES.choices, choices, "choices"),
      dialog: checked(SHAPES.castOptions, options, "options").dialog ?? false,
    };
    const stranger = notOwner(actor);
    if (stranger) return stranger;
    const chosen = toSpell(actor, spell);
    const reading = visibleCaster(actor);
    // The system casts a free cantrip by itself, and would drop any options in silence.
    const free = reading && chosen.level === 0 && !takesOver(reading.ruleset, reading.scene, chosen);
    const quoted = free ? quote(reading, chosen, request.choices) : undefined;
    if (quoted?.refusal) return doneView(report(quoted));
    const done = await runtime.host.cast(actor, chosen.id, request);
    return !done && quoted?.effect ? { refused: false, cost: 0, ...effectView(quoted.effect) } : doneView(done);
  },

  spend: (actor: ActorLike, amount: number) => act(actor, "spend", { amount }),
  restore: (actor: ActorLike, amount: number) => act(actor, "restore", { amount }),
  act,

  async rest(given: ActorLike, kind: RestKind): Promise<Done> {
    const actor = toActor(given);
    const done = notOwner(actor) ?? doneView(await rest(actor, checked(SHAPES.rest, kind, "kind")));
    return done.refused
      ? done
      : { ...done, key: done.key ?? api.history(actor).find((row) => row.kind === "rest")?.key };
  },

  /** Undoes an entry: by default, the latest that stands. */
  async undo(given: ActorLike, key?: string): Promise<Done> {
    const actor = toActor(given);
    key = checked(SHAPES.name, key ?? api.history(actor).find(({ undone }) => !undone)?.key ?? "", "key");
    const refused = report(await runtime.play.undo(actor, key));
    return refused ? refusalView(refused.refusal) : { refused: false, key };
  },

  /** The recent entries, newest first. */
  history(actor: ActorLike) {
    const reading = visibleCaster(toActor(actor));
    return (reading ? runtime.play.history(reading) : []).map((row) => ({
      ...row,
      name: row.name && say(row.name),
      details: row.details.map(say),
    }));
  },

  /** Attunes or memorises one spell, or gives it up, where the module keeps that list. */
  async setPrepared(given: ActorLike, spell: SpellLike, prepared: boolean): Promise<Done> {
    const actor = toActor(given);
    const stranger = notOwner(actor);
    if (stranger) return stranger;
    const chosen = toSpell(actor, spell);
    checked(SHAPES.yesOrNo, prepared, "prepared");
    const reading = visibleCaster(actor);
    const memory = reading?.ruleset.memory?.(reading.scene);
    if (!reading || !memory) return doneView(report(refuse("systemPrepares")));
    if (memory.holds(chosen) === prepared) return { refused: false };
    const held = ownBook(reading.scene).filter((each) => (each.id === chosen.id ? prepared : memory.holds(each)));
    return act(actor, "study", { targets: held.map((each) => each.id) });
  },

  /** Advances the world clock. GM only. */
  async passTime(span: { hours: number; activity?: Activity; actors?: ActorLike[] }): Promise<void> {
    requireGm();
    const { actors, ...time } = checked(SHAPES.span, span, "span");
    await passTime({ ...time, actors: actors.map(toActor) });
  },

  configure,
  configureActor,
  configureSpell,

  open: (actor: ActorLike) => openCasterWindow(toActor(actor)),
  openParty,
});

export type UnslottedApi = typeof api;
