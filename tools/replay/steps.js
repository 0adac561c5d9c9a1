/**
 * Each kind of step, as its user would take it. `prepare` is the GM getting things ready, and its writes are not
 * counted. `play` gets what `prepare` returned, and returns the module's own account of what was done.
 */
const CHOICES = ["level", "boost", "limits", "speed", "extra", "burnout", "chosen"];

export const only = (object, keys) =>
  Object.fromEntries(keys.filter((key) => object?.[key] !== undefined).map((key) => [key, object[key]]));

/** Switches on the `place` rules of these names, and no others, on the active scene. */
export async function setPlaces({ game, globals }, places) {
  const scene = game.scenes.active ?? (await globals.Scene.create({ name: "Replay", active: true }));
  await scene.update({ "flags.unslotted.places": places });
}

async function putInBook({ gm, spellLevels }, step) {
  const name = step.spell ?? `Level ${step.level} spell`;
  const { level = spellLevels.get(name), school = "", time = "1", prepared = true } = step;
  if (level === undefined) throw new Error('a cast needs a "level"');
  spellLevels.set(name, level);
  const item = await gm.driver.addSpell(gm.actor, { name, level, school, time, prepared });
  return { item, notes: { school, time }, prepared };
}

function findOnActor({ gm }, step) {
  const item = gm.actor.itemTypes.spell.find(({ name }) => name === step.spell);
  if (!item) throw new Error(step.spell ? `the actor has no spell "${step.spell}"` : 'a cast needs a "spell"');
  return { item, notes: only(step, ["school", "time"]), prepared: step.prepared };
}

export const STEPS = {
  look: { play() {} },

  cast: {
    async prepare(world, step) {
      const { api, actor } = world.gm;
      const { item, notes, prepared } = await (world.isExported ? findOnActor : putInBook)(world, step);
      if (Object.keys(notes).length) await api.configureSpell(item, notes);
      if (prepared !== undefined) await api.setPrepared(actor, item, prepared);
      if (step.places) await setPlaces(world.gm.client, step.places);
      world.lastSpell = item.name;
      return item.id;
    },
    async play({ player: { api, actor, driver } }, step, itemId) {
      const item = actor.items.get(itemId);
      const result = await api.cast(actor, item, only(step, CHOICES)).catch((error) => {
        if (!/that would use a slot/.test(error.message)) throw error;
      });
      if (result && result.code !== "castFromSheet") return result;
      // The spell keeps its slots or needs none, so the player casts it as the system would.
      await driver.cast?.(actor, item, only(step, ["level"]));
      return { refused: false, goesOff: true };
    },
    observes: ["refused", "goesOff", "cost", "casterLevel", "time", "savePenalty", "perDie", "fizzled", "passed"],
  },

  pass: {
    play: ({ gm: { api, actor } }, { hours, activity }) => api.passTime({ actors: [actor], hours, activity }),
  },

  rest: { play: ({ player: { api, actor } }, { kind }) => api.rest(actor, kind) },

  round: {
    async play({ player, gm }, { attacked }) {
      if (attacked) await player.api.act(player.actor, "attack");
      return gm.api.act(gm.actor, "round");
    },
  },

  recover: { play: ({ gm: { api, actor } }) => api.act(actor, "recover") },

  defend: {
    play: ({ player: { api, actor } }, { points }) => api.act(actor, "defend", { amount: points }),
    observes: ["refused"],
  },

  set: { play: ({ gm: { driver, actor } }, step) => driver.set(actor, only(step, ["hp", "int", "level"])) },

  undo: {
    async play({ gm: { api, actor }, keys }, { step }) {
      if (step >= keys.length) throw new Error(`step ${step} is not an earlier step`);
      // A step can make several entries, such as a rest and its saves. They are listed newest first.
      for (const key of keys[step]) await api.undo(actor, key);
    },
  },
};
