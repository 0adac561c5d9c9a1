import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { readJson, ROOT } from "../../../tools/project.js";
import { hasShared, sharedPath } from "../../table/node.js";

const scratch = mkdtempSync(path.join(tmpdir(), "unslotted-replay-"));
afterAll(() => rmSync(scratch, { recursive: true }));

function replayFile(file) {
  return new Promise((resolve) => {
    execFile(process.execPath, [path.join(ROOT, "tools/replay.js"), file], (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, results: stdout && JSON.parse(stdout), stderr }),
    );
  });
}

function replay(contents) {
  const file = path.join(scratch, "scenarios.json");
  writeFileSync(file, Array.isArray(contents) ? JSON.stringify(contents) : contents);
  return replayFile(file);
}

/** A level 1 wizard has 4 mana, and a level 1 spell costs 1. */
const firstCast = (extra, expected = {}) => ({
  name: "first cast",
  ruleset: "mana",
  options: { fatigue: false },
  caster: { level: 1 },
  steps: [{ do: "cast", level: 1, expect: expected }],
  ...extra,
});

describe.skipIf(!hasShared)("the shared cases", () => {
  const files = hasShared ? readdirSync(sharedPath("cases")) : [];

  it.each(files)("%s replays green", async (file) => {
    expect(await replayFile(sharedPath("cases", file))).toMatchObject({ status: 0, stderr: "" });
  });

  it("those for custom rules replay green", async () => {
    expect(await replayFile(sharedPath("custom-rules.cases.json"))).toMatchObject({ status: 0, stderr: "" });
  });

  it.each(["ars", "ose"])("those on an AD&D caster replay green on %s", async (system) => {
    const scenarios = files.flatMap((file) => readJson(sharedPath("cases", file))).filter(({ actor }) => !actor);
    const moved = scenarios.map((scenario) => ({ ...scenario, system }));
    expect(await replay(moved)).toMatchObject({ status: 0, stderr: "" });
  });
});

it("observes a cast on each system", async () => {
  const { status, results } = await replay([undefined, "ars", "ose", "dnd5e"].map((system) => firstCast({ system })));
  const observed = { cost: 1, points: 3, max: 4, refused: false, writes: 1, messages: 1, diceLeft: 0 };
  expect(results).toMatchObject(Array(4).fill({ name: "first cast", steps: [observed] }));
  expect(status).toBe(0);
});

it("plays a scenario the same whatever came before it, unscripted dice included", async () => {
  const steps = [
    { do: "cast", level: 5 },
    { do: "pass", hours: 3, activity: "resting" },
    { do: "cast", level: 4 },
  ];
  const usual = { name: "usual", caster: { level: 10 }, steps };
  const odd = { ...usual, ruleset: "spell-points", options: { levelUp: "max", poolName: "Vis" } };
  const { results } = await replay([usual, odd, usual]);
  expect(results[2]).toEqual(results[0]);
  expect(results[1].steps[0].max).not.toBe(results[0].steps[0].max);
});

it("keeps the order of a file long enough to be shared among threads", async () => {
  const maximums = Array.from({ length: 201 }, (_, index) => index + 1);
  const scenarios = maximums.map((max) => ({ options: { maxFormula: String(max) }, steps: [{ do: "look" }] }));
  const { results } = await replay(scenarios);
  expect(results.map(({ steps }) => steps[0].max)).toEqual(maximums);
});

it("undoes all that a step did", async () => {
  const steps = [
    { do: "cast", level: 1, time: "3", speed: 2, expect: { wait: 2 } },
    { do: "round", attacked: true, expect: { wait: 2 } },
    { do: "undo", step: 1, expect: { wait: 2 } },
    { do: "round", expect: { wait: 1 } },
  ];
  expect(await replay([{ ruleset: "spell-points", caster: { level: 5 }, steps }])).toMatchObject({ stderr: "" });
});

it("counts the rounds that a caster is unconscious as a wait", async () => {
  // A second spell is mortal at level 1. The save succeeds, and the d6 gives 3 rounds.
  const steps = [
    { do: "cast", level: 1 },
    { do: "cast", level: 1, dice: [14, 3], expect: { wait: 3 } },
  ];
  expect(await replay([{ ruleset: "mana", steps }])).toMatchObject({ stderr: "" });
});

it("leaves a spell that needs no slot to the system", async () => {
  const { samples } = await import("../../table/systems/dnd5e/samples.js");
  const actor = structuredClone(samples[0]);
  actor.items.find(({ name }) => name === "Mage Armor").system.method = "atwill";
  writeFileSync(path.join(scratch, "actor.json"), JSON.stringify(actor));
  const steps = [{ do: "cast", spell: "Mage Armor", expect: { refused: false, points: 27, slots: 9, messages: 1 } }];
  const scenario = { ruleset: "dmg-points", system: "dnd5e", actor: "actor.json", steps };
  expect(await replay([scenario])).toMatchObject({ stderr: "" });
});

it("reports a difference, and still prints every observation", async () => {
  expect(await replay([firstCast({}, { points: 4 })])).toMatchObject({
    status: 1,
    stderr: "first cast: step 0: points is 3, expected 4\n",
    results: [{ steps: [{ points: 3 }] }],
  });
});

it("gives a scenario that cannot be played an error that names the cause, and plays the others", async () => {
  const broken = {
    "steps.0.bost": { steps: [{ do: "cast", level: 1, bost: 1 }] },
    "steps.0.do": { steps: [{ do: "dance" }] },
    "caster.level": { caster: { level: "high" } },
    "not an earlier step": { steps: [{ do: "undo", step: 0 }] },
    "not on a d20": { ruleset: "mana-check", options: {}, steps: [{ do: "cast", level: 1, dice: [21, 1] }] },
    ruleset: { ruleset: "slots-plus" },
    fatigu: { options: { fatigu: false } },
    pathfinder: { system: "pathfinder" },
    "no such file": { system: "dnd5e", actor: "nobody.json" },
  };
  const { status, results } = await replay([...Object.values(broken).map((change) => firstCast(change)), firstCast()]);
  expect(results.pop().steps).toHaveLength(1);
  expect(results.map(({ error }) => error)).toEqual(Object.keys(broken).map((cause) => expect.stringContaining(cause)));
  expect(status).toBe(1);
});

it("reads a file saved with a byte-order mark and CRLF", async () => {
  const text = JSON.stringify([firstCast({}, { points: 3 })], null, 2).replaceAll("\n", "\r\n");
  expect(await replay(`\uFEFF${text}`)).toMatchObject({ status: 0, results: [{ steps: [{ points: 3 }] }] });
});

it.each([
  ["is not JSON", "[{,]"],
  ["is not UTF-8", Buffer.from("\uFEFF[]", "utf16le")],
  ["must hold a list", "7"],
])("says when a file %s", async (cause, contents) => {
  expect(await replay(contents)).toEqual({ status: 2, results: "", stderr: expect.stringContaining(cause) });
});
