const CASTS = {
  Number: (value) => (value === "" ? null : Number(value)),
  Boolean: (value) => (value === "false" ? false : Boolean(value)),
  String: (value) => value,
  JSON: (value) => JSON.parse(value),
};

const cast = (value, dtype) => (dtype ? CASTS[dtype](value) : value);

function valueOf(field) {
  const dtype = field.dataset?.dtype;
  if (field.type === "checkbox") {
    if (!field.hasAttribute("value")) return field.checked;
    return field.checked ? cast(field.value, dtype) : null;
  }
  if (Array.isArray(field.value)) return field.value.map((value) => cast(value, dtype));
  if (field.type === "select-multiple") return [...field.selectedOptions].map(({ value }) => cast(value, dtype));
  if (field.type === "number" || field.type === "range") return CASTS.Number(field.value);
  return cast(field.value, dtype);
}

/** A form's values by field name, typed. Names keep their dots. Disabled fields are left out. */
export class FormDataExtended {
  object = {};

  constructor(form, { disabled = false, readonly = true } = {}) {
    const isRead = (field) =>
      field.name &&
      field.tagName !== "BUTTON" &&
      (disabled || !(field.disabled || field.closest?.("fieldset[disabled]"))) &&
      (readonly || !field.readOnly);
    // happy-dom leaves custom elements out of `elements`.
    const custom = form.querySelectorAll?.("multi-select, multi-checkbox") ?? [];
    const fields = [...new Set([...form.elements, ...custom])].filter(isRead);
    for (const name of new Set(fields.map((field) => field.name))) {
      const named = fields.filter((field) => field.name === name);
      if (named[0].type === "radio") {
        const chosen = named.find((field) => field.checked);
        this.object[name] = chosen ? valueOf(chosen) : null;
      } else this.object[name] = named.length > 1 ? named.map(valueOf) : valueOf(named[0]);
    }
  }

  /** As on FormData, a value read this way is text. */
  get(name) {
    return name in this.object ? String(this.object[name]) : null;
  }
}
