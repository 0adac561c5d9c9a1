import { BrowserControls, NodeControls } from "./controls.js";

/** These roll dice for a pool's size, unless told to take the highest. */
const ROLLED_POOLS = ["mana", "spell-points"];

/** Makes `setUpCaster` for Node or for Chromium. test/support/README.md lists its options. */
export const setUpCasterOn = (openTable) =>
  async function setUpCaster({
    ruleset = "dmg-points",
    options,
    rules,
    data,
    caster,
    spells = [],
    rolls,
    owner = "player",
    pages = ["player"],
    ...tableOptions
  } = {}) {
    const table = await openTable(tableOptions);
    const join = async (user, uuid, options) => {
      const client = await table.join(user, { page: pages.includes(user), ...options });
      return new (client.page ? BrowserControls : NodeControls)(client, uuid);
    };
    const [firstGm, firstPlayer] = [await join("gm"), await join("player")];

    const levelUp = ROLLED_POOLS.includes(ruleset) && !rolls && { levelUp: "max" };
    if (ruleset) await firstGm.configure({ ruleset, options: { ...levelUp, ...options }, ...rules });

    async function addCaster({ data, caster, spells = [], rolls, owner = "player" } = {}) {
      const uuid = await (data
        ? table.addActor(data, { owner })
        : firstGm.client.addCaster({ level: 5, ...caster }, { owner }));
      const gm = firstGm.with(uuid);
      if (rolls) await gm.act("setRolls", { rolls });
      for (const spell of spells) await gm.addSpell(typeof spell === "number" ? { level: spell } : spell);
      return { uuid, gm, player: firstPlayer.with(uuid) };
    }

    const first = await addCaster({ data, caster, spells, rolls, owner });
    table.resetCounts();
    return { table, ...first, addCaster, join: (user, options) => join(user, first.uuid, options) };
  };
