/** The temporary caster, hidden from the players and deleted afterwards. */
import { optionSections } from "../../core/model/house-rules";
import { defaultOf } from "../../core/model/option";
import { FORMAT } from "../../core/model/stored";
import { RULESETS } from "../../core/rulesets";
import { dmgPoints } from "../../core/rulesets/dmg-points";
import { poolsOf } from "../../core/service/queries";
import { cardOf } from "../../foundry/chat";
import { flagPath } from "../../foundry/flags";
import { runtime } from "../../foundry/runtime";
import { eventually, expectFound, listening } from "./expect";
import { deleteLeftovers, isFromThisCheck, mark } from "./leftovers";
import { FULL_POOL, TEST_NAME, type SelfTestFixture, type SystemSelfTest } from "./types";

/** Every option at its default, so that no house rule can change a result. No level dice are rolled. */
function testProfile() {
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

const hidden = () => ({ name: TEST_NAME, ownership: { default: 0 }, ...mark() });

/** Closes the caster's windows and deletes its documents. Gives the number that could not be deleted. */
export async function cleanUp(): Promise<number> {
  const windows = [...foundry.applications.instances.values(), ...Object.values(ui.windows)];
  await Promise.allSettled(windows.filter(({ title }) => title.includes(TEST_NAME)).map((each) => each.close()));
  return deleteLeftovers();
}

async function placeToken(actor: Actor): Promise<Actor> {
  // Without `active`, a world's first scene is activated for everyone.
  const tokens = [{ name: TEST_NAME, actorId: actor.id, actorLink: false }];
  const scene: unknown = await Scene.implementation.create({
    ...hidden(),
    active: false,
    navigation: false,
    tokens,
  } as never);
  return expectFound("the token's actor", (scene as Scene | undefined)?.tokens.contents[0]?.actor);
}

function fixtureFor(selfTest: SystemSelfTest, actor: Actor): SelfTestFixture {
  const { system, casters } = runtime;
  const { id } = expectFound(
    "the spell",
    system.readBook(actor).find(({ name }) => name === TEST_NAME),
  );
  let token: Promise<Actor> | undefined;
  return {
    system: selfTest,
    actor,
    spell: expectFound("the spell's item", system.spellItem(actor, id)),
    points: (whose = actor) => poolsOf(casters.read(whose))[0]?.value,
    tokenActor: () => (token ??= placeToken(actor)),
    async cast(choices, caster = actor) {
      const done = expectFound("the module's charge", await system.cast(caster, id, { choices, dialog: false }));
      if (done.refusal) throw new Error(`the cast: ${done.refusal.code}`);
      const card = await eventually(() => game.messages.contents.findLast((each) => cardOf(each)?.key === done.key));
      return { key: done.key, message: expectFound("the card", card) };
    },
  };
}

/** Stops the clock for a while, since some modules move it whenever anyone rests. */
async function withClockStopped(work: () => Promise<void>): Promise<void> {
  const own = Object.getOwnPropertyDescriptor(game.time, "advance");
  game.time.advance = () => Promise.resolve(game.time.worldTime);
  try {
    await work();
  } finally {
    if (own) Object.defineProperty(game.time, "advance", own);
    else Reflect.deleteProperty(game.time, "advance");
  }
}

/** Makes the caster and works with it. Call `cleanUp` afterwards, whatever happens. */
export async function withFixture(
  selfTest: SystemSelfTest,
  work: (fixture: SelfTestFixture) => Promise<void>,
): Promise<void> {
  const _id = foundry.utils.randomID();
  let posted = 0;
  // Foundry shows everyone a placeholder for a whispered roll, so the rolls are stripped.
  const makePrivate = (message: ChatMessage) => {
    if (!JSON.stringify(message._source).includes(_id)) return;
    posted++;
    const changes = { whisper: [game.user.id], blind: false, rolls: [], sound: null, ...mark() };
    message.updateSource(changes);
  };
  const data = foundry.utils.mergeObject(selfTest.caster(), { ...hidden(), _id, [flagPath("profile")]: testProfile() });

  await listening("preCreateChatMessage", makePrivate, async () => {
    try {
      const actor: unknown = await Actor.implementation.create(data as never, { keepId: true });
      await withClockStopped(() => work(fixtureFor(selfTest, expectFound("the actor", actor as Actor | undefined))));
    } finally {
      await eventually(() => game.messages.filter(isFromThisCheck).length >= posted);
    }
  });
}
