import { expect, it } from "vitest";
import { wizard } from "../../table/systems/dnd5e/samples.js";
import { character } from "../../table/systems/dnd5e/samples/casters.js";
import { arcaneRecovery, fontOfMagic } from "../../table/systems/dnd5e/samples/features.js";
import { setUpChecks } from "./table.js";

const wizardOf = (level) =>
  character({ classes: { wizard: level }, spells: ["Mage Armor", "Haste", "Banishment"], items: [arcaneRecovery()] });

it("burnout reopens a band for a level of exhaustion, which the GM's undo takes back", async () => {
  const { player, joinGm } = await setUpChecks(wizard, { burnout: true });
  await player.pickAndCast("Haste", 1, 1);
  await player.pick("Haste");
  await player.click(player.panel.getByLabel("Burn out"));
  expect(await player.panel.innerText()).toContain("a level of exhaustion");
  await player.finish(15, 15);
  expect(await player.says()).toEqual(["Burns out, for a level of exhaustion.", "Still open: hard spells (level 3)."]);
  expect([await player.system("attributes.exhaustion"), ...(await player.tags("Haste"))]).toEqual([1, "49%"]);

  const gm = await joinGm();
  await gm.choose(gm.card, "Undo");
  expect([await player.system("attributes.exhaustion"), ...(await player.tags("Haste"))]).toEqual([0, "Closed"]);
});

it("a short rest offers Hit Dice, at a band's highest level, for as long as they last", async () => {
  const { player } = await setUpChecks(wizard, { hitDice: true, arcaneRecovery: "off" });
  await player.pickAndCast("Mage Armor", 1, 1);
  await player.pickAndCast("Haste", 1, 1);
  expect(await player.card.getByRole("button").count()).toBe(0);

  await player.restFromSheet("short");
  await player.choose(player.card, "Reopen hard spells (level 3) for 3 Hit Dice");
  expect(await player.tags("Mage Armor", "Haste")).toEqual(["Closed", "49%"]);
  await player.showTab("unslotted");
  await player.choose(player.tab, "Reopen easy spells (levels 1–2) for 2 Hit Dice");
  expect(await player.tags("Mage Armor")).toEqual(["91%"]);

  await player.pickAndCast("Mage Armor", 1, 1);
  await player.restFromSheet("short");
  await player.showTab("unslotted");
  const offer = player.tab.getByRole("button", { name: "Reopen easy spells" });
  expect(await offer.getAttribute("title")).toBe("That takes 2 Hit Dice, and you have 0.");
});

it("Arcane Recovery rerolls a failed check on a short rest, twice a day from level 12", async () => {
  const { player } = await setUpChecks(wizardOf(12));
  const offer = "Arcane Recovery: reroll standard spells (level 4)";
  await player.pickAndCast("Banishment", 5);
  await player.restFromSheet("short");
  await player.choose(player.card, offer, 5);
  expect(await player.says()).toEqual(["Still closed: standard spells (level 4)."]);
  await player.choose(player.card, offer, 6);
  expect(await player.tags("Banishment")).toEqual(["75%"]);

  await player.pickAndCast("Banishment", 5);
  await player.restFromSheet("short");
  expect(await player.card.getByRole("button", { name: offer }).count()).toBe(0);
});

it("a flat Arcane Recovery reopens a low band with no roll, once", async () => {
  const { player } = await setUpChecks(wizardOf(6), { arcaneRecovery: "flat" });
  await player.pickAndCast("Mage Armor", 1, 1);
  await player.pickAndCast("Haste", 1);
  await player.restFromSheet("short");
  await player.showTab("unslotted");
  const tooHigh = player.tab.getByRole("button", { name: "reopen standard spells" });
  expect(await tooHigh.getAttribute("title")).toBe("Arcane Recovery reopens nothing above level 1 for you.");
  await player.choose(player.card, "reopen easy spells");
  expect(await player.tags("Mage Armor", "Haste")).toEqual(["91%", "Closed"]);
  expect(await player.card.getByRole("button", { name: "Arcane Recovery" }).count()).toBe(0);
});

const sorcerer = character({ classes: { sorcerer: 7 }, spells: ["Shield", "Haste"], items: [fontOfMagic()] });

const sorceryPoints = ({ client }, uuid) =>
  client.evaluate((id) => fromUuidSync(id).items.getName("Font of Magic").system.uses.value, uuid);

it("sorcery points buy a closed spell with no check, once a round", async () => {
  const { player, uuid } = await setUpChecks(sorcerer);
  await player.pickAndCast("Shield", 1, 1);
  expect(await player.card.getByRole("button", { name: "Reroll" }).count()).toBe(0);
  await player.pick("Shield");
  expect(await player.panel.getByRole("button").allInnerTexts()).toEqual(["Cast at level 3"]);
  await player.click(player.panel.getByLabel("Pay in sorcery points"));
  await player.finish();
  expect(await player.says()).toEqual(["Cast for 2 sorcery points, with no check."]);
  expect([await sorceryPoints(player, uuid), ...(await player.tags("Shield"))]).toEqual([5, "Closed"]);

  await player.pick("Shield");
  expect(await player.panel.textContent()).toContain("only one cast a round");
  await player.cancel();
  await player.showTab("unslotted");
  await player.choose(player.tab, "Let a round pass");
  await player.pick("Shield");
  expect(await player.panel.getByLabel("Pay in sorcery points").isEnabled()).toBe(true);
});

it("sorcery points reroll a failed check from its card", async () => {
  const { player, uuid } = await setUpChecks(sorcerer, { sorceryReroll: true }, { generation: 14 });
  await player.pickAndCast("Haste", 6);
  await player.choose(player.card, "Reroll for 3 sorcery points", 7);
  expect(await player.says()).toEqual(["Open again: standard spells (level 3)."]);
  expect([await sorceryPoints(player, uuid), ...(await player.tags("Haste"))]).toEqual([4, "70%"]);
});

it("academic casting builds a hard spell from two standard checks, and a first failure loses it", async () => {
  const { table, player } = await setUpChecks(wizardOf(7), { academic: true });
  const spellCards = () => player.client.page.locator("#chat .activation-card").count();
  async function begin(die) {
    await player.pick("Banishment");
    await player.panel.getByLabel("Build it over two turns").check();
    await table.settle();
    expect(await player.panel.innerText()).toMatch(/70%.*First of two turns/s);
    await player.finish(die);
  }

  await begin(7);
  expect([(await player.says())[0], await spellCards()]).toEqual([expect.stringContaining("half built"), 0]);
  await player.pick("Banishment");
  expect(await player.panel.innerText()).toContain("Second of two turns");
  await player.finish(7);
  expect([await player.says(), await spellCards()]).toEqual([["Still open: standard spells (level 3)."], 1]);

  await begin(6);
  expect(await player.says()).toEqual(["Banishment is lost.", "Closed until a long rest: standard spells (level 3)."]);
  expect([await spellCards(), ...(await player.tags("Haste", "Banishment"))]).toEqual([1, "Closed", "49%"]);
});
