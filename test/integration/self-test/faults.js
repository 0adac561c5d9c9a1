/** For each probe that all systems share, a way for Foundry or the system to break what it assumes. */

/** The source of a function that keeps one hook from ever being called. */
export const ignoring = (hook) => `() => {
  for (const method of ["call", "callAll"]) {
    const original = Hooks[method];
    Hooks[method] = (name, ...args) => name === "${hook}" || original.call(Hooks, name, ...args);
  }
}`;

/** The source of a function that silently drops those of an actor's updates whose JSON has some text. */
const dropping = (text) => `() => {
  const { prototype } = CONFIG.Actor.documentClass;
  const { update } = prototype;
  prototype.update = async function (changes, options) {
    if (!JSON.stringify(changes).includes(${JSON.stringify(text)})) return update.call(this, changes, options);
  };
}`;

export const FAULTS = {
  startUp: { settings: { "unslotted.mapping": {} } },
  caster: { prepare: () => void Hooks.on("preCreateActor", () => false) },
  cast: { prepare: () => void Hooks.on("unslotted.preCast", () => false) },
  click: { system: "ose", prepare: () => void (CONFIG.Item.documentClass.prototype.spendSpell = () => {}) },
  card: { prepare: ignoring("renderChatMessageHTML") },
  undo: { prepare: dropping('"live":0') },
  rest: { prepare: dropping('"kind":"rest"') },
  veto: { prepare: ignoring("preUpdateActor") },
  fatigue: { prepare: () => void (CONFIG.ActiveEffect.documentClass.prototype.apply = () => ({})) },
  save: { system: "dnd5e", prepare: () => void (CONFIG.Actor.documentClass.prototype.rollSavingThrow = () => [{}]) },
  actorCost: { prepare: dropping("abilities.int") },
  token: { prepare: ignoring("updateActor") },
  storage: { prepare: () => void (globalThis._replace = (value) => value) },
  hooks: { prepare: ignoring("updateActor") },
  effects: { prepare: () => void Hooks.on("preUpdateActiveEffect", () => false) },
  formulas: { prepare: () => void (CONFIG.Dice.functions.floor = Math.ceil) },
  tokenBar: { prepare: () => void (TokenDocument.prototype._prepareBars = () => {}) },
  statuses: { prepare: () => void (CONFIG.statusEffects = {}) },
  visibility: { prepare: () => void (ChatMessage.applyMode = (data) => Object.assign(data, { whisper: [] })) },
  forms: {
    prepare: () => void (foundry.applications.fields.createCheckboxInput = () => document.createElement("input")),
  },
  language: { prepare: () => void (game.i18n.getListFormatter = () => ({ format: ([first]) => first })) },
  compendiums: { prepare: () => game.packs.forEach((pack) => (pack.getDocument = async () => null)) },
  rollTable: { prepare: () => void (CONFIG.RollTable.documentClass.prototype.roll = async () => ({ results: [] })) },
  tab: {
    prepare: () =>
      void Hooks.on(
        "renderApplicationV2",
        (app) => app.title.includes("Unslotted check") && app.window.content.remove(),
      ),
  },
  header: { prepare: ignoring("getHeaderControlsActorSheetV2") },
  cleared: { prepare: () => void Hooks.on("preDeleteActor", () => false), leavesDocuments: true },
};
