import path from "node:path";
import { readJsonFile } from "./scenario.js";
import { only, STEPS } from "./steps.js";
import { withTable } from "./tables.js";

const STATE = ["points", "max", "schoolPoints", "schoolMax", "fatigue", "dead", "open"];
const OWNED = { owner: "player" };

const actors = new Map();
const readActor = (file) => actors.get(file) ?? actors.set(file, readJsonFile(file)).get(file);

const seat = (client, uuid) => ({ api: client.api, driver: client.driver, actor: client.actor(uuid), client });

/** Gives an empty world the scenario's rules, and its caster to the player. */
async function setUp({ table, gm, player }, { ruleset, options, caster = {}, actor }, folder) {
  await gm.api.configure({ ...only({ ruleset }, ["ruleset"]), options });
  const { levelRolls, school } = caster;
  const uuid = await (actor
    ? table.addActor(readActor(path.resolve(folder, actor)), OWNED)
    : gm.addCaster({ hp: 20, maxHp: 20, ...caster }, OWNED));
  // An exported actor's subclass may name a school, which only the scenario should.
  if (school || actor) await gm.api.configureActor(gm.actor(uuid), { school: school ?? "" });
  if (levelRolls) await gm.api.act(gm.actor(uuid), "setRolls", { rolls: levelRolls });
  await table.settle();
  const seats = { gm: seat(gm, uuid), player: seat(player, uuid) };
  return { ...seats, table, isExported: Boolean(actor), keys: [], spellLevels: new Map() };
}

function observe({ table, gm, player }) {
  const { int, slots } = gm.driver.read(gm.actor);
  const state = player.api.read(player.actor);
  const flags = gm.actor._source.flags.unslotted;
  return {
    ...only(state, STATE),
    ...(state && { wait: Math.max(state.wait, state.unconscious) }),
    int,
    ...(gm.client.game.system.id === "dnd5e" && { slots }),
    ...table.counts,
    stored: flags ? Buffer.byteLength(JSON.stringify(flags)) : 0,
  };
}

async function playStep(sitting, step) {
  const { table, gm, player } = sitting;
  const { prepare, play, observes = [] } = STEPS[step.do];
  const prepared = await prepare?.(sitting, step);
  await table.settle();

  table.resetCounts();
  // One list of faces serves both clients, since either may be the one that rolls. Every risk is accepted.
  const faces = [...(step.dice ?? [])];
  const script = (standIn) => Object.assign(standIn, { faces, answers: Array(5).fill(true) });
  for (const { client } of [gm, player]) script(client.standIn);
  const recentKeys = () => gm.api.history(gm.actor).map(({ key }) => key);
  const keysBefore = recentKeys();
  const result = await play(sitting, step, prepared);
  await table.settle();

  sitting.keys.push(recentKeys().filter((key) => !keysBefore.includes(key)));
  const [problem] = await table.takeProblems();
  if (problem) throw new Error(problem.message.split("\n")[0]);
  return { ...observe(sitting), ...only(result, observes), diceLeft: faces.splice(0).length };
}

/** Plays a checked scenario, whose files are relative to `folder`, and returns an observation for each step. */
export function playScenario(scenario, folder) {
  return withTable(scenario.system ?? "plain", async (seats) => {
    const sitting = await setUp(seats, scenario, folder);
    const observations = [];
    for (const [index, step] of scenario.steps.entries()) {
      const named = (error) => Promise.reject(new Error(`steps.${index}: ${error.message}`, { cause: error }));
      observations.push(await playStep(sitting, step).catch(named));
    }
    return observations;
  });
}
