export class TokenDocument5e extends foundry.documents.TokenDocument {
  /** A bar whose path starts with a dot shows an item's uses. */
  getBarAttribute(barName, options = {}) {
    const attribute = options.alternative || this[barName]?.attribute;
    const uses = attribute?.startsWith(".") && this.actor.items.get(attribute.split(".").at(-1))?.system.uses;
    if (uses?.max) return { attribute, value: uses.value, max: uses.max, type: "bar", editable: true };
    return super.getBarAttribute(barName, options);
  }
}
