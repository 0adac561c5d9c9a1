/** What one user can do with one actor. Each method that changes anything resolves once the table has settled. */
class Controls {
  constructor(client, uuid) {
    Object.assign(this, { client, uuid, table: client.table });
    // Tests take methods apart from their object.
    for (let proto = new.target.prototype; proto !== Object.prototype; proto = Object.getPrototypeOf(proto))
      for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(proto)))
        if (name !== "constructor" && value && !Object.hasOwn(this, name)) this[name] = value.bind(this);
  }

  /** The same user's controls for another actor. */
  with(uuid) {
    return new this.constructor(this.client, uuid);
  }

  async settled(work) {
    const result = await work;
    await this.table.settle();
    return result;
  }

  /** Runs `fn(actor, …args)` in the client. Like `client.run`, it sees no closure. */
  run(fn, ...args) {
    const call = (source, uuid, args) => standIn.evaluate(source)(fromUuidSync(uuid), ...args);
    return this.client.run(call, String(fn), this.uuid, args);
  }

  /** Calls a function of the module's API, with the actor as its first argument. */
  call(method, ...args) {
    return this.run((actor, method, args) => game.modules.get("unslotted").api[method](actor, ...args), method, args);
  }

  async #rolling(faces, work) {
    if (faces.length) await this.client.dice(...faces);
    return work();
  }

  read() {
    return this.call("read");
  }

  quote(name, choices = {}) {
    return this.call("quote", name, choices);
  }

  /** Casts through the API with these dice. A risk is accepted, unless an answer has been scripted. */
  cast(name, choices = {}, ...faces) {
    const cast = (actor, name, choices) => {
      const { api } = game.modules.get("unslotted");
      const accepts = !standIn.answers.length && api.quote(actor, name, choices)?.risks?.length;
      if (accepts) standIn.answers.push(true);
      return api.cast(actor, name, choices).finally(() => accepts && standIn.answers.splice(0));
    };
    return this.#rolling(faces, () => this.run(cast, name, choices));
  }

  /** Casts as a click on the system's sheet does with the dialog skipped, or through the API where it cannot. */
  castFromSheet(name, { level } = {}) {
    const cast = (actor, name, level) => {
      const item = actor.items.getName(name);
      if (standIn.driver.cast) return standIn.driver.cast(actor, item, level ? { level } : {});
      return game.modules.get("unslotted").api.cast(actor, item);
    };
    return this.run(cast, name, level);
  }

  act(action, input = {}, ...faces) {
    return this.#rolling(faces, () => this.call("act", action, input));
  }

  /** Rests through the API. */
  rest(kind, ...faces) {
    return this.#rolling(faces, () => this.call("rest", kind));
  }

  /** Rests as the system's own button does with its dialog skipped, or through the API where it has none. */
  restFromSheet(kind) {
    return this.run(
      (actor, kind) => (standIn.driver.rest ?? game.modules.get("unslotted").api.rest)(actor, kind),
      kind,
    );
  }

  undo(...key) {
    return this.call("undo", ...key);
  }

  prepare(name, prepared = true) {
    return this.call("setPrepared", name, prepared);
  }

  update(changes) {
    return this.run((actor, changes) => actor.update(changes), changes);
  }

  /** Sets `hp`, `int` or `level`, wherever the system keeps it. */
  set(changes) {
    return this.run((actor, changes) => standIn.driver.set(actor, changes), changes);
  }

  addItem(data) {
    return this.run(async (actor, data) => (await actor.createEmbeddedDocuments("Item", [data]))[0], data);
  }

  /** Adds a prepared spell through the system's driver, and gives its name. `learned` and `notes` need a GM. */
  async addSpell({ level, name = `Spell ${level}`, prepared = true, learned, notes, ...more }) {
    const add = async (actor, spell, notes) => {
      const item = await standIn.driver.addSpell(actor, spell);
      if (notes) await game.modules.get("unslotted").api.configureSpell(item, notes);
    };
    await this.run(add, { name, level, prepared, ...more }, (notes || learned === false) && { learned, ...notes });
    return name;
  }

  /** The notifications since the last call, as text. */
  async warnings() {
    return (await this.client.notifications()).map(({ message }) => message);
  }

  // For a GM

  configure(rules) {
    return this.run((_actor, rules) => game.modules.get("unslotted").api.configure(rules), rules);
  }

  configureActor(profile) {
    return this.call("configureActor", profile);
  }

  passTime(hours, activity, ...faces) {
    const pass = (actor, time) => game.modules.get("unslotted").api.passTime({ ...time, actors: [actor] });
    return this.#rolling(faces, () => this.run(pass, { hours, activity }));
  }

  /** Moves the world clock and nothing else. */
  advance(seconds) {
    return this.run((_actor, seconds) => game.time.advance(seconds), seconds);
  }

  /** Starts a combat with this actor in it. */
  async startCombat() {
    const id = await this.run(async (actor) => {
      const combatant = { actorId: actor.id, tokenId: actor.token?.id, sceneId: actor.token?.parent.id };
      return (await (await Combat.create({ active: true, combatants: [combatant] })).startCombat()).id;
    });
    const step = (method) => () => this.client.run((id, method) => game.combats.get(id)[method](), id, method);
    return {
      id,
      nextTurn: step("nextTurn"),
      nextRound: step("nextRound"),
      previousRound: step("previousRound"),
      end: step("delete"),
    };
  }

  /** Opens one of the module's windows as its button in the settings does, and gives the id of its element. */
  async openMenu(key) {
    const open = (key) => {
      const before = new Set(foundry.applications.instances.keys());
      // A button that asks a question does not finish until it is answered.
      void new (game.settings.menus.get(`unslotted.${key}`).type)().render({ force: true });
      return [...before];
    };
    const before = await this.client.run(open, key);
    return this.client.evaluate(
      (before) => [...foundry.applications.instances.keys()].find((id) => !before.includes(id)),
      before,
    );
  }
}

