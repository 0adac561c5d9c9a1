import { readFileSync } from "node:fs";
import { spellTime } from "../../../src/core/model/casting-time";
import { ruleChoice } from "../../../src/core/model/choices";
import { fileOptions } from "../../../src/core/model/house-rules";
import { FATIGUE, fatigueOf, isDead, roundsLeft } from "../../../src/core/model/shared-state";
import { slotAsSpell } from "../../../src/core/model/spell";
import { RULESETS } from "../../../src/core/rulesets";
import { ownBook } from "../../../src/core/rulesets/pools/preparation";
import { summaryOf } from "../../../src/core/service/queries";
import { quote } from "../../../src/core/service/steps";
import { memoryTable, spellOf } from "../service/memory-table.js";
import { formulas } from "./formulas.js";

const STRINGS = JSON.parse(readFileSync(new URL("../../../lang/en.json", import.meta.url), "utf8")).UNSLOTTED;

/** A phrase in English. It throws for a string or a blank that is missing. */
export function english(words) {
  if (Array.isArray(words)) return words.map(english).join(", ");
  if (typeof words !== "object") return String(words);
  const { code, values = {} } = words;
  const found = code.split(".").reduce((part, key) => part?.[key], STRINGS);
  const text = typeof found === "object" && "count" in values ? found[values.count === 1 ? "one" : "other"] : found;
  if (typeof text !== "string") throw new Error(`No string for ${code}`);
  return text.replace(/\{(\w+)\}/g, (_blank, name) => {
    if (values[name] === undefined) throw new Error(`Nothing fills ${name} in ${code}`);
    return english(values[name]);
  });
}

/** Dice totals for every level from `from` to `to`. */
export const rollsOf = (total, from, to) =>
  Object.fromEntries(Array.from({ length: to - from + 1 }, (_, index) => [from + index, total]));

const refusalView = ({ refusal }) =>
  refusal ? { refused: true, code: refusal.code.replace(/^\w+\./, ""), reason: english(refusal) } : { refused: false };

const castView = ({ time, ...cast } = {}) => ({ ...cast, time: time && spellTime(time) });

const doneView = (done = {}) => ({
  ...refusalView(done),
  ...castView(done.result),
  key: done.key,
  card: done.card,
  lines: done.card?.lines.map(english),
});

const withChosen = ({ chosen = {}, ...choices } = {}) => ({
  ...choices,
  ...Object.fromEntries(Object.entries(chosen).map(([name, count]) => [ruleChoice(name), count])),
});

/**
 * One caster on the in-memory table, with its player's controls, and the GM's under `gm`. Results have the shapes that
 * the module's API gives. `world` may hold `edition`, `rulesets`, `tables`, and any house rule such as `customRules`.
 */
