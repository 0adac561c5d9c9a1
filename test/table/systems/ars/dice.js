export async function post(actor, formula, flavor) {
  const roll = await new Roll(formula, actor.getRollData()).evaluate();
  const text = typeof flavor === "function" ? flavor(roll.total) : flavor;
  await roll.toMessage({ speaker: ChatMessage.getSpeaker({ actor }), flavor: foundry.utils.escapeHTML(text) });
  return roll;
}

async function rollSave(actor, key) {
  const { mods, saves } = actor.system;
  const target = Number(saves[key].value);
  const bonuses = [mods.saves.all, mods.saves[key]].flatMap((list) => list ?? []);
  const verdict = (total) => `Save versus ${key} (${target}): ${total >= target ? "success" : "failure"}`;
  const { total } = await post(actor, ["1d20", ...bonuses].join(" + "), verdict);
  return { total, checkTarget: target, success: total >= target };
}

export class ARSDice {
  constructor(actor) {
    // The real name of this field is unknown.
    this.unknownActorField = actor;
  }

  makeSaveRollAsync(key) {
    return rollSave(this.unknownActorField, key);
  }

  /** Nothing is known of what this returns, so it waits for nothing. */
  makeSaveRoll(_skipDialog, key) {
    rollSave(this.unknownActorField, key);
  }
}

export async function attack(actor, item) {
  const { mods, attributes } = actor.system;
  const formula = ["1d20", mods.attack.value].filter(Boolean).join(" + ");
  await post(actor, formula, (total) => `${item.name} hits AC ${attributes.thaco.value - total}`);
  await post(actor, [item.system.damage.normal, mods.damage.value].filter(Boolean).join(" + "), `${item.name} damage`);
}