/** In Node the objects are live, so readings need no `await`. Whatever touches an element needs `dom: true`. */
export class NodeControls extends Controls {
  get actor() {
    return this.client.actor(this.uuid);
  }

  get api() {
    return this.client.api;
  }

  /** A dnd5e item that casts a spell keeps a copy of it, which is passed over. */
  item(name) {
    return this.actor.items.find((each) => each.name === name && !each.flags.dnd5e?.cachedFor);
  }

  read() {
    return this.api.read(this.actor);
  }

  quote(name, choices) {
    return this.api.quote(this.actor, name, choices);
  }

  points() {
    return this.read()?.points;
  }

  /** Such as "22/27", or null for an actor with no pool. */
  pool() {
    const { points, max } = this.read() ?? {};
    return max === undefined ? null : `${points}/${max}`;
  }

  /** `hp`, `int` and `slots`, as the system has them. */
  stats() {
    return this.client.driver.read(this.actor);
  }

  find(selector) {
    return this.client.document.querySelector(selector);
  }

  #element(target) {
    return typeof target === "string" ? this.find(target) : target;
  }

  click(target) {
    return this.settled(this.#element(target).click());
  }

  /** Types into a field, picks an option by its value, or with a boolean ticks a box. */
  fill(target, value) {
    const field = Object.assign(this.#element(target), typeof value === "boolean" ? { checked: value } : { value });
    for (const type of ["input", "change"]) field.dispatchEvent(new this.client.globals.Event(type, { bubbles: true }));
    return this.table.settle();
  }

  /** The chat log's messages, oldest first. */
  cards() {
    return [...this.client.document.querySelectorAll(".chat-message")];
  }

  async openSheet() {
    await this.settled(this.actor.sheet.render(true));
    const { element } = this.actor.sheet;
    return element.jquery ? element[0] : element;
  }

  async openMenu(key) {
    return this.client.document.getElementById(await super.openMenu(key));
  }

  // On dnd5e

  activity(name, which = 0) {
    return this.item(name).system.activities.contents[which];
  }

  /** Uses an activity as a macro would, with no dialog, no template and no roll afterwards. */
  use(name, usage = {}, which = 0) {
    const quiet = { create: false, subsequentActions: false };
    return this.settled(this.activity(name, which).use({ ...quiet, ...usage }, { configure: false }));
  }

  /** Starts a use, and gives its dialog. */
  async openUsage(name, which = 0) {
    await this.settled(void this.activity(name, which).use({ create: false, subsequentActions: false }));
    return this.find(".activity-usage");
  }
}

/** In Chromium every reading is awaited, and elements are Playwright's locators. */
export class BrowserControls extends Controls {
  get page() {
    return this.client.page;
  }

  get sheet() {
    return this.page.locator(".application.sheet, .window-app.sheet").last();
  }

  get dialog() {
    return this.page.locator("dialog").last();
  }

  /** The last card with a part of ours. */
  get card() {
    return this.page.locator("#chat .chat-message:has(.unslotted-card)").last();
  }

  async points() {
    return (await this.read())?.points;
  }

  click(locator) {
    return this.settled(locator.click());
  }

  /** Clicks a button by its name. An icon counts towards the name that Playwright gives it. */
  press(name, within = this.page) {
    return this.click(within.getByRole("button", { name: new RegExp(`^\\P{L}*${RegExp.escape(name)}$`, "u") }));
  }

  openSheet() {
    return this.client.openSheet(this.uuid);
  }

  async openMenu(key) {
    return this.page.locator(`[id="${await super.openMenu(key)}"]`);
  }

  /** Opens the sheet on one of its tabs. */
  async showTab(tab) {
    if (!(await this.sheet.count())) await this.openSheet();
    await this.click(this.sheet.locator(`nav [data-tab="${tab}"]`));
  }

  // On dnd5e

  /** Clicks a spell on the sheet, which opens its dialog. */
  async pick(name) {
    await this.showTab("spells");
    await this.click(this.sheet.locator(`[data-item-list="spells"] [data-item-name="${name}"] [data-action="use"]`));
  }

  confirm() {
    return this.click(this.dialog.locator('[data-action="use"]'));
  }
}
