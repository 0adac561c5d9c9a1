import { omit } from "es-toolkit";
import { rulesReaders } from "../../../src/core/model/house-rules";
import { RULESETS } from "../../../src/core/rulesets";
import { CasterService } from "../../../src/core/service/caster-service";
import { seededRandom } from "../../table/common/random.js";

/** Sums of numbers, `@names` and dice such as "2d20kh". Pass `formulas` for anything more. */
export const sumsOfDice = {
  roll(formula, data, nextFace) {
    const rolled = { formula, total: 0, faces: [] };
    const filled = formula.replace(/@(\w+)/g, (_path, name) => data[name]).replaceAll(" ", "");
    for (const term of filled.split(/(?=[+-])/)) {
      const [, count, sides, keep] = /^\+?(\d+)d(\d+)(k[hl])?$/.exec(term) ?? [];
      const faces = Array.from({ length: count ?? 0 }, () => nextFace(Number(sides)));
      const kept = keep ? [Math[keep === "kh" ? "max" : "min"](...faces)] : faces;
      rolled.faces.push(...kept);
      rolled.total += count ? kept.reduce((sum, face) => sum + face, 0) : Number(term);
    }
    return rolled;
  },
  range(formula, data) {
    const [min, max] = [() => 1, (sides) => sides].map((face) => sumsOfDice.roll(formula, data, face).total);
    return Number.isFinite(min + max) ? { min, max } : undefined;
  },
};

/** A spell as a system would read it. */
export const spellOf = (level, more = {}) => ({
  id: more.name ?? `Spell ${level}`,
  name: `Spell ${level}`,
  level,
  source: "book",
  school: "",
  time: "1",
  prepared: true,
  learned: true,
  ...more,
});

/** Merges a patch as Foundry would. */
export function patched(stored = {}, { entries, checkpoints, remove = [] }) {
  const next = { ...stored, entries: { ...stored.entries }, checkpoints: { ...stored.checkpoints, ...checkpoints } };
  for (const [key, entry] of Object.entries(entries)) next.entries[key] = { ...next.entries[key], ...entry };
  for (const [part, key, field] of remove.map((path) => path.split("."))) {
    if (field) next[part][key] = omit(next[part][key], [field]);
    else delete next[part][key];
  }
  return next;
}

/** An actor with an `original` is a shape of it, and one with a `base` is an unlinked token of it. */
const holderOf = (actor) => actor.original ?? actor;

function takeCost({ creature }, { hp, ability, exhaustion, hitDice, sorceryPoints }, sign) {
  if (hp) creature.hp.value = Math.min(creature.hp.max, creature.hp.value - sign * hp);
  if (ability) creature.scores[ability] = (creature.scores[ability] ?? 10) - sign;
  if (exhaustion) creature.exhaustion = (creature.exhaustion ?? 0) + sign * exhaustion;
  if (hitDice) creature.hitDice -= sign * hitDice;
  if (sorceryPoints) creature.sorceryPoints -= sign * sorceryPoints;
}

/**
 * The service on in-memory ports: no Foundry, stand-in or build. The table and its actors are plain data, which a test
 * sets and reads directly. `gm` and `player` are two users' services, and `join` makes more.
 */
export function memoryTable({ edition = "adnd", rules, rulesets = RULESETS, formulas = sumsOfDice, seed = 1 } = {}) {
  const random = seededRandom(seed);
  const { readRules } = rulesReaders(rulesets, edition);
  const nextFace = (sides) => table.faces.shift() ?? 1 + Math.floor(random() * sides);
  let lastId = 0;

  const table = {
    now: 0,
    rules: readRules(rules),
    /** The faces to roll next. Past these, the dice are seeded. */
    faces: [],
    /** The answers to the next questions. Past these, the answer is yes. */
    answers: [],
    questions: [],
    cards: [],
    counts: { reads: 0, writes: 0 },
    /** Awaited before each write lands, so that a test can delay or refuse it. */
    beforeWrite: undefined,

    dice: (...faces) => void table.faces.push(...faces),
    setRules: (changes) => void (table.rules = readRules({ ...table.rules, ...changes })),

    /** A wizard or priest owned by "player". Anything else given goes into its `creature`. */
    addActor({ class: calling = "wizard", level = 5, hp = 20, maxHp = 20, save = 14, ...given } = {}) {
      const { book = [], profile, modifiers = [], rollData = {}, owners = ["player"], ...creature } = given;
      const ability = calling === "priest" ? "wis" : "int";
      const actor = { id: `actor${++lastId}`, book, profile, modifiers, rollData, owners, save, fighting: false };
      actor.creature = {
        name: "Caster",
        npc: false,
        classes: [{ id: calling, name: calling, level, calling, progression: "full", ability }],
        slotLevel: level,
        scores: {},
        hp: { value: hp, max: maxHp },
        saveChance: () => (21 - actor.save) / 20,
        ...creature,
      };
      return actor;
    },

    /** `overrides` replaces ports by name. */
    join: (id, overrides) => new CasterService({ ...portsFor({ id, gm: id.startsWith("gm") }), ...overrides }),
  };

  const portsFor = (user) => ({
    rulesets,
    system: {
      edition,
      round: () => (edition === "5e" ? 6 : 60),
      readCreature: (actor) => (table.counts.reads++, actor.creature),
      ledgerHolder: holderOf,
      readBook: (actor) => actor.book,
      async rollSave({ save: target }) {
        const rolled = sumsOfDice.roll("1d20", {}, nextFace);
        return { ...rolled, target, success: rolled.total >= target };
      },
    },
    store: {
      idOf: (actor) => actor.id,
      newKey: () => (36 ** 3 + ((++lastId * 7919) % (35 * 36 ** 3))).toString(36).padEnd(8, "_"),
      houseRules: () => table.rules,
      rawLedger: (actor) => holderOf(actor).ledger,
      rawProfile: (actor) => actor.profile,
      modifiers: (actor) => actor.modifiers,
      baseActorOf: (actor) => actor.base,
      isMarkedDead: (actor) => actor.markedDead ?? false,
    },
    clock: {
      now: () => table.now,
      isFighting: (actor) => holderOf(actor).fighting,
      isTurnOf: (actor) => !!actor.hasTurn,
    },
    user: { current: () => user, owns: (actor) => user.gm || actor.owners.includes(user.id) },
    events: { beforeCast: () => true, recorded() {}, undone() {} },
    formulaRange: (actor, formula, data, lenient) => formulas.range(formula, { ...actor.rollData, ...data }, lenient),
    roll: async (actor, formula, data) => formulas.roll(formula, { ...actor.rollData, ...data }, nextFace),
    async confirm(_actor, risks) {
      table.questions.push(...risks);
      return table.answers.shift() ?? true;
    },
    async write(actor, patch, cost, sign = 1) {
      await table.beforeWrite?.(user, patch);
      table.counts.writes++;
      holderOf(actor).ledger = patched(holderOf(actor).ledger, patch);
      if (cost) takeCost(actor, cost, sign);
    },
    showStatuses: async (actor, statuses) => void (actor.statuses = statuses),
    visibilityOf: (_actor, _kind, messageMode) => messageMode,
    reportError(error) {
      throw error;
    },
    post: async (_actor, { card }) => void table.cards.push(card),
    async markCardUndone(actor, key, kept) {
      const card = table.cards.find((each) => each.actor === actor.id && each.key === key);
      if (card) Object.assign(card, { undone: true, kept });
    },
  });

  return Object.assign(table, { gm: table.join("gm"), player: table.join("player") });
}
