/** The shape of a replay file. docs/replay.md describes it. */
import { readFileSync, statSync } from "node:fs";
import * as v from "valibot";

const MAX_MEGABYTES = 50;

const whole = (min, max = Infinity) => v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));
const names = v.array(v.string());

/** An object that has no keys but these. A key in `optional` may be left out or null. */
function record(required, optional = {}) {
  const entries = Object.entries(optional).map(([key, schema]) => [key, v.nullish(schema)]);
  return v.strictObject({ ...required, ...Object.fromEntries(entries) }, ({ expected }) =>
    expected === "never" ? "is not a known key" : expected === "Object" ? "must be an object" : "is missing",
  );
}

const dictionary = v.record(v.string(), v.unknown());

const step = (name, required, optional) =>
  record({ do: v.literal(name), ...required }, { dice: v.array(whole(1)), expect: dictionary, ...optional });

const STEP = v.variant("do", [
  step("look"),
  step(
    "cast",
    {},
    {
      level: whole(0),
      spell: v.string(),
      school: v.string(),
      prepared: v.boolean(),
      time: v.pipe(v.union([v.string(), v.number()]), v.transform(String)),
      boost: v.number(),
      limits: names,
      speed: v.number(),
      extra: names,
      burnout: v.boolean(),
      chosen: v.record(v.string(), v.union([v.number(), v.boolean()])),
      places: names,
    },
  ),
  step("pass", { hours: v.pipe(v.number(), v.minValue(0)) }, { activity: v.string() }),
  step("rest", { kind: v.picklist(["short", "long"]) }),
  step("round", {}, { attacked: v.boolean() }),
  step("recover"),
  step("defend", { points: v.number() }),
  step("set", {}, { hp: v.number(), int: whole(0), level: whole(0) }),
  step("undo", { step: whole(0) }),
]);

const CASTER = record(
  {},
  {
    class: v.string(),
    level: whole(0),
    int: whole(0),
    wis: whole(0),
    con: whole(0),
    cha: whole(0),
    hp: v.number(),
    maxHp: v.number(),
    school: v.string(),
    levelRolls: v.record(v.pipe(v.string(), v.digits()), whole(0)),
    save: v.number(),
  },
);

const SCENARIO = record(
  { steps: v.array(STEP) },
  {
    name: v.string(),
    rules: v.string(),
    ruleset: v.string(),
    options: dictionary,
    classOptions: dictionary,
    customRules: v.array(v.unknown()),
    places: names,
    caster: CASTER,
    system: v.string(),
    actor: v.string(),
  },
);

const withoutNulls = (value) => JSON.parse(JSON.stringify(value), (key, inner) => inner ?? undefined);

/** A checked scenario, or an error that names the first bad field. */
export function parseScenario(data) {
  const { success, output, issues } = v.safeParse(SCENARIO, data);
  if (!success) throw new Error(`${v.getDotPath(issues[0]) ?? "The scenario"}: ${issues[0].message}`);
  const { options, classOptions, customRules, steps } = output;
  const { class: casterClass = "wizard" } = withoutNulls(output.caster ?? {});
  if (output.system !== "dnd5e" && !["wizard", "priest"].includes(casterClass)) {
    throw new Error('caster.class: must be "wizard" or "priest", except on dnd5e');
  }
  // A null option or expectation means something; any other null is a key left out.
  const scenario = { ...withoutNulls(output), options: options ?? {}, classOptions, customRules };
  steps.forEach(({ expect }, index) => (scenario.steps[index].expect = expect ?? {}));
  return scenario;
}

/** A JSON file's contents, or an error that names the file and the cause. */
export function readJsonFile(file) {
  try {
    if (statSync(file).size > MAX_MEGABYTES * 2 ** 20) throw new Error(`it is larger than ${MAX_MEGABYTES} MB`);
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file)));
  } catch (error) {
    const causes = { ENOENT: "there is no such file", ERR_ENCODING_INVALID_ENCODED_DATA: "it is not UTF-8 text" };
    const cause = error instanceof SyntaxError ? `it is not JSON (${error.message})` : causes[error.code];
    throw new Error(`${file} cannot be read: ${cause ?? error.message}`, { cause: error });
  }
}
