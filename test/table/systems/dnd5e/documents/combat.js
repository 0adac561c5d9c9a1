async function recover(combatant, periods) {
  if (combatant.isDefeated) return;
  const results = { actor: {}, delete: [], item: [], rolls: [] };
  if (Hooks.call("dnd5e.combatRecovery", combatant, periods, results) === false) return;
  if (!foundry.utils.isEmpty(results.actor)) await combatant.actor.update(results.actor);
}

/** Turn events run on one GM's client. */
export class Combat5e extends Combat {
  async _onStartRound(...args) {
    await super._onStartRound(...args);
    for (const combatant of this.combatants) await recover(combatant, ["round"]);
  }

  async _onStartTurn(current, ...args) {
    await super._onStartTurn(current, ...args);
    for (const combatant of this.combatants) {
      await recover(combatant, combatant === current ? ["turn", "turnStart"] : ["turn"]);
    }
  }

  async _onEndTurn(combatant, ...args) {
    await super._onEndTurn(combatant, ...args);
    await recover(combatant, ["turnEnd"]);
  }
}
