import { optionSections } from "../../core/model/house-rules";
import { defaultOf } from "../../core/model/option";
import { FORMAT } from "../../core/model/stored";
import { RULESETS } from "../../core/rulesets";
import { dmgPoints } from "../../core/rulesets/dmg-points";
import { poolsOf } from "../../core/service/queries";
import { cardOf } from "../../foundry/chat";
import { flagPath, storedFlag } from "../../foundry/flags";
import { runtime } from "../../foundry/runtime";
import { eventually, expectFound, listening } from "./expect";
import { FULL_POOL, TEST_NAME, type SelfTestFixture, type SystemSelfTest } from "./types";

/** The temporary caster, kept from the players and cleared away afterwards. */

/** Every option at its default, so that no house rule can change a result. No level dice are rolled. */
function trialProfile() {
  const fixed: Record<string, unknown> = { maxFormula: String(FULL_POOL), levelUp: "max" };
  const sections = Object.entries(optionSections(RULESETS)).map(([section, set]) => {
    const values = Object.entries(set).map(([name, each]) => [
      name,
      fixed[name] ?? defaultOf(each, runtime.system.edition),
    ]);
    return [section, Object.fromEntries(values) as object] as const;
  });
  return { format: FORMAT, ruleset: dmgPoints.id, options: Object.fromEntries(sections) };
}

/** The mark names the GM, so that one who starts a check does not clear away another's. */
const marked = () => ({ name: TEST_NAME, ownership: { default: 0 }, [flagPath("trial")]: game.user.id });

const isOurs = (document: Actor | Scene | ChatMessage): boolean => storedFlag(document, "trial") === game.user.id;

const madeDocuments = () =>
  [game.messages.filter(isOurs), game.scenes.filter(isOurs), game.actors.filter(isOurs)].flat();

/** Also removes what a check left behind when its tab was closed. Gives the number that could not be removed. */
export async function clearAway(): Promise<number> {
  const windows = [...foundry.applications.instances.values(), ...Object.values(ui.windows)];
  await Promise.allSettled(windows.filter(({ title }) => title.includes(TEST_NAME)).map((each) => each.close()));
  for (const made of madeDocuments()) await made.delete().catch(() => undefined);
  return madeDocuments().length;
}

async function placeToken(actor: Actor): Promise<Actor> {
  // Without `active`, a world's first scene is activated for everyone.
  const tokens = [{ name: TEST_NAME, actorId: actor.id, actorLink: false }];
  const scene: unknown = await Scene.implementation.create({
    ...marked(),
    active: false,
    navigation: false,
    tokens,
  } as never);
  return expectFound("the token's actor", (scene as Scene | undefined)?.tokens.contents[0]?.actor);
}

function benchFor(trial: SystemSelfTest, actor: Actor): SelfTestFixture {
  const { system, casters } = runtime;
  const { id } = expectFound(
    "the spell",
    system.readBook(actor).find(({ name }) => name === TEST_NAME),
  );
  let token: Promise<Actor> | undefined;
  return {
    trial,
    actor,
    spell: expectFound("the spell's item", system.spellItem(actor, id)),
    points: (whose = actor) => poolsOf(casters.read(whose))[0]?.value,
    tokenActor: () => (token ??= placeToken(actor)),
    async cast(choices, caster = actor) {
      const { cast } = system;
      const done = expectFound("the module's charge", await cast(caster, id, { choices, dialog: false }));
      if (done.refusal) throw new Error(`the cast: ${done.refusal.code}`);
      const card = await eventually(() => game.messages.contents.findLast((each) => cardOf(each)?.key === done.key));
      return { key: done.key, message: expectFound("the card", card) };
    },
  };
}

/** Other modules move the clock when anyone rests. */
async function holdingClock(work: () => Promise<void>): Promise<void> {
  const own = Object.getOwnPropertyDescriptor(game.time, "advance");
  game.time.advance = () => Promise.resolve(game.time.worldTime);
  try {
    await work();
  } finally {
    if (own) Object.defineProperty(game.time, "advance", own);
    else Reflect.deleteProperty(game.time, "advance");
  }
}

/** Makes the caster and works with it. Call `clearAway` afterwards, whatever happens. */
export async function withBench(trial: SystemSelfTest, work: (bench: SelfTestFixture) => Promise<void>): Promise<void> {
  const _id = foundry.utils.randomID();
  let posted = 0;
  // Everyone is told of a whispered roll, so the rolls go too.
  const hush = (message: ChatMessage) => {
    if (!JSON.stringify(message._source).includes(_id)) return;
    posted++;
    const quiet = { whisper: [game.user.id], blind: false, rolls: [], sound: null, [flagPath("trial")]: game.user.id };
    message.updateSource(quiet);
  };
  const data = foundry.utils.mergeObject(trial.caster(), { ...marked(), _id, [flagPath("profile")]: trialProfile() });

  await listening("preCreateChatMessage", hush, async () => {
    try {
      const actor: unknown = await Actor.implementation.create(data as never, { keepId: true });
      await holdingClock(() => work(benchFor(trial, expectFound("the actor", actor as Actor | undefined))));
    } finally {
      await eventually(() => game.messages.filter(isOurs).length >= posted);
    }
  });
}
