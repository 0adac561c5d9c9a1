import { Hooks } from "../hooks.js";
import { Document } from "./document.js";

function stateOf({ round, turn, combatant }) {
  return { round, turn, combatantId: combatant?.id ?? null, tokenId: combatant?.tokenId ?? null };
}

export class Combatant extends Document {
  static documentName = "Combatant";

  get combat() {
    return this.parent;
  }

  get token() {
    return game.scenes.get(this.sceneId)?.tokens.get(this.tokenId) ?? null;
  }

  get actor() {
    return this.token?.actor ?? game.actors.get(this.actorId) ?? null;
  }

  get name() {
    return this.token?.name ?? this.actor?.name ?? "Unknown";
  }

  get players() {
    return game.users.players.filter((user) => this.testUserPermission(user, "OWNER"));
  }

  get isDefeated() {
    return this.defeated || Boolean(this.actor?.statuses.has(CONFIG.specialStatusEffects.DEFEATED));
  }
}

export class Combat extends Document {
  static documentName = "Combat";

  _initializeField(key, value) {
    return key === "scene" ? (game.scenes.get(value) ?? null) : super._initializeField(key, value);
  }

  prepareDerivedData() {
    this.turns = this.combatants.contents.sort(
      (a, b) => (b.initiative ?? -Infinity) - (a.initiative ?? -Infinity) || 0,
    );
    this.current ??= stateOf(this);
    this.previous ??= this.current;
  }

  get started() {
    return this.round > 0;
  }

  get isActive() {
    return this.active && (!this.scene || this.scene.isView);
  }

  get combatant() {
    return this.turn === null ? undefined : this.turns[this.turn];
  }

  get nextCombatant() {
    return this.turns[((this.turn ?? -1) + 1) % this.turns.length];
  }

  getCombatantsByToken(token) {
    return this.combatants.filter(({ tokenId }) => tokenId === (token.id ?? token));
  }

  getCombatantsByActor(actor) {
    if (actor.isToken) return this.combatants.filter((combatant) => combatant.tokenId === actor.token.id);
    return this.combatants.filter((combatant) => combatant.actorId === (actor.id ?? actor));
  }

  startCombat() {
    return this.#goTo("combatStart", { round: 1, turn: 0 });
  }

  nextTurn() {
    const turn = (this.turn ?? -1) + 1;
    if (!this.started || turn >= this.turns.length) return this.nextRound();
    return this.#goTo("combatTurn", { round: this.round, turn }, 1, CONFIG.time.turnTime);
  }

  previousTurn() {
    if (!this.turn) return this.previousRound();
    return this.#goTo("combatTurn", { round: this.round, turn: this.turn - 1 }, -1, CONFIG.time.turnTime);
  }

  nextRound() {
    return this.#goTo("combatRound", { round: this.round + 1, turn: 0 }, 1, CONFIG.time.roundTime);
  }

  async previousRound() {
    if (!this.started) return this;
    const turn = this.round > 1 ? Math.max(this.turns.length - 1, 0) : null;
    return this.#goTo("combatRound", { round: this.round - 1, turn }, -1, CONFIG.time.roundTime);
  }

  endCombat() {
    return this.delete();
  }

  /** The hook runs on this client alone, before the write. */
  async #goTo(hook, position, direction, seconds) {
    const options = direction ? { direction, worldTime: { delta: direction * seconds } } : {};
    Hooks.callAll(hook, this, position, options);
    await this.update(position, options);
    return this;
  }

  _onUpdate(changed, options, userId) {
    super._onUpdate(changed, options, userId);
    if (!("round" in changed || "turn" in changed)) return;
    [this.previous, this.current] = [this.current, stateOf(this)];
    if (game.user.isActiveGM) void this.#runTurnEvents(this.previous, this.current);
    Hooks.callAll("combatTurnChange", this, this.previous, this.current);
  }

  /** For one GM, and only when the combat moves forward. */
  async #runTurnEvents(prior, { round, turn, combatantId }) {
    if ((round - prior.round || turn - prior.turn) <= 0) return;
    const [ending, starting] = [prior.combatantId, combatantId].map((id) => this.combatants.get(id));
    if (ending) await this._onEndTurn(ending, { round: prior.round, turn: prior.turn, skipped: false });
    if (round > prior.round) {
      if (prior.round) await this._onEndRound({ round: prior.round, skipped: false });
      await this._onStartRound({ round, skipped: false });
    }
    if (starting) await this._onStartTurn(starting, { round, turn, skipped: false });
  }

  async _onEndTurn() {}

  async _onEndRound() {}

  async _onStartRound() {}

  async _onStartTurn() {}
}
