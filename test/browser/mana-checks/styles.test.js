import { expect, it } from "vitest";
import { mage, paladin, wizard } from "../../table/systems/dnd5e/samples.js";
import { character } from "../../table/systems/dnd5e/samples/casters.js";
import { setUpChecks } from "./table.js";

it.each([13, 14])("bands: the article's level 7 wizard, on v%i", async (generation) => {
  const spells = ["Mage Armor", "Misty Step", "Haste", "Banishment"];
  const { player } = await setUpChecks(character({ classes: { wizard: 7 }, spells }), {}, { generation });
  expect(await player.tags(...spells)).toEqual(["91%", "91%", "70%", "49%"]);

  await player.pick("Mage Armor");
  expect(await player.panel.innerText()).toContain("d20 + 3 with advantage, needs 10");
  await player.finish(1, 17);
  expect(await player.card.locator(".unslotted-die").allInnerTexts()).toEqual(["17", "1"]);
  expect(await player.says()).toEqual(["Still open: easy spells (levels 1–2)."]);

  await player.pickAndCast("Haste", 3);
  expect(await player.says()).toEqual(["Closed until a long rest: standard spells (level 3)."]);
  expect(await player.tags(...spells)).toEqual(["91%", "91%", "Closed", "49%"]);
  expect(await player.card.getByRole("button", { name: "Undo" }).count()).toBe(0);

  await player.pick("Haste");
  expect(await player.canCast()).toBe(false);
  expect(await player.client.axe(".unslotted-cast")).toEqual([]);
  await player.choose(player.panel, "Cast at level 4");
  // With disadvantage, 7 + 3 just meets the DC.
  await player.finish(20, 7);
  expect(await player.says()).toEqual(["Still open: hard spells (level 4)."]);

  await player.restFromSheet("long");
  expect(await player.tags("Haste")).toEqual(["70%"]);
  expect(await player.system("spells.spell4.value")).toBe(1);
});

it("die: one level closes, and the tide, mastery and an opposed school shift the roll", async () => {
  const { table, player, joinGm } = await setUpChecks(wizard, { style: "die" });
  const spells = ["Mage Armor", "Misty Step", "Fireball", "Haste"];
  expect(await player.tags(...spells)).toEqual(["67%", "67%", "50%", "50%"]);
  await player.pickAndCast("Mage Armor", 2);
  expect(await player.says()).toEqual(["Closed until a long rest: level 1 spells."]);

  await player.showTab("unslotted");
  expect(await player.tab.locator("[data-name=opposedSchools]:enabled").count()).toBe(0);

  const gm = await joinGm();
  await gm.showTab("unslotted");
  await gm.click(gm.tab.locator('[data-section="tab.setup"], [data-keep="fold"] > summary'));
  await gm.tab.getByLabel("Opposed schools").fill("Evocation");
  await gm.tab.getByLabel("Opposed schools").blur();
  await gm.showTab("spells");
  await gm.sheet.locator('[data-item-name="Haste"]').click({ button: "right" });
  await gm.click(gm.client.page.getByText("Price and mastery"));
  await gm.dialog.getByLabel("Mastered").check();
  await gm.choose(gm.dialog, "Save");
  expect(await player.tags(...spells)).toEqual(["Closed", "67%", "33%", "67%"]);

  await gm.openMenu("party");
  const tide = gm.client.page.getByLabel(/tide/i);
  await tide.fill("3");
  await tide.blur();
  await table.settle();
  expect(await player.tags(...spells)).toEqual(["Closed", "83%", "83%", "83%"]);

  // 1 + 4 would meet the target, but a natural 1 always fails.
  await player.pickAndCast("Haste", 1);
  expect(await player.tags("Fireball")).toEqual(["Closed"]);
});

it("straight: a failure closes that spell alone, at every level", async () => {
  const { player } = await setUpChecks(wizard, { style: "straight" });
  // Intelligence 18 against DC 11 and DC 13.
  expect(await player.tags("Mage Armor", "Haste")).toEqual(["70%", "60%"]);
  await player.pickAndCast("Mage Armor", 7);
  await player.pickAndCast("Mage Armor", 6);
  expect(await player.says()).toEqual(["Closed until a long rest: Mage Armor."]);
  expect(await player.tags("Mage Armor", "Shield")).toEqual(["Closed", "70%"]);

  await player.pick("Mage Armor");
  expect(await player.panel.getByRole("button").count()).toBe(0);
  await player.dialog.getByLabel("Cast at Level").selectOption("spell2");
  await expect.poll(player.canCast).toBe(false);
});

it("straight: a skill and proficiency can stand in for the ability", async () => {
  const options = { style: "straight", baseDc: 15, checkSkill: "rel", checkProficiency: true };
  const skills = { rel: { value: 1, ability: "int", total: 7 } };
  const { player } = await setUpChecks({ ...wizard, system: { ...wizard.system, skills } }, options);
  // A trained skill is +7, and proficiency another +3, against DC 16.
  await player.pick("Mage Armor");
  expect(await player.panel.innerText()).toContain("d20 + 10, needs 16");
});

it("half casters keep their slots until they are brought in, and then check at their slot level", async () => {
  const { gm, player } = await setUpChecks(paladin);
  await player.pickAndCast("Bless");
  expect(await player.system("spells.spell1.value")).toBe(3);

  await gm.configure({ options: { halfCasters: true } });

  // A level 5 paladin has the bands of caster level 3, and their own +3.
  expect(await player.tags("Bless")).toEqual(["70%"]);
  await player.pickAndCast("Bless", 6);
  expect(await player.says()).toEqual(["Closed until a long rest: standard spells (level 1)."]);
  expect(await player.system("spells.spell1.value")).toBe(3);
});

it("an NPC checks with its caster level's proficiency, and casts level 6 once a day", async () => {
  const { player: gm } = await setUpChecks(mage, { npcs: true }, { owner: "gm" });
  // Caster level 11 is +4, where its challenge rating of 6 would give +3.
  expect(await gm.tags("Fireball", "Cone of Cold", "Disintegrate")).toEqual(["94%", "56%", "Once a day"]);
  await gm.pickAndCast("Cone of Cold", 6, 6);
  expect(await gm.says()).toEqual(["Still open: hard spells (level 5)."]);
  await gm.pickAndCast("Disintegrate");
  expect(await gm.tags("Disintegrate")).toEqual(["Closed"]);
});
