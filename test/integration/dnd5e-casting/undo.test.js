import { expect, it } from "vitest";
import { textOf } from "../../support/node.js";
import { caster, onBothVersions, setUp } from "./dnd5e.js";

const cleric = caster({ cleric: 5 }, { spells: ["Bless", "Hold Person", "Cure Wounds"] });

const concentration = ({ actor }) => [...actor.concentration.effects].map(({ name }) => name);

onBothVersions("undoing a cast", (version) => {
  it("ends its concentration, and says which spell it had ended", async () => {
    const { player } = await setUp(cleric, { ...version, dom: true });
    await player.cast("Bless");
    const { key } = await player.cast("Hold Person");
    await player.undo(key);
    expect([player.points(), concentration(player)]).toEqual([25, []]);
    expect(textOf(player.cards().at(-1))).toContain("Bless ended");
  });

  it("leaves the concentration of a later cast, even of the same spell", async () => {
    const { gm, player } = await setUp(cleric, version);
    const { key } = await player.cast("Bless");
    await player.cast("Bless");
    await gm.undo(key);
    expect([player.points(), concentration(player)]).toEqual([25, ["Concentrating: Bless"]]);
  });
});