export async function setUpCaster(ruleset, { rolls, int = 10, wis = 10, ...caster } = {}, options = {}, world = {}) {
  const { edition, rulesets = RULESETS, tables = {}, ...rules } = world;
  const filed = (base, named, id) => fileOptions(base, named, rulesets, id);
  const table = memoryTable({
    edition,
    rulesets,
    formulas,
    rules: { ruleset, options: filed({}, options, ruleset), ...rules },
  });
  const actor = table.addActor({ scores: { int, wis }, ...caster });
  actor.rollData = { abilities: actor.creature.scores, ...actor.rollData };
  actor.places = [];
  const ports = {
    places: () => actor.places,
    tableName: (uuid) => (uuid in tables ? uuid : undefined),
    async draw(uuid) {
      const rolled = await table.gm.ports.roll(actor, `1d${tables[uuid].length}`);
      return { rolled, texts: [tables[uuid][rolled.total - 1]] };
    },
  };
  const services = { gm: table.join("gm", ports), player: table.join("player", ports) };
  const upkeep = () => services.gm.runUpkeep(actor);
  const spellNamed = (name) =>
    typeof name === "number" ? slotAsSpell(name) : actor.book.find(({ id }) => id === name);

  function controls(service) {
    const snapshot = () => service.casterOf(actor);
    const rolling = async (faces, work) => {
      table.faces = faces;
      return doneView(await work());
    };
    const act = (name, input, ...faces) => rolling(faces, () => service.actByName(actor, name, input));
    return {
      act,
      snapshot,
      summary: () => summaryOf(snapshot()),
      history: () => service.history(snapshot()),
      read() {
        const current = snapshot();
        if (!current) return undefined;
        const { body, caster } = current.ctx;
        const { pools: [pool, school] = [], open, counters } = summaryOf(current);
        return {
          ...{ points: pool?.value, max: pool?.max, poolName: pool && english(pool.name) },
          ...{ schoolPoints: school?.value, schoolMax: school?.max, open },
          ...{ fatigue: FATIGUE[fatigueOf(body)], dead: isDead(body) },
          wait: roundsLeft(body, "wait", caster.round),
          unconscious: roundsLeft(body, "unconscious", caster.round),
          counters: Object.fromEntries(counters.map(({ rule, spell, value }) => [spell ?? rule, value])),
        };
      },
      /** Of a spell by its name, or of any spell of a level. */
      quote(name, choices) {
        const quoted = quote(snapshot(), spellNamed(name), withChosen(choices));
        return {
          ...quoted,
          ...refusalView(quoted),
          ...castView(quoted.effect),
          fatigue: FATIGUE[quoted.fatigue],
          risks: quoted.risks?.map(english) ?? [],
          stakes: quoted.stakes?.map(english) ?? [],
          checks: quoted.checks?.map((check) => ({ ...check, stakes: check.stakes.map(english) })) ?? [],
        };
      },
      /** Accepts any risk, unless `table.answers` says otherwise. */
      cast: (name, choices, ...faces) =>
        rolling(faces, () => service.cast(actor, spellNamed(name), withChosen(choices))),
      rest: (kind, ...faces) => rolling(faces, () => service.rest(actor, { kind })),
      async undo(key = service.history(snapshot()).find(({ undone }) => !undone).key) {
        return refusalView((await service.undo(actor, key)) ?? {});
      },
      prepare(name, prepared = true) {
        const { ruleset, ctx } = snapshot();
        const isHeld = (spell) => (spell.id === name ? prepared : ruleset.preparation(ctx).isPrepared(spell));
        return act("study", {
          targets: ownBook(ctx)
            .filter(isHeld)
            .map(({ id }) => id),
        });
      },
    };
  }

  const gm = controls(services.gm);
  const advance = (seconds) => ((table.now += seconds), upkeep());
  const setFighting = (fighting) => ((actor.fighting = fighting), upkeep());
  if (rolls) await gm.act("setRolls", { rolls });
  await upkeep();

  return {
    ...controls(services.player),
    table,
    actor,
    gm,
    tally: () => ({ writes: table.counts.writes, cards: table.cards.length }),
    hp: () => actor.creature.hp.value,
    /** Puts a spell in the book, or replaces the one of its name, and gives the name. */
    spell({ level, name = `Spell ${level}`, ...more }) {
      const index = actor.book.findIndex(({ id }) => id === name);
      actor.book = actor.book.toSpliced(index < 0 ? actor.book.length : index, 1, spellOf(level, { name, ...more }));
      return name;
    },
    set({ hp, int, level }) {
      const { creature } = actor;
      creature.hp.value = hp ?? creature.hp.value;
      creature.scores.int = int ?? creature.scores.int;
      if (level) creature.slotLevel = creature.classes[0].level = level;
      return upkeep();
    },
    configure({ options = {}, ...changes }) {
      table.setRules({ ...changes, options: filed(table.rules.options, options, table.rules.ruleset) });
      return upkeep();
    },
    profile({ options = {}, ...fields }) {
      const id = fields.ruleset ?? table.rules.ruleset;
      actor.profile = { ...actor.profile, ...fields, options: filed(actor.profile?.options ?? {}, options, id) };
      return upkeep();
    },
    /** Moves the world clock and nothing else. */
    advance,
    /** As the party window does. */
    async pass(hours, activity, ...faces) {
      const seconds = Math.round(hours * 3600);
      if (seconds > 0) await gm.act("pass", { amount: seconds, target: activity }, ...faces);
      await advance(seconds);
    },
    async fight() {
      await setFighting(true);
      return { nextRound: () => gm.act("round"), end: () => setFighting(false) };
    },
  };
}
