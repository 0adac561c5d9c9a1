import { D20RollConfigurationDialog, RollConfigurationDialog } from "./apps/roll-dialog.js";
import { capitalize, isV6 } from "./utils.js";

/** Where a roll's message names the card that it came from. */
export const originPath = () => (isV6() ? "system.origin" : "flags.dnd5e.originatingMessage");

export const applyMode = (data, mode) => ChatMessage[isV6() ? "applyMode" : "applyRollMode"](data, mode);

/** What marks a message as an attack, damage or save roll: its type in 6, and flags before. */
export const rollKind = (type, details) =>
  isV6() ? { type, system: details } : { flags: { dnd5e: { ...details, messageType: "roll", roll: { type } } } };

/** Rolls are built in three steps (configure, evaluate, post), with a family of hooks for each hook name. */
export class BasicRoll extends Roll {
  static DefaultConfigurationDialog = RollConfigurationDialog;

  static getMessageMode() {
    return game.settings.get("core", game.release.generation < 14 ? "rollMode" : "messageMode");
  }

  static fromConfig({ parts, data, options }, process) {
    return new this(parts.join(" + "), data, { target: process.target, ...options });
  }

  static async build(config, dialog = {}, message = {}) {
    const rolls = await this.buildConfigure(config, dialog, message);
    for (const roll of rolls) await roll.evaluate();
    if (rolls.length) await this.buildPost(rolls, config, message);
    return rolls;
  }

  static async buildConfigure(config, dialog, message) {
    config.hookNames = [...(config.hookNames ?? []), ""];
    const names = config.hookNames.map(capitalize);
    const vetoed = (hooks, ...args) => hooks.some((hook) => Hooks.call(hook, ...args) === false);
    const before = names.flatMap((name) => [`dnd5e.preRoll${name}`, `dnd5e.preRoll${name}V2`]);
    if (vetoed(before, config, dialog, message)) return [];

    const buildDirectly = (roll, index) => {
      for (const name of names) Hooks.callAll(`dnd5e.postBuild${name}RollConfig`, config, roll, index);
      return this.fromConfig(roll, config);
    };
    const skipDialog = dialog.configure === false || (dialog.configure === undefined && config.event?.shiftKey);
    const Dialog = dialog.applicationClass ?? this.DefaultConfigurationDialog;
    const rolls = skipDialog
      ? config.rolls.map(buildDirectly)
      : await Dialog.configure(config, { rollType: this }, message);
    const after = names.map((name) => `dnd5e.post${name}RollConfiguration`);
    return vetoed(after, rolls, config, dialog, message) ? [] : rolls;
  }

  static async buildPost(rolls, config, message) {
    message.data = foundry.utils.expandObject(message.data ?? {});
    const origin = config.event?.target?.closest("[data-message-id]")?.dataset.messageId;
    if (origin) foundry.utils.setProperty(message.data, originPath(), origin);
    if (message.create === false) return;
    const data = { ...message.data, rolls };
    applyMode(data, message.rollMode ?? this.getMessageMode());
    message.document = await ChatMessage.create(data);
  }

  get isSuccess() {
    return Number.isFinite(this.options.target) && this.total >= this.options.target;
  }
}

export class D20Roll extends BasicRoll {
  static DefaultConfigurationDialog = D20RollConfigurationDialog;

  static fromConfig(config, process) {
    const edge = Number(Boolean(process.advantage)) - Number(Boolean(process.disadvantage));
    const die = ["2d20kl", "1d20", "2d20kh"][edge + 1];
    return super.fromConfig({ ...config, parts: [die, ...config.parts] }, process);
  }
}

/** 6 only: what several of an actor's fields, taken together, do to a d20 roll. */
export const D20RollModificationField = {
  combineFields(system, keyPaths) {
    const fields = keyPaths.map((path) => foundry.utils.getProperty(system, path) ?? {});
    return {
      advantage: fields.some(({ mode }) => mode > 0),
      disadvantage: fields.some(({ mode }) => mode < 0),
      bonus: fields.flatMap(({ bonus }) => bonus || []).join(" + "),
      maximum: Math.min(...fields.map(({ max }) => max ?? Infinity)),
      minimum: Math.max(...fields.map(({ min }) => min ?? -Infinity)),
    };
  },
};

export class DamageRoll extends BasicRoll {
  static fromConfig(config, process) {
    const double = (part) => part.replaceAll(/(\d+)d/g, (match, number) => `${2 * number}d`);
    return super.fromConfig(
      { ...config, parts: process.isCritical ? config.parts.map(double) : config.parts },
      process,
    );
  }
}
