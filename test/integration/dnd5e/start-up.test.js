import { describe, expect, it } from "vitest";
import { openTable } from "../../table/node.js";
import { VERSIONS } from "./set-up.js";

const open = (version, ...modules) => openTable({ system: "dnd5e", ...version, modules });
const changedBy = (script) => ({ id: "change", script });
const noticesOf = async (table, user = "gm") => (await table.join(user)).notifications();

const error = (text) => expect.objectContaining({ type: "error", message: expect.stringContaining(text) });

describe.each(VERSIONS)("at start-up on dnd5e $systemVersion", (version) => {
  it("nothing is said", async () => {
    expect(await noticesOf(await open(version))).toEqual([]);
  });

  it.each([
    ["spellcastingClasses", () => CONFIG.Actor.documentClass.prototype],
    ["consume", () => CONFIG.DND5E.activityTypes.save.documentClass.prototype],
  ])("a missing %s is named", async (name, owner) => {
    const script = `() => Hooks.once("setup", () => Object.defineProperty((${owner})(), "${name}", { value: undefined }))`;
    expect(await noticesOf(await open(version, changedBy(script)))).toEqual([error(name)]);
  });

  it("dnd5e-spellpoints is named", async () => {
    expect(await noticesOf(await open(version, { id: "dnd5e-spellpoints" }))).toEqual([error("dnd5e-spellpoints")]);
  });
});

describe("a newer dnd5e", () => {
  const [latest] = VERSIONS;
  const relabelled = (version) => changedBy(`() => Hooks.once("init", () => (game.system.version = "${version}"))`);

  it.each(["6.2.0", "6.10.1", "7.0.0"])("gets the GM one quiet notice, once: %s", async (version) => {
    const table = await open(latest, relabelled(version));
    expect(await noticesOf(table, "player")).toEqual([]);
    const notices = await noticesOf(table);
    expect(notices).toEqual([expect.objectContaining({ type: "info", message: expect.stringContaining(version) })]);
    expect(notices[0].permanent).toBeFalsy();
    expect([await noticesOf(table), await noticesOf(table, "gm2")]).toEqual([[], []]);
  });

  it("gets none for a patch", async () => {
    expect(await noticesOf(await open(latest, relabelled("6.1.9")))).toEqual([]);
  });

  it("needs no method that dnd5e has deprecated", async () => {
    const script = () =>
      Hooks.once("setup", () => (CONFIG.Actor.documentClass.prototype.addRollExhaustion = undefined));
    expect(await noticesOf(await open(latest, changedBy(script)))).toEqual([]);
  });

  it("gets the error alone when something is missing", async () => {
    const script = () => Hooks.once("setup", () => (CONFIG.Actor.documentClass.prototype.longRest = undefined));
    const table = await open(latest, relabelled("7.0.0"), { id: "other", script });
    expect(await noticesOf(table)).toEqual([error("longRest")]);
  });
});
