import { expect, it } from "vitest";
import { consuming, feature } from "../../table/systems/dnd5e/samples/features.js";
import { idOf } from "../../table/systems/dnd5e/samples/spells.js";
import { onBothVersions, setUp, withItems, wizard } from "./dnd5e.js";

const gem = { _id: idOf("Gem"), name: "Gem", type: "loot" };

onBothVersions("items that lack what a spell has", (version) => {
  it("an activity with no consumption, as a bastion's order is, is left to dnd5e", async () => {
    const { player } = await setUp(withItems(wizard(), feature("Garden", "", [consuming("Harvest", [])])), version);
    const [order] = player.item("Garden").clone({}, { keepId: true }).system.activities;
    delete order.consumption;
    expect(await order.consume({ consume: false }, {})).toMatchObject({ actor: {}, item: [] });
  });

  it("a caster can cast with a feature that would refill an item with no uses", async () => {
    const targets = [
      { type: "spellSlots", target: "1", value: "1" },
      { type: "itemUses", target: gem._id, value: "0 - @scaling" },
    ];
    const data = withItems(wizard(), gem, feature("Charge", "", [consuming("Charge", targets)]));
    const { player } = await setUp(data, version);
    await player.cast("Fireball");
    expect(player.points()).toBe(22);
  });

  it("an update that names uses goes through on an item with none", async () => {
    const { player } = await setUp(withItems(wizard(), gem), version);
    await player.item("Gem").update({ img: "icons/svg/item-bag.svg", "system.quantity": 2, "system.uses.spent": 0 });
    expect(player.item("Gem").system.quantity).toBe(2);
  });
});
