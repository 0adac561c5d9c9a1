import { movedPath } from "../data/stored-shapes.js";
import { isV6 } from "../utils.js";

const FORMULA_FIELD =
  /^system\.(bonuses\.|rolls\.|attributes\.(ac\.bonus|hp\.bonuses\.|movement\.(?!units|hover|multiplier)))/;
const TYPES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"];

/** A formula field is changed by rewriting its text. A blank one stays blank only when multiplied. */
const REWRITES = {
  add: (current, value) => (current ? `${current} + ${value}` : value),
  subtract: (current, value) => `${current || 0} - (${value})`,
  multiply: (current, value) => current && `(${current}) * ${value}`,
  downgrade: (current, value) => (current ? `min(${current}, ${value})` : value),
  upgrade: (current, value) => (current ? `max(${current}, ${value})` : value),
  override: (current, value) => value,
};

export class ActiveEffect5e extends ActiveEffect {
  /** In 6, an effect with the `_id` of any registered status is a condition, whose kind is its first status. */
  static migrateData(source) {
    const isStatus = isV6() && source._id && Object.values(CONFIG.statusEffects).some(({ _id }) => _id === source._id);
    if (!isStatus) return super.migrateData(source);
    const system = { type: source.statuses?.[0], ...source.system };
    if (!system.type) throw new Error("ActiveEffect5e validation errors: system.type may not be undefined");
    return super.migrateData({ ...source, type: "condition", system });
  }

  get isSuppressed() {
    if (super.isSuppressed || this.type === "enchantment") return true;
    if (this.parent?.documentName !== "Item") return false;
    const { equipped, attunement, attuned } = this.parent.system;
    return equipped === false || (attunement === "required" && !attuned);
  }

  apply(actor, given) {
    const change = isV6() ? { ...given, key: movedPath(given.key) } : given;
    const rewrite = REWRITES[change.type ?? TYPES[change.mode]];
    if (!rewrite || !FORMULA_FIELD.test(change.key)) return super.apply(actor, change);
    const value = rewrite(
      foundry.utils.getProperty(actor, change.key) ?? "",
      String(change.value).replace(/^\+\s*/, ""),
    );
    foundry.utils.setProperty(actor, change.key, value);
    return { [change.key]: value };
  }
}
