// The ways in which Midi-QOL changes a cast, each behind a switch on the module's `behaviour`.
Hooks.once("init", () => {
  const behaviour = (game.modules.get("midi-qol").behaviour = { autoConsume: true, relaunch: false, abort: false });

  for (const type of Object.values(CONFIG.DND5E.activityTypes)) {
    const { usage } = type.documentClass.metadata;

    class MidiUsageDialog extends usage.dialog {
      static DEFAULT_OPTIONS = { classes: ["midi"] };
    }

    type.documentClass = class extends type.documentClass {
      static metadata = { ...super.metadata, usage: { ...usage, dialog: MidiUsageDialog } };

      async use(given = {}, dialog = {}, message = {}) {
        const config = { ...given, workflow: new Workflow(this, given, dialog) };
        if (behaviour.autoConsume) dialog = { ...dialog, configure: !(await this.#wouldSucceed(config)) };
        const results = await super.use(config, dialog, message);
        if (results?.message && behaviour.abort) await this.#abort(results.message);
        return config.workflow.relaunched ?? results;
      }

      /** A dry run of the consumption, before any of dnd5e's hooks. */
      async #wouldSucceed(config) {
        const updates = await this._prepareUsageUpdates(this._prepareUsageConfig(config), { returnErrors: true });
        return !Array.isArray(updates);
      }

      /** A target out of range, found after the card is posted. No update of the message follows the refund. */
      async #abort(card) {
        if (card.system.deltas) await this.refund(card.system.deltas);
        await card.delete();
      }
    };
  }

  // Registered late, so that other listeners see both the first attempt and the second.
  Hooks.once("ready", () =>
    Hooks.on("dnd5e.preUseActivity", (activity, { workflow, useRelaunch }) => {
      if (!behaviour.relaunch || useRelaunch) return;
      workflow.relaunch();
      return false;
    }),
  );
});

/** A live object with a cycle in it, so the usage config cannot be serialised whole. */
class Workflow {
  constructor(activity, usage, dialog) {
    Object.assign(this, { activity, usage, dialog, self: this });
  }

  relaunch() {
    this.relaunched = this.activity.use({ ...this.usage, useRelaunch: { relaunched: true } }, this.dialog);
  }
}
