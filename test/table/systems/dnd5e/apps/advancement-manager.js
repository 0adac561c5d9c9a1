/** A level change without its questions: it edits a copy of the actor, then writes the whole copy back. */
export class AdvancementManager {
  static forLevelChange(actor, classId, levelDelta) {
    const manager = new this(actor);
    const cls = manager.clone.items.get(classId);
    cls.updateSource({ "system.levels": cls.system.levels + levelDelta });
    return manager;
  }

  constructor(actor) {
    this.actor = actor;
    this.clone = actor.clone({}, { keepId: true });
  }

  /** With no question to ask, it goes straight to the end, and does not wait for that. */
  async render() {
    void this.complete();
    return this;
  }

  /** What the last step's button does. */
  async complete() {
    const updates = this.clone.toObject();
    delete updates.items;
    const toUpdate = this.clone.items.map((item) => item.toObject());
    if (Hooks.call("dnd5e.preAdvancementManagerComplete", this, updates, [], toUpdate, []) === false) return;
    await Promise.all([
      this.actor.update(updates, { isAdvancement: true }),
      this.actor.updateEmbeddedDocuments("Item", toUpdate, { diff: false, recursive: false, isAdvancement: true }),
    ]);
    Hooks.callAll("dnd5e.advancementManagerComplete", this);
  }
}
