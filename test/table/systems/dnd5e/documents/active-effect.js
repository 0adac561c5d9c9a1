const FORMULA_FIELD = /^system\.(bonuses\.|attributes\.(ac\.bonus|hp\.bonuses\.|movement\.(?!units|hover)))/;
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
  get isSuppressed() {
    if (super.isSuppressed || this.type === "enchantment") return true;
    if (this.parent?.documentName !== "Item") return false;
    const { equipped, attunement, attuned } = this.parent.system;
    return equipped === false || (attunement === "required" && !attuned);
  }

  apply(actor, change) {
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
