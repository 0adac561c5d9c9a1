import path from "node:path";
import { readJsonFile } from "./scenario.js";
import { only, setPlaces, STEPS } from "./steps.js";
import { withTable } from "./tables.js";

const STATE = ["points", "max", "schoolPoints", "schoolMax", "fatigue", "dead", "open"];
const OWNED = { owner: "player" };

const files = new Map();
const readOnce = (file) => files.get(file) ?? files.set(file, readJsonFile(file)).get(file);

const controls = (client, uuid) => ({ api: client.api, driver: client.driver, actor: client.actor(uuid), client });

/** The scenario's own rules go on top of its file's. */
async function configure(gm, scenario, folder) {
  const file = scenario.rules ? readOnce(path.resolve(folder, scenario.rules)) : {};
  if (scenario.rules) {
    const stored = only(file, ["format", "classes", "options", "classOptions", "customRules"]);
    await gm.game.settings.set("unslotted", "rules", stored);
  }
  const { options, classOptions, customRules } = scenario;
  await gm.api.configure({
    ...only({ ...file, ...only(scenario, ["ruleset"]) }, ["ruleset"]),
    ...(classOptions && { classOptions }),
    ...(customRules && { customRules: [...(file.customRules ?? []), ...customRules] }),
    options,
  });
  return [...(file.customRules ?? []), ...(customRules ?? [])];
}

/** Gives an empty world the scenario's rules, and its caster to the player. */
async function setUp({ table, gm, player }, scenario, folder) {
  const { caster = {}, actor, places, system } = scenario;
  const rules = await configure(gm, scenario, folder);
  const { levelRolls, school } = caster;
  const uuid = await (actor
    ? table.addActor(readOnce(path.resolve(folder, actor)), OWNED)
    : gm.addCaster({ hp: 20, maxHp: 20, ...caster }, OWNED));
  for (const [key, score] of Object.entries(system === "dnd5e" && !actor ? only(caster, ["con", "cha"]) : {})) {
    await gm.actor(uuid).update({ [`system.abilities.${key}.value`]: score });
  }
  // An exported actor's subclass may name a school, which only the scenario should.
  if (school || actor) await gm.api.configureActor(gm.actor(uuid), { school: school ?? "" });
  if (levelRolls) await gm.api.act(gm.actor(uuid), "setRolls", { rolls: levelRolls });
  if (places) await setPlaces(gm, places);
  await table.settle();
  const users = { gm: controls(gm, uuid), player: controls(player, uuid) };
  return { ...users, table, rules, isExported: Boolean(actor), keys: [], spellLevels: new Map() };
}

/** By the rule's name. Of a counter for each spell, that of the spell last cast. */
function countersOf({ rules, lastSpell }, counters = []) {
  const shown = counters.filter(({ spell }) => !spell || lastSpell?.trim().startsWith(spell.replace(/…$/, "")));
  const values = shown.toSorted((a, b) => (a.spell?.length ?? 0) - (b.spell?.length ?? 0));
  // The module lists a spell's counter only once that spell has been cast.
  const starts = rules
    .filter(({ counter }) => counter?.each === "spell" && Number.isFinite(Number(counter.start ?? 0)))
    .map(({ name, counter }) => [name, Number(counter.start ?? 0)]);
  const all = [...starts, ...values.map(({ rule, value }) => [rule, value])];
  return all.length > 0 ? Object.fromEntries(all) : undefined;
}

function observe(world) {
  const { table, gm, player } = world;
  const { int, hp, slots } = gm.driver.read(gm.actor);
  const state = player.api.read(player.actor);
  const flags = gm.actor._source.flags.unslotted;
  const { exhaustion, hd } = gm.actor.system.attributes ?? {};
  return {
    ...only(state, STATE),
    ...(state && { wait: Math.max(state.wait, state.unconscious) }),
    counters: countersOf(world, state?.counters),
    int,
    hp,
    ...(gm.client.game.system.id === "dnd5e"
      ? { slots, exhaustion, hitDice: hd?.value }
      : { exhaustion: state?.burnout ?? 0 }),
    ...table.counts,
    stored: flags ? Buffer.byteLength(JSON.stringify(flags)) : 0,
  };
}

async function playStep(world, step) {
  const { table, gm, player } = world;
  const { prepare, play, observes = [] } = STEPS[step.do];
  const prepared = await prepare?.(world, step);
  await table.settle();

  table.resetCounts();
  // One list of faces serves both clients, since either may be the one that rolls. Every risk is accepted.
  const faces = [...(step.dice ?? [])];
  const script = (standIn) => Object.assign(standIn, { faces, answers: Array(5).fill(true) });
  for (const { client } of [gm, player]) script(client.standIn);
  const recentKeys = () => gm.api.history(gm.actor).map(({ key }) => key);
  const keysBefore = recentKeys();
  const result = await play(world, step, prepared);
  await table.settle();

  world.keys.push(recentKeys().filter((key) => !keysBefore.includes(key)));
  const [problem] = await table.takeProblems();
  if (problem) throw new Error(problem.message.split("\n")[0]);
  return { ...observe(world), ...only(result, observes), diceLeft: faces.splice(0).length };
}

/** Plays a checked scenario, whose files are relative to `folder`, and returns an observation for each step. */
export function playScenario(scenario, folder) {
  return withTable(scenario.system ?? "plain", async (clients) => {
    const world = await setUp(clients, scenario, folder);
    const observations = [];
    for (const [index, step] of scenario.steps.entries()) {
      const named = (error) => Promise.reject(new Error(`steps.${index}: ${error.message}`, { cause: error }));
      observations.push(await playStep(world, step).catch(named));
    }
    return observations;
  });
}
