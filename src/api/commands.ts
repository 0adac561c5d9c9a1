import { refuse, type Refused } from "../core/model/phrase";
import type { ActionInput } from "../core/model/ruleset";
import type { Pace, RestKind } from "../core/model/shared-state";
import { ownBook } from "../core/rulesets/pools/preparation";
import type { Receipt } from "../core/service/chat-card";
import { isOurCast } from "../core/service/queries";
import { quote } from "../core/service/steps";
import { warnIfRefused } from "../foundry/notify";
import { runtime } from "../foundry/runtime";
import { passTime, rest } from "../foundry/time";
import {
  checked,
  requireGm,
  SHAPES,
  toActor,
  toChoices,
  toSpell,
  type ActorLike,
  type ApiChoices,
  type SpellLike,
} from "./arguments";
import { configure, configureActor, configureSpell } from "./configure";
import { queries, visibleCaster } from "./queries";
import { effectView, refusalView, type Done } from "./views";

/** With nothing given, the system did it in its own way. */
function doneView(done: Receipt | Refused | undefined): Done {
  if (done?.refusal) return refusalView(done.refusal);
  return {
    refused: false,
    key: done?.key,
    ...(done?.result && effectView(done.result)),
    ...(done?.card.held && { held: true }),
  };
}

const notOwner = (actor: Actor): Done | undefined =>
  actor.isOwner ? undefined : doneView(warnIfRefused(refuse("notOwner")));

async function act(actor: ActorLike, action: string, input?: ActionInput): Promise<Done> {
  return doneView(
    warnIfRefused(
      await runtime.casters.actByName(
        toActor(actor),
        checked(SHAPES.name, action, "action"),
        checked(SHAPES.input, input, "input"),
      ),
    ),
  );
}

/** The part of the API that changes things. */
export const commands = {
  /** Casts as a click on the sheet would. A risk to life or ability is confirmed even with no dialog. */
  async cast(given: ActorLike, spell: SpellLike, choices?: ApiChoices, options?: { dialog?: boolean }): Promise<Done> {
    const actor = toActor(given);
    const request = {
      choices: toChoices(choices),
      dialog: checked(SHAPES.castOptions, options, "options").dialog ?? false,
    };
    const stranger = notOwner(actor);
    if (stranger) return stranger;
    const chosen = toSpell(actor, spell);
    const snapshot = visibleCaster(actor);
    // The system casts a free cantrip by itself, and would drop any options in silence.
    const free = snapshot && chosen.level === 0 && !isOurCast(snapshot, chosen);
    const quoted = free ? quote(snapshot, chosen, request.choices) : undefined;
    if (quoted?.refusal) return doneView(warnIfRefused(quoted));
    const done = await runtime.system.cast(actor, chosen.id, request);
    await runtime.casters.whenIdle(actor);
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
      : { ...done, key: done.key ?? queries.history(actor).find((row) => row.kind === "rest")?.key };
  },

  /** Undoes an entry: by default, the latest that stands. */
  async undo(given: ActorLike, key?: string): Promise<Done> {
    const actor = toActor(given);
    key = checked(
      SHAPES.name,
      key ?? queries.history(actor).find(({ undone, by }) => !undone && (by || game.user.isGM))?.key ?? "",
      "key",
    );
    const refused = warnIfRefused(await runtime.casters.undo(actor, key));
    return refused ? refusalView(refused.refusal) : { refused: false, key };
  },

  /** Attunes or memorises one spell, or gives it up, where the module keeps that list. */
  async setPrepared(given: ActorLike, spell: SpellLike, prepared: boolean): Promise<Done> {
    const actor = toActor(given);
    const stranger = notOwner(actor);
    if (stranger) return stranger;
    const chosen = toSpell(actor, spell);
    checked(SHAPES.yesOrNo, prepared, "prepared");
    const snapshot = visibleCaster(actor);
    const preparation = snapshot?.ruleset.preparation?.(snapshot.ctx);
    if (!snapshot || !preparation) return doneView(warnIfRefused(refuse("systemPrepares")));
    if (preparation.isPrepared(chosen) === prepared) return { refused: false };
    const held = ownBook(snapshot.ctx).filter((each) =>
      each.id === chosen.id ? prepared : preparation.isPrepared(each),
    );
    return act(actor, "study", { targets: held.map((each) => each.id) });
  },

  /** Advances the world clock. GM only. */
  async passTime(span: { hours: number; activity?: Pace; actors?: ActorLike[] }): Promise<void> {
    requireGm();
    const { actors, ...time } = checked(SHAPES.span, span, "span");
    await passTime({ ...time, actors: actors.map(toActor) });
  },

  configure,
  configureActor,
  configureSpell,
};
